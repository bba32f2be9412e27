/* A face: what a gallery stores and what every method starts from. */
#ifndef SPF_FACE_FACE_H
#define SPF_FACE_FACE_H

#include <spectroface/face.h>
#include <stdatomic.h>

#include "image/planes.h"

/* No crop has more pixels than this. */
enum { SPF_CROP_PIXELS = 192 * 192 };

/* A portrait is the aligned square picture that a network takes. */
enum { SPF_PORTRAIT_SIDE = 112 };

/* Values of a mask. */
enum { SPF_MASK_BACKGROUND = 0, SPF_MASK_HAIR = 128, SPF_MASK_FACE = 255 };

struct spf_face {
    atomic_uint holders;
    spf_grey crop;     /* upright, with no gap between rows; never enlarged from the photo */
    spf_grey mask;     /* the user's, of the crop's size; `pixels` is NULL if there is none */
    bool cropped;      /* the user gave the crop, so nothing is known of the face's place in it */
    spf_rect box;      /* in the crop: the aligned square, or all of it if `cropped` */
    spf_box photo_box; /* in the photo, for display only */

    /* From the network detector, and not stored; otherwise NULL and 0. */
    uint8_t *portrait; /* red, green and blue planes */
    float confidence;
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

/* A part of a detected face, in units of its box. It is centred across the box, with its middle
 * `centre` below the box's top. */
typedef struct spf_frame {
    float width, height, centre;
} spf_frame;

extern const spf_frame spf_portrait_frame;

/* Fills planes of SPF_PORTRAIT_SIDE with the face at this pose in a photo of any format. */
spf_status spf_portrait_cut(spf_planes dst, spf_image photo, spf_pose pose, spf_isa isa);

/* Gives a new face its portrait. */
spf_status spf_face_add_portrait(spf_face *face, spf_image photo, spf_pose pose, spf_isa isa);

/* A face with uninitialised pixels and `box` set to the whole crop. */
spf_status spf_face_create(spf_face **out, int width, int height, bool masked);

/* The frame in the crop's pixels. For a `cropped` face that is the whole crop. */
spf_rect spf_face_area(const spf_face *face, spf_frame frame);

/* Fills dst with the frame. */
spf_status spf_face_frame(spf_grey dst, const spf_face *face, spf_frame frame, spf_isa isa);

/* Whether two faces have the same pixels, mask and box. */
bool spf_face_equal(const spf_face *a, const spf_face *b);

/* For public calls: the options, or the defaults for NULL, once checked. */
spf_status spf_find_options_check(spf_find_options *out, const spf_find_options *options);

#endif
