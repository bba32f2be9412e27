/* The `network` method. */
#ifndef SPF_METHODS_NETWORK_H
#define SPF_METHODS_NETWORK_H

#include "methods/dots.h"
#include "methods/method.h"
#include "methods/network/calibration.h"

extern const spf_method_class spf_network_class;

/* The method's state. */
typedef struct spf_network {
    char path[SPF_OPTION_PATH_SIZE]; /* the options */
    int pixels;

    spf_embedder embedder;
    const spf_dots_kernels *kernels;
    spf_network_calibration *calibration;
} spf_network;

/* Opens the model that the options name, but not its calibration. */
spf_status spf_network_open_model(spf_network *state, spf_isa isa);

#endif
