/* Written by tools/fit_elastic. Do not edit. */
#include "methods/elastic/rate.h"

/* clang-format off */
const spf_elastic_calibration spf_elastic_calibrated = {
    .allowances = {-0.7219F, 0.1187F, 0.0594F, 0.0594F, 0.7750F},
    .usual_rival = 0.0169F,
    .leads = {0.0099F, 0.0592F, 0.0878F, 0.1302F, 0.1552F},
};
