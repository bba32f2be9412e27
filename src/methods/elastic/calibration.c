/* Written by tools/fit_elastic. Do not edit. */
#include "methods/elastic/evidence.h"

/* clang-format off */
const spf_elastic_calibration spf_elastic_calibrated = {
    .allowances = {0.1649F, 0.0246F, 0.0235F, 0.0261F, -0.1292F, 0.3500F, 0.7070F, 0.2582F, 0.0000F, -0.4000F, 4.5000F, 0.0700F, 2.6205F},
    .table.usual_rival = -0.3034F,
    .table.rival_share = 0.7000F,
    .table.close_margin = 0.0600F,
    .table.photo_bias = 0.0150F,
    .table.leads = {-0.2715F, -0.2264F, -0.1906F, -0.1488F, -0.1138F},
};
