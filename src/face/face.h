/* A face: what a gallery stores and what every method starts from. */
#ifndef SPF_FACE_FACE_H
#define SPF_FACE_FACE_H

#include <spectroface/face.h>
#include <stdatomic.h>

#include "image/planes.h"

/* No crop has more pixels than this. */
enum { SPF_CROP_PIXELS = 192 * 192, SPF_CHROMA_STEP = 3 };

/* A portrait is the aligned square picture that a network takes. */
enum { SPF_PORTRAIT_SIDE = 112 };

/* Values of a mask. */
enum { SPF_MASK_BACKGROUND = 0, SPF_MASK_HAIR = 128, SPF_MASK_FACE = 255 };

struct spf_face {
    atomic_uint holders;
    spf_grey crop; /* upright, with no gap between rows; never enlarged from the photo */
    spf_grey mask; /* the user's, of the crop's size; `pixels` is NULL if there is none */
    bool cropped;  /* the user gave the crop, so nothing is known of the face's place in it */
    spf_rect box;  /* in the crop: the aligned square, or all of it if `cropped` */
    /* Blue and red less the grey, halved, about 128, at 1/SPF_CHROMA_STEP of the crop's size. They
     * are kept for the network, and `pixels` is NULL in any other face. */
    spf_grey chroma[2];
    spf_detection found; /* in the photo; not stored */
};

/* Where a face is in a photo: the centre and side of its square, in spf_rect's coordinates. */
typedef struct spf_pose {
    float x, y, size;
    float roll; /* radians clockwise */
} spf_pose;

spf_pose spf_detection_pose(const spf_detection *where);
spf_pose spf_landmarks_pose(const spf_landmarks *landmarks);

/* The pose under a similarity. If that mirrors, the pose must be upright. */
spf_pose spf_pose_map(spf_pose pose, spf_affine map);

/* Where the face is in its own crop, as far as is known. */
spf_pose spf_face_pose(const spf_face *face);

/* A part of a detected face, in units of its box. It is centred across the box, with its middle
 * `centre` below the box's top. */
typedef struct spf_frame {
    float width, height, centre;
} spf_frame;

/* Fills planes of SPF_PORTRAIT_SIDE, with no gap between rows, with what lies at this pose in the
 * face's crop. */
spf_status spf_face_portrait(spf_planes dst, const spf_face *face, spf_pose pose, spf_isa isa);

/* Where the face is in a portrait. */
extern const spf_pose spf_portrait_pose;

/* The map from a portrait to a picture that has the face at this pose. */
spf_affine spf_portrait_map(spf_pose pose);

/* The planes that a face has beside its crop. */
enum { SPF_WITH_MASK = 1, SPF_WITH_CHROMA = 2 };

/* The bytes of all its planes, which lie one after another from crop.pixels. */
size_t spf_face_bytes(int width, int height, unsigned planes);
unsigned spf_face_planes(const spf_face *face);

/* A face with uninitialised pixels and `box` set to the whole crop. */
spf_status spf_face_create(spf_face **out, int width, int height, unsigned planes);

/* The frame in the crop's pixels. For a `cropped` face that is the whole crop. */
spf_rect spf_face_area(const spf_face *face, spf_frame frame);

/* Fills dst with the frame. */
spf_status spf_face_frame(spf_grey dst, const spf_face *face, spf_frame frame, spf_isa isa);

/* Whether two faces have the same pixels, mask and box. */
bool spf_face_equal(const spf_face *a, const spf_face *b);

/* For public calls: the options, or the defaults for NULL, once checked. */
spf_status spf_find_options_check(spf_find_options *out, const spf_find_options *options);

#endif
