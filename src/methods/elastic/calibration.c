/* Written by tools/fit_elastic. Do not edit. */
#include "methods/elastic/rate.h"

/* clang-format off */
const spf_elastic_calibration spf_elastic_calibrated = {
    .allowances = {-0.7156F, 0.1062F, 0.0500F, 0.0625F, 0.6156F},
    .table.usual_rival = 0.0567F,
    .table.rival_share = 0.7000F,
    .table.close_margin = 0.0600F,
    .table.photo_bias = 0.0150F,
    .table.leads = {0.0500F, 0.1038F, 0.1343F, 0.1665F, 0.1915F},
};
