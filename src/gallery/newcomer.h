/* A photo on its way into the gallery. */
#ifndef SPF_GALLERY_NEWCOMER_H
#define SPF_GALLERY_NEWCOMER_H

#include "gallery/find.h"
#include "methods/method.h"

typedef struct spf_identity {
    int64_t person; /* 0 for somebody new */
    spf_naming naming;
} spf_identity;

typedef struct spf_newcomer {
    spf_enrolment *entry;
    spf_identity owner;
    uint64_t digest; /* of its face record */
    int64_t photo;   /* its number, if the owner has it already */
    bool surely_new; /* nobody has its name or its id, so neither needs looking up */
    bool renames;    /* the owner was found by id, under another name */

    /* Somebody with the name and no id, who gets the entry's new id if they have this photo, or if
     * the screen finds that their face fits. */
    int64_t namesake;
    bool namesake_fits;

    const uint8_t *template; /* or NULL */
    spf_status status;       /* and the entry's `reason` has the refusal or any warning */
} spf_newcomer;

/* Sets the status, and the reason from spf_last_error(). */
void spf_newcomer_refuse(spf_newcomer *newcomer, spf_status status);

/* Sets `surely_new` for at most SPF_SQL_PARAMETERS of them, which saves a server's round trips. It
 * stays true while they are stored in order. */
spf_status spf_newcomers_find_new(spf_newcomer *group, size_t count, spf_transaction *transaction);

/* The entry's person, or with a number of 0 the one to add. */
spf_status spf_newcomer_find_owner(spf_person_row *out, const spf_newcomer *newcomer,
                                   spf_transaction *transaction);

/* Sets `owner`, `renames`, `namesake` and `photo`. */
spf_status spf_newcomer_look_up(spf_newcomer *newcomer, spf_transaction *transaction);

static inline bool spf_newcomer_is_wanted(const spf_newcomer *newcomer)
{
    return newcomer->status == SPF_OK && !newcomer->photo;
}

#endif
