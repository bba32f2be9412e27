/* The gallery: enrolled people, kept in one file.
 *
 * Many threads may use one handle, and many processes one file. Each change is all or nothing, is
 * on disk when its call returns, and is seen by the next call on any handle. */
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

/* Opens the gallery at `path`, or with `path` NULL a new one that lives in memory.
 * SPF_ERR_NOT_FOUND: no such file. SPF_ERR_FORMAT: not a gallery, or from a newer release. */
SPF_API spf_status spf_gallery_open(spf_gallery **out, const char *path,
                                    const spf_gallery_options *options);
SPF_API void spf_gallery_close(spf_gallery *gallery);

typedef struct spf_gallery_info {
    int format;                 /* the file's format version */
    char method[SPF_SPEC_SIZE]; /* the gallery's own */
    bool cropped;               /* its first photo was given already cropped */
    size_t people, photos;
    bool site_calibrated;  /* spf_gallery_calibrate() is in force for the gallery's own method */
    int64_t revision;      /* differs after any change */
    spf_detector detector; /* that suits the method which this handle searches with */
} spf_gallery_info;

SPF_API spf_status spf_gallery_describe(spf_gallery_info *out, spf_gallery *gallery);

/* Enrols one photo of a person, new or known. Enrolling it again adds nothing.
 * SPF_ERR_FACE: refused by spf_face_check(). */
SPF_API spf_status spf_gallery_enroll(spf_gallery *gallery, const char *name, const spf_face *face);

typedef struct spf_enrolment {
    const char *name;
    const spf_face *face;
    const char *source; /* a label to list the photo by, such as its file's name; may be NULL */

    /* Set by spf_gallery_enroll_batch(). */
    spf_status status; /* not SPF_OK if the name or the face was refused */
    char reason[256];  /* why */
    bool added;        /* false if refused, or if the person already had this photo */
    bool new_person;
    int64_t photo; /* the photo's number in the gallery */
} spf_enrolment;

/* Enrols many photos in one change. A refused entry does not stop the others. Pass `more` while
 * further batches follow: a method that is fitted to the gallery is then refitted once, by the last
 * batch, which may be empty. */
SPF_API spf_status spf_gallery_enroll_batch(spf_gallery *gallery, spf_enrolment *entries,
                                            size_t count, bool more);

/* Erase a person, or one photo, from the file. A person goes with their last photo. */
SPF_API spf_status spf_gallery_remove(spf_gallery *gallery, const char *name);
SPF_API spf_status spf_gallery_remove_photo(spf_gallery *gallery, int64_t photo);

/* SPF_ERR_EXISTS: somebody is called `new_name` and `merge` is false. */
SPF_API spf_status spf_gallery_rename(spf_gallery *gallery, const char *name, const char *new_name,
                                      bool merge);

typedef struct spf_photo_info {
    int64_t photo; /* never reused */
    char name[SPF_NAME_SIZE];
    char source[SPF_NAME_SIZE]; /* may be empty; escape it for display */
} spf_photo_info;

/* Lists the photos of one person, or with `name` NULL of everybody, person by person in order of
 * enrolment. Release *out with spf_photo_list_free(). */
SPF_API spf_status spf_gallery_list(spf_photo_info **out, size_t *count, spf_gallery *gallery,
                                    const char *name);
SPF_API void spf_photo_list_free(spf_photo_info *list);

/* Reads the face stored for a photo. */
SPF_API spf_status spf_gallery_face(spf_face **out, spf_gallery *gallery, int64_t photo);

/* Verifies every record and the file's structure. SPF_ERR_DAMAGED says what is wrong. */
SPF_API spf_status spf_gallery_check(spf_gallery *gallery);

/* Derives and stores all templates anew. With `method` not NULL, that becomes the gallery's own. */
SPF_API spf_status spf_gallery_rebuild(spf_gallery *gallery, const char *method);

#endif
