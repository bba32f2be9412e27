/* The directions in which shared conditions pull embeddings. */
#ifndef SPF_NETWORK_AXES_H
#define SPF_NETWORK_AXES_H

#include "methods/network/calibration.h"

/* Sets out->axes from `count` rows of out->dimensions numbers, each the pull of one condition. It
 * overwrites the rows. */
void spf_axes_fit(spf_network_calibration *out, float *pulls, size_t count);

#endif
