/* The network detector's search for the one face of a crop. */
#ifndef SPF_DETECT_NETWORK_H
#define SPF_DETECT_NETWORK_H

#include "face/face.h"

/* Finds the pose in an image that is said to be one face. Where YuNet is unsure of its landmarks,
 * the pose is spf_crop_locate()'s. */
spf_status spf_network_locate(spf_pose *pose, spf_image crop, spf_isa isa);

#endif
