/* Saying which person a command is about: by NAME, or by an option in its place. */
#ifndef CLI_PERSON_H
#define CLI_PERSON_H

#include "common/base.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_person, spf_people_free)

typedef struct cli_person_options {
    char **ids;    /* NULL unless given */
    size_t number; /* 0 unless given */
} cli_person_options;

extern cli_person_options cli_person_given;

/* clang-format off */
#define CLI_OPTIONS_PERSON \
    {"id", "ID", "The person's id, in place of a name", CLI_TEXTS, .target = &cli_person_given.ids}, \
    {"person", "NUMBER", "The person's number (see list), in place of a name", CLI_COUNT, \
     &cli_person_given.number, 1, G_MAXINT}
/* clang-format on */

/* How many people the options name. */
size_t cli_person_option_count(void);

/* Finds the one person whom the options name, or else `name`, which may be NULL. It is an error to
 * give both, or neither. */
spf_status cli_person_find(spf_person *out, spf_gallery *gallery, const char *name);

/* spf_gallery_find(), whose error says what to type for one of several namesakes. */
spf_status cli_person_find_by(spf_person *out, spf_gallery *gallery, const char *name,
                              const char *id);

#endif
