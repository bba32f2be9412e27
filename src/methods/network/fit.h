/* Calibrating one model file. */
#ifndef SPF_NETWORK_FIT_H
#define SPF_NETWORK_FIT_H

#include <spectroface/models.h>

/* spf_model_calibrate() without the families of conditions that `unseen` names, as in
 * "light,combined", so that the result can be tested on them. */
spf_status spf_network_fit(spf_model_fit *out, const char *spec, const spf_sample *samples,
                           size_t count, const char *unseen, const spf_runtime *runtime);

#endif
