/* Fitting the elastic method's decision. */
#ifndef FIT_ELASTIC_CALIBRATE_H
#define FIT_ELASTIC_CALIBRATE_H

#include "groups.h"

spf_status fit_allowances(float out[SPF_TERMS], const groups *all);

/* Fits the allowances and the table of rates. */
spf_status calibrate(spf_elastic_calibration *out, groups *all);

#endif
