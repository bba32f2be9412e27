/* The stored people and their photos. */
#ifndef SPF_STORE_PEOPLE_H
#define SPF_STORE_PEOPLE_H

#include "face/face.h"
#include "store/records.h"

typedef struct spf_person_row {
    spf_person about; /* `photos` is left 0; all but the number is empty if `damaged` */
    int64_t record;   /* the number of the name's record */
    bool damaged;
} spf_person_row;

typedef struct spf_photo_row {
    int64_t id; /* 0 for none */
    int64_t person;
    uint64_t digest; /* of its face record; never 0 */
} spf_photo_row;

#define SPF_LISTS_DISAGREE(transaction)                                                            \
    SPF_DAMAGED(transaction, "its lists of people and photos disagree")

/* The failure for a damaged person, which names one of their photos unless `photo` is 0. */
#define SPF_NAME_DAMAGED(transaction, person, photo)                                               \
    ((photo)                                                                                       \
         ? SPF_DAMAGED(transaction,                                                                \
                       "the name that goes with photo %lld is altered; remove the photo",          \
                       (long long)(photo))                                                         \
         : SPF_DAMAGED(transaction, "the name of person %lld is altered; rename or remove them",   \
                       (long long)(person)))

/* Each has NULL data if it was not asked for, or is not sound. */
typedef struct spf_photo_records {
    spf_span source, code, detail;
} spf_photo_records;

/* Gives the people with the numbers `from` to `to` in order, each once for every photo, or once
 * with no photo. With it comes that photo's record of extra.kind: its source, its code, or its
 * detail and code. */
typedef spf_status spf_member_fn(void *context, const spf_person_row *person, spf_photo_row photo,
                                 spf_photo_records records);
spf_status spf_store_people(spf_transaction *transaction, int64_t from, int64_t to,
                            spf_record_key extra, spf_member_fn *receive, void *context);

/* The number of the `count`th person above `after`, or INT64_MAX if there are fewer. */
spf_status spf_store_last_of_page(int64_t *out, spf_transaction *transaction, int64_t after,
                                  size_t count);

/* SPF_ERR_NOT_FOUND if nobody has the number. */
spf_status spf_store_person(spf_person_row *out, spf_transaction *transaction, int64_t person);

/* Adds the numbers of whoever has this id, or with an empty one this name. Both are normalised. */
spf_status spf_store_find_people(spf_numbers *out, spf_transaction *transaction, const char *name,
                                 const char *id);

/* Sets taken[i] if somebody may have texts[i] as their name, or with `as_id` as their id. It is one
 * question for up to SPF_SQL_PARAMETERS texts, of which empty ones are left out. */
spf_status spf_store_find_taken(bool *taken, spf_transaction *transaction, const char *const *texts,
                                size_t count, bool as_id);

/* Stores the name, id and consent, and erases the earlier ones. A number of 0 adds a person, and is
 * set. */
spf_status spf_store_put_person(spf_transaction *transaction, spf_person_row *person);

/* For somebody who has no photo and no visit left. */
spf_status spf_store_delete_person(spf_transaction *transaction, const spf_person_row *person);

/* SPF_ERR_NOT_FOUND if there is no such photo. */
spf_status spf_store_photo(spf_photo_row *out, spf_transaction *transaction, int64_t photo);

/* Finds the person's photo with this digest, or with `digest` 0 any. Its id is 0 if there is none.
 */
spf_status spf_store_find_photo(spf_photo_row *out, spf_transaction *transaction, int64_t person,
                                uint64_t digest);

uint64_t spf_face_digest(spf_span record);

/* Adds a photo with its face record and source, and sets its id. */
spf_status spf_store_add_photo(spf_transaction *transaction, spf_photo_row *photo, spf_span face,
                               const char *source);
spf_status spf_store_move_photo(spf_transaction *transaction, spf_photo_row photo, int64_t person);

/* Also erases the photo's records. */
spf_status spf_store_delete_photo(spf_transaction *transaction, spf_photo_row photo);

spf_status spf_store_face(spf_face **out, spf_transaction *transaction, int64_t photo);

#endif
