/* Written by tools/fit_elastic. Do not edit. */
#include "methods/elastic/rate.h"

/* clang-format off */
const spf_elastic_calibration spf_elastic_calibrated = {
    .allowances = {-0.5625F, 0.1125F, 0.0500F, 0.0688F, 0.8125F},
    .usual_rival = 0.0179F,
    .leads = {0.0107F, 0.0620F, 0.0908F, 0.1412F, 0.1662F},
};
