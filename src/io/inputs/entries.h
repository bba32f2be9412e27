/* The storage behind spf_inputs, for the readers of folders and lists and for the join. */
#ifndef SPF_IO_INPUTS_ENTRIES_H
#define SPF_IO_INPUTS_ENTRIES_H

#include <glib.h>
#include <spectroface/io.h>

typedef enum spf_source {
    SPF_SOURCE_FILE,      /* named by its stem: given alone, or at the top of a folder */
    SPF_SOURCE_SUBFOLDER, /* named by its folder */
    SPF_SOURCE_LIST,
    SPF_SOURCE_FAILED /* a path that could not be added */
} spf_source;

/* Where an entry came from. */
typedef struct spf_origin {
    spf_source source;

    /* For a list's row. */
    size_t list, line;
    const char *cell; /* its photo as written; NULL if the list has no such column */
    bool lacks_photo; /* so far: it names none, or one that is not known to be there */
    bool unfinished;  /* it is the last, and has no line end */
} spf_origin;

struct spf_inputs_state {
    GArray *items, *origins, *lists; /* of spf_input, spf_origin and spf_list_info */
    GPtrArray *folders;              /* those that were added, as paths */
    GPtrArray *headings;             /* owns each list's array */
    GStringChunk *texts;
    bool joined;
    bool may_be_cut_off; /* a list stops, with no line end, in a cell that nothing checks */
};

/* Creates the state on first use. */
struct spf_inputs_state *spf_entries_state(spf_inputs *inputs);

static inline spf_origin *spf_entries_origin(const spf_inputs *inputs, size_t index)
{
    return &g_array_index(inputs->state->origins, spf_origin, index);
}

/* A copy of the text, or of NULL, that lasts as long as the inputs. */
const char *spf_entries_keep(spf_inputs *inputs, const char *text);
const char *spf_entries_printf(spf_inputs *inputs, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends a copy of the entry. With `name` NULL it takes the file's stem. */
void spf_entries_append(spf_inputs *inputs, spf_input entry, spf_origin origin);

/* Appends a list's description, with copies of its `width` headings, which may be NULL. */
void spf_entries_add_list(spf_inputs *inputs, spf_list_info list);

/* Keeps the first `count` entries and the first `lists` lists. */
void spf_entries_truncate(spf_inputs *inputs, size_t count, size_t lists);

void spf_entries_drop_first(spf_inputs *inputs, size_t count);

/* Leaves an entry without a name, for this reason. */
void spf_entries_doubt(spf_inputs *inputs, size_t index, const char *reason);

/* The file's name without its extension, for g_free(). In "J. Smith" the dot starts none. */
char *spf_stem_of(const char *path);

#endif
