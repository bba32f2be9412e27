/* The gallery: enrolled people, kept in one file or in a PostgreSQL database.
 *
 * Many threads may use one handle, and many processes one file. Each change is all or nothing, is
 * on disk when its call returns, and is seen by the next call on any handle. Writers take turns; a
 * call that only reads does not wait for them. A handle follows whatever file is at its path. A
 * forked child may use or close it, if no other thread was in a call on it at the fork.
 *
 * A person has a lasting number, a name that others may share, and perhaps the site's own id, which
 * nobody else has. A call that takes a name gives SPF_ERR_AMBIGUOUS if several people have it. */
#ifndef SPECTROFACE_GALLERY_H
#define SPECTROFACE_GALLERY_H

#include <spectroface/method.h>

typedef struct spf_gallery spf_gallery;

typedef enum spf_open_mode {
    SPF_OPEN_READ,  /* never creates or changes the file, except to recover from a crash */
    SPF_OPEN_WRITE, /* the file must exist */
    SPF_OPEN_CREATE /* creates it if need be, readable by its owner only */
} spf_open_mode;

typedef struct spf_gallery_options {
    spf_open_mode mode; /* default SPF_OPEN_READ */
    const char *method; /* to search with; default NULL, for the gallery's own. An empty gallery
                           takes it as its own when somebody is enrolled. */
    spf_runtime runtime;
} spf_gallery_options;

SPF_API spf_gallery_options spf_gallery_defaults(void);

/* Opens the gallery at `path`, which may be a postgresql:// URI, or with `path` NULL a new one that
 * lives in memory. SPF_ERR_NOT_FOUND: no such file. SPF_ERR_FORMAT: not a gallery, or from a newer
 * release. */
SPF_API spf_status spf_gallery_open(spf_gallery **out, const char *path,
                                    const spf_gallery_options *options);
SPF_API void spf_gallery_close(spf_gallery *gallery);

/* Its name as messages give it, on loan: a URI has no password there. */
SPF_API const char *spf_gallery_label(const spf_gallery *gallery);

typedef struct spf_gallery_info {
    int format;                 /* the file's format version */
    char method[SPF_SPEC_SIZE]; /* the gallery's own */
    bool cropped;               /* its first photo was given already cropped */
    size_t people, photos;
    bool site_calibrated;  /* spf_gallery_calibrate() is in force for the gallery's own method */
    int64_t revision;      /* differs after any change */
    spf_detector detector; /* that suits the method which this handle searches with */
    char model[65];        /* the SHA-256 of the model that made its templates, or empty */
} spf_gallery_info;

/* Loads no method, so it works without the gallery's model. */
SPF_API spf_status spf_gallery_describe(spf_gallery_info *out, spf_gallery *gallery);

/* What a search would see now. */
typedef struct spf_gallery_state {
    int64_t revision; /* differs after any change to people, photos, method or calibration */
    int64_t lineage; /* differs if the gallery may have been replaced, so that numbers of people and
                        photos from before mean nothing */
    size_t people;   /* who have a photo */
    int64_t next_photo;         /* above the number of every photo so far */
    char method[SPF_SPEC_SIZE]; /* that this handle searches with */
    spf_detector detector;      /* that suits it */
    double lowest_false_match;  /* that its calibration supports; 0 if it never says "match" */
    bool cropped;               /* its first photo was given already cropped */
} spf_gallery_state;

/* Loads the method and whatever has changed, as a search would. Otherwise it takes microseconds. */
SPF_API spf_status spf_gallery_poll(spf_gallery_state *out, spf_gallery *gallery);

typedef struct spf_person {
    int64_t person; /* from 1, in order of enrolment; never reused */
    char name[SPF_NAME_SIZE];
    char id[SPF_ID_SIZE]; /* empty for none */
    size_t photos;
    int64_t consent; /* when they agreed to be enrolled, in milliseconds since 1970; 0 if unknown */
    char consent_note[SPF_NAME_SIZE]; /* how, such as "signed form"; may be empty */
} spf_person;

/* Lists at most `most` people, or with 0 all, whose numbers are above `after`, in order.
 * Release *out with spf_people_free(). */
SPF_API spf_status spf_gallery_people(spf_person **out, size_t *count, spf_gallery *gallery,
                                      int64_t after, size_t most);

/* Lists whoever has this id, or with `id` NULL or empty this name. Nobody is no error. */
SPF_API spf_status spf_gallery_people_with(spf_person **out, size_t *count, spf_gallery *gallery,
                                           const char *name, const char *id);
SPF_API void spf_people_free(spf_person *people);

/* The one person among those. SPF_ERR_AMBIGUOUS lists several. SPF_ERR_NOT_FOUND suggests the
 * nearest name, for which it reads all. */
SPF_API spf_status spf_gallery_find(spf_person *out, spf_gallery *gallery, const char *name,
                                    const char *id);

/* SPF_ERR_NOT_FOUND, like every call that takes a person's number, if nobody has it. */
SPF_API spf_status spf_gallery_person(spf_person *out, spf_gallery *gallery, int64_t person);

/* Adds somebody who has no photo yet, and gives their number. `id` may be NULL.
 * SPF_ERR_EXISTS: the id is taken, or there is none and the name is. */
