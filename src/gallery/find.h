/* Finding a person by name or id, within a transaction. */
#ifndef SPF_GALLERY_FIND_H
#define SPF_GALLERY_FIND_H

#include "store/people.h"

/* A name and an id as they are stored. With an id the name may be empty. */
typedef struct spf_naming {
    char name[SPF_NAME_SIZE];
    char id[SPF_ID_SIZE];
} spf_naming;

/* Either may be NULL, but not both. */
spf_status spf_naming_make(spf_naming *out, const char *name, const char *id);

/* Whoever has the id, or with none the name; a number of 0 for nobody. SPF_ERR_AMBIGUOUS lists
 * several. */
spf_status spf_find_person(spf_person_row *out, spf_transaction *transaction, const char *name,
                           const char *id);

/* The same, where nobody is SPF_ERR_NOT_FOUND, which suggests the nearest name. */
spf_status spf_require_person(spf_person_row *out, spf_transaction *transaction,
                              const spf_naming *wanted);

#endif
