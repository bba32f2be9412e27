/* Written by tools/fit_elastic. Do not edit. */
#include "methods/elastic/evidence.h"

/* clang-format off */
const spf_elastic_calibration spf_elastic_calibrated = {
    .allowances = {0.0556F, 0.0720F, 0.0400F, 0.0700F, -0.0800F, 0.2900F, 0.3678F, 0.3650F, 0.3500F, -0.8500F, 11.0000F, 0.0200F, 4.0000F, 1.3000F},
    .table.usual_rival = -0.3021F,
    .table.rival_share = 0.7000F,
    .table.close_margin = 0.0600F,
    .table.photo_bias = 0.0150F,
    .table.size_credit = 0.0045F,
    .table.leads = {-0.2877F, -0.2291F, -0.1811F, -0.1331F, -0.0981F},
};