SPF_API spf_status spf_gallery_add_person(int64_t *out, spf_gallery *gallery, const char *name,
                                          const char *id);

/* SPF_ERR_EXISTS likewise. A NULL or empty id takes theirs away. */
SPF_API spf_status spf_gallery_set_name(spf_gallery *gallery, int64_t person, const char *name);
SPF_API spf_status spf_gallery_set_id(spf_gallery *gallery, int64_t person, const char *id);

/* See spf_person. `note` may be NULL. */
SPF_API spf_status spf_gallery_set_consent(spf_gallery *gallery, int64_t person, int64_t when,
                                           const char *note);

/* Gives a person's photos and visits to another, and erases the first. The other keeps their own id
 * and consent, or takes the first's if they have none. */
SPF_API spf_status spf_gallery_merge(spf_gallery *gallery, int64_t person, int64_t into);

/* Enrols one photo of a person, new or known. Enrolling it again adds nothing.
 * SPF_ERR_FACE: refused by spf_face_check(), or it would not match itself. SPF_ERR_EXISTS: the face
 * is surely somebody else's, which only a calibrated method can tell. */
SPF_API spf_status spf_gallery_enroll(spf_gallery *gallery, const char *name, const spf_face *face);

typedef struct spf_enrolment {
    const char *name;
    const spf_face *face;
    const char *source; /* a label to list the photo by, such as its file's name; may be NULL */

    /* Set by spf_gallery_enroll_batch(). */
    spf_status status; /* not SPF_OK if the name, the id or the face was refused */
    char
        reason[256]; /* why; or with SPF_OK any warning, as for a face unlike its person's others */
    bool added;      /* false if refused, or if the person already had this photo */
    bool new_person;
    int64_t photo;  /* the photo's number in the gallery */
    int64_t person; /* and its person's */

    /* Optional, so start from a zeroed struct. Either says whose photo it is, in place of the name.
     * An id that nobody has makes a new person, unless somebody of that name and without an id has
     * this face or no photo, who then gets the id. A known id with another name and a clearly
     * different face is refused. */
    const char *id;
    int64_t to_person;    /* with it, `name` may be NULL */
    bool allow_lookalike; /* take the face although it is somebody else's, as for twins */
} spf_enrolment;

/* Enrols many photos in one change. A refused entry does not stop the others. Pass `more` while
 * further batches follow: a method that is fitted to the gallery is then refitted once, by the last
 * batch, which may be empty. */
SPF_API spf_status spf_gallery_enroll_batch(spf_gallery *gallery, spf_enrolment *entries,
                                            size_t count, bool more);

/* Sets the entries as that call would, and changes nothing. What is new gets the number 0. */
SPF_API spf_status spf_gallery_enroll_preview(spf_gallery *gallery, spf_enrolment *entries,
                                              size_t count);

/* Erase a person from the file: name, id, consent, photos and visits. */
SPF_API spf_status spf_gallery_remove(spf_gallery *gallery, const char *name);
SPF_API spf_status spf_gallery_remove_person(spf_gallery *gallery, int64_t person);

/* Erase one photo. With the first call, a person goes with their last photo, unless they have
 * visits. With the second they stay. */
SPF_API spf_status spf_gallery_remove_photo(spf_gallery *gallery, int64_t photo);
SPF_API spf_status spf_gallery_remove_photo_only(spf_gallery *gallery, int64_t photo);

/* SPF_ERR_EXISTS: somebody is called `new_name` and `merge` is false. */
SPF_API spf_status spf_gallery_rename(spf_gallery *gallery, const char *name, const char *new_name,
                                      bool merge);

typedef struct spf_photo_info {
    int64_t photo; /* never reused */
    char name[SPF_NAME_SIZE];
    char source[SPF_NAME_SIZE]; /* may be empty; escape it for display */
    int64_t person;
    char id[SPF_ID_SIZE]; /* the person's; empty for none */
} spf_photo_info;

/* Lists the photos of one person, or with `name` NULL of everybody, person by person in order of
 * enrolment. Release *out with spf_photo_list_free(). */
SPF_API spf_status spf_gallery_list(spf_photo_info **out, size_t *count, spf_gallery *gallery,
                                    const char *name);
SPF_API spf_status spf_gallery_photos(spf_photo_info **out, size_t *count, spf_gallery *gallery,
                                      int64_t person);
SPF_API void spf_photo_list_free(spf_photo_info *list);

SPF_API spf_status spf_gallery_photo(spf_photo_info *out, spf_gallery *gallery, int64_t photo);

/* Reads the face stored for a photo. */
SPF_API spf_status spf_gallery_face(spf_face **out, spf_gallery *gallery, int64_t photo);

/* Verifies every record and the file's structure. SPF_ERR_DAMAGED says what is wrong. */
SPF_API spf_status spf_gallery_check(spf_gallery *gallery);

/* Derives and stores all templates anew. With `method` not NULL, that becomes the gallery's own. */
SPF_API spf_status spf_gallery_rebuild(spf_gallery *gallery, const char *method);

/* Writes the whole gallery, as it is at one moment, to a new one that only its owner may read. The
 * copy appears whole or not at all. SPF_ERR_EXISTS: something is at `path`. */
SPF_API spf_status spf_gallery_copy(spf_gallery *gallery, const char *path);

#endif
