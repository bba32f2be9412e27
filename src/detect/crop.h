/* Finding the face in an image that is said to be one, with no model file. */
#ifndef SPF_DETECT_CROP_H
#define SPF_DETECT_CROP_H

#include "face/face.h"

/* Gives the likeliest pose, and the log odds that an upright face is there. */
spf_status spf_crop_locate(spf_pose *pose, float *odds, spf_image crop);

#endif
