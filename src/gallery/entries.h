/* The memory behind snapshots: each person's number and name, and each photo's number and code.
 *
 * Entries are only appended, into room that was reserved beforehand and costs nothing until it is
 * used. So many snapshots share them with no lock, each seeing as many as its roster counts, and
 * the codes stay one array. Only the maker of the next snapshot appends. */
#ifndef SPF_GALLERY_ENTRIES_H
#define SPF_GALLERY_ENTRIES_H

#include "search/index.h"

typedef struct spf_entries {
    atomic_uint holders;
    spf_index index;     /* its roster's counts are those that there is room for */
    uint32_t *numbers;   /* [people] */
    const char **names;  /* [people]: the name, a NUL, and the id */
    uint32_t *photo_ids; /* [photos] */
    struct spf_text_block *text;
} spf_entries;

/* With room for that many and half as many again. It retains the method, whose sizes are final.
 * Without `all_details`, searches read details from the gallery. */
spf_status spf_entries_create(spf_entries **out, spf_method *method, size_t people, size_t photos,
                              bool all_details);
void spf_entries_release(spf_entries *entries);

/* The roster of none of them. */
spf_roster spf_entries_empty_roster(const spf_entries *entries);

bool spf_entries_have_room(const spf_entries *entries, const spf_roster *roster, size_t people,
                           size_t photos);

/* These append after what `roster` has, and count it there. A person must get a photo. `code` and
 * `detail` are as for spf_index_set(). */
spf_status spf_entries_add_person(spf_entries *entries, spf_roster *roster, int64_t number,
                                  const char *name, const char *id);
void spf_entries_add_photo(spf_entries *entries, spf_roster *roster, int64_t id, const void *code,
                           const void *detail);

/* Appends the people of another roster who are not removed. */
spf_status spf_entries_add_all(spf_entries *entries, spf_roster *roster, const spf_entries *other,
                               const spf_roster *others);

#endif
