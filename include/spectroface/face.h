/* Finding faces in a photo and cutting them out. Every call here may run on many threads. */
#ifndef SPECTROFACE_FACE_H
#define SPECTROFACE_FACE_H

#include <spectroface/base.h>

#define SPF_MAX_FACES 1000 /* in one photo */

/* One face, cut out as a small grey picture, and by the network detector in colour too. It never
 * changes and does not refer to its photo. */
typedef struct spf_face spf_face;

typedef enum spf_face_choice {
    SPF_FACE_ALL, /* largest first */
    SPF_FACE_LARGEST,
    SPF_FACE_CENTER,  /* the one nearest the middle of the photo */
    SPF_FACE_DOMINANT /* the only or clearly largest one; SPF_ERR_FACE if several compare */
} spf_face_choice;

typedef enum spf_detector {
    SPF_DETECTOR_CASCADE, /* needs no model, and sees grey only */
    SPF_DETECTOR_NETWORK  /* needs the models, and keeps a face's colour for the network method */
} spf_detector;

typedef struct spf_find_options {
    bool cropped;           /* the image is already one face, so detect nothing; default false */
    spf_face_choice choice; /* default SPF_FACE_ALL */
    int min_size;           /* of a face, in pixels; default 0, which follows the photo's size */
    int max_size;           /* default 0, for no limit */
    bool second_try; /* if nothing is found, look for dark, tilted and close faces; default true */
    double scale;    /* if the image is a shrunk photo, the photo's width over the image's: a
                        face's box is then in the photo's pixels; default 1 */
    spf_isa isa;     /* default SPF_ISA_BEST */
    spf_detector detector; /* default SPF_DETECTOR_CASCADE. Any method takes faces from either, and
                              does best with the one that spf_method_info names. */
    bool upright; /* for enrolling: if spf_faces_find() sees no upright face, it tries the photo on
                     its sides and upside down, unless there is a mask; default false */
} spf_find_options;

SPF_API spf_find_options spf_find_defaults(void);

typedef struct spf_faces {
    spf_face **items; /* to keep one past spf_faces_clear(), take it and leave NULL */
    size_t count;
} spf_faces;

/* Finds the chosen faces and cuts them out. Finding none is no error. `mask` is NULL, or an image
 * of the photo's shape at any size: black for background, mid-grey for hair, white for face.
 * Release *out with spf_faces_clear(). SPF_ERR_LIMIT: more than SPF_MAX_FACES faces. */
SPF_API spf_status spf_faces_find(spf_faces *out, const spf_image *photo, const spf_image *mask,
                                  const spf_find_options *options);
SPF_API void spf_faces_clear(spf_faces *faces);

#define SPF_LANDMARKS 5

/* The eyes, the tip of the nose and the corners of the mouth, each pair from the photo's left. */
typedef struct spf_landmarks {
    float x[SPF_LANDMARKS], y[SPF_LANDMARKS];
} spf_landmarks;

/* The two steps of spf_faces_find(), for programs that follow faces or bring their own detector. */
typedef struct spf_detection {
    spf_box box;      /* square, from the forehead to just above the chin, in the image's pixels */
    float roll;       /* degrees clockwise from upright */
    float confidence; /* 0 to 1. With either detector, clutter seldom reaches 0.6. */
    bool has_landmarks; /* read only with SPF_DETECTOR_NETWORK; they then align the face */
    spf_landmarks landmarks;
} spf_detection;

/* Writes at most `capacity` of the chosen faces to out[], and how many it wrote to *count. */
SPF_API spf_status spf_detect(spf_detection *out, size_t *count, size_t capacity,
                              const spf_image *photo, const spf_find_options *options);

/* Cuts out one face, upright. With `where` NULL the whole image is the face. */
SPF_API spf_status spf_face_cut(spf_face **out, const spf_image *photo, const spf_image *mask,
                                const spf_detection *where, const spf_find_options *options);

/* Shares a face: it lives until each holder has called spf_face_free(). */
SPF_API spf_face *spf_face_retain(const spf_face *face);
SPF_API void spf_face_free(spf_face *face);

/* Where the face was in its photo. A face read from a gallery gives all zero. */
SPF_API spf_box spf_face_box(const spf_face *face);

/* The same with the detector's confidence and landmarks, in the photo's pixels. */
SPF_API spf_detection spf_face_detection(const spf_face *face);

/* The face's grey picture, on loan. */
SPF_API spf_image spf_face_image(const spf_face *face);

/* Whether the face is good enough to enrol. SPF_ERR_FACE, with the reason, if it is too small, dark
 * or blurred, or no face at all. `quality`, if not NULL, gets a figure that is higher for a better
 * photo of one person. */
SPF_API spf_status spf_face_check(double *quality, const spf_face *face);

#endif
