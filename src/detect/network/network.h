/* The network detector's search for the one face of a crop. */
#ifndef SPF_DETECT_NETWORK_H
#define SPF_DETECT_NETWORK_H

#include "face/face.h"

/* Finds the landmarks in an image that is said to be one face. If it shows none, the confidence is
 * 0 and the pose is where a face would usually be. */
spf_status spf_network_locate(spf_pose *pose, float *confidence, spf_image crop, spf_isa isa);

#endif
