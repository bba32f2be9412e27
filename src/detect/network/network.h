/* The network detector, for those who need more than its descriptor. */
#ifndef SPF_DETECT_NETWORK_H
#define SPF_DETECT_NETWORK_H

#include "detect/detector.h"
#include "models/model.h"

/* spf_network_detector's search, with any YuNet. */
spf_status spf_network_find(spf_detections *out, const spf_model *model, spf_image photo,
                            const spf_find_options *options);

/* Finds the pose in an image that is said to be one face. Where YuNet is unsure of its landmarks,
 * the pose is spf_crop_locate()'s. */
spf_status spf_network_locate(spf_pose *pose, spf_image crop, spf_isa isa);

#endif
