/* Where a gallery is kept. All SQL is behind this interface; docs/gallery.md has the format.
 *
 * Everything but opening and closing happens between spf_store_begin() and spf_store_end(), on one
 * thread at a time. Whatever is read has been checked against its checksum, or gives
 * SPF_ERR_DAMAGED. Numbers of people and records start at 1. */
#ifndef SPF_GALLERY_STORE_H
#define SPF_GALLERY_STORE_H

#include <spectroface/gallery.h>

enum { SPF_STORE_FORMAT = 1 };

typedef struct spf_store spf_store;

spf_status spf_store_open(spf_store **out, const char *path, spf_open_mode mode);
void spf_store_close(spf_store *store);

spf_status spf_store_begin(spf_store *store, bool write);

/* Commits if `status` is SPF_OK, else undoes everything. Returns the outcome. */
spf_status spf_store_end(spf_store *store, spf_status status);

/* Fails with "FILE is damaged: " and the words given. */
void spf_store_blame(const spf_store *store, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#define SPF_DAMAGED(store, ...) (spf_store_blame(store, __VA_ARGS__), (spf_status)SPF_ERR_DAMAGED)

/* The file's name, for messages. */
const char *spf_store_label(const spf_store *store);

/* Checks the structure of the file, and that no record is left of a removed person or photo. */
spf_status spf_store_check(spf_store *store);

typedef struct spf_settings {
    char method[SPF_SPEC_SIZE]; /* empty until the first enrolment */
    bool cropped;
    int64_t revision;
    int derived;    /* the method's version that all photos have templates of, or 0 */
    int calibrated; /* the method's version that the correction was fitted to, or 0 */
    double factor, false_match;
} spf_settings;

spf_status spf_store_read_settings(spf_settings *out, spf_store *store);
spf_status spf_store_write_settings(spf_store *store, const spf_settings *settings);

/* Records hold everything personal. A name has its own number, the basis is number 1, and the
 * others have their photo's. Each kind must be put in ascending order of number. */
typedef enum spf_record_kind {
    SPF_RECORD_NAME,
    SPF_RECORD_SOURCE,
    SPF_RECORD_FACE,
    SPF_RECORD_CODE,
    SPF_RECORD_DETAIL,
    SPF_RECORD_BASIS
} spf_record_kind;

typedef struct spf_record_key {
    spf_record_kind kind;
    int64_t id;
    uint64_t stamp; /* of what derived it, or 0. Under another stamp a record reads as damaged. */
} spf_record_key;

/* On loan until the next call on the store; not aligned. */
typedef struct spf_span {
    const void *data;
    size_t size;
} spf_span;

uint64_t spf_store_hash(spf_span bytes, uint64_t seed);

spf_status spf_store_put(spf_store *store, spf_record_key key, spf_span bytes);

/* A record that is missing counts as damaged. */
spf_status spf_store_get(spf_span *out, spf_store *store, spf_record_key key);

/* Visits each sound record of key.kind and key.stamp. */
typedef void spf_record_fn(void *context, int64_t id, spf_span bytes);
spf_status spf_store_scan(spf_store *store, spf_record_key key, spf_record_fn *visit,
                          void *context);

/* Leaves nothing of the record's bytes in the file. Its number is not given out again. */
spf_status spf_store_erase(spf_store *store, spf_record_kind kind, int64_t id);
spf_status spf_store_erase_all(spf_store *store, spf_record_kind kind);
spf_status spf_store_next_id(int64_t *out, spf_store *store, spf_record_kind kind);

typedef struct spf_person_row {
    int64_t id;   /* ascends in order of enrolment; 0 for nobody */
    int64_t name; /* the record's number */
} spf_person_row;

/* Visits everybody in order. The name is NULL if its record is damaged. */
typedef spf_status spf_person_fn(void *context, spf_person_row person, const char *name);
spf_status spf_store_people(spf_store *store, spf_person_fn *visit, void *context);
spf_status spf_store_find_person(spf_person_row *out, spf_store *store, const char *name);

/* Gives the person this name and erases any they had. An id of 0 adds a person, and is set. */
spf_status spf_store_name_person(spf_store *store, spf_person_row *person, const char *name);
spf_status spf_store_delete_person(spf_store *store, int64_t person);

typedef struct spf_photo_row {
    int64_t id; /* 0 for none */
    int64_t person;
    uint64_t digest; /* of its face record */
} spf_photo_row;

/* Visits every photo, person by person. */
typedef spf_status spf_photo_fn(void *context, spf_photo_row photo);
spf_status spf_store_photos(spf_store *store, spf_photo_fn *visit, void *context);

/* Finds a photo like `wanted`: by its id; or else by its person and, if set, its digest; or else
 * any photo. */
spf_status spf_store_find_photo(spf_photo_row *out, spf_store *store, spf_photo_row wanted);

spf_status spf_store_add_photo(spf_store *store, spf_photo_row photo);
spf_status spf_store_move_photo(spf_store *store, spf_photo_row photo, int64_t person);

/* Also erases the photo's records. */
spf_status spf_store_delete_photo(spf_store *store, spf_photo_row photo);

spf_status spf_store_count(size_t *people, size_t *photos, spf_store *store);

#endif
