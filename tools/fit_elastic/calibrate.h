/* Fitting the elastic method's decision, and measuring it. */
#ifndef FIT_ELASTIC_CALIBRATE_H
#define FIT_ELASTIC_CALIBRATE_H

#include "crowd.h"

/* `left_out` names a set whose crowds are not used, or is empty. */
spf_status calibrate(spf_elastic_calibration *out, const crowd crowds[CROWDS],
                     const char *left_out);

void print_calibration(const spf_elastic_calibration *calibration);

/* Prints each crowd's rates as Markdown tables: as shipped, and with its set left out. */
spf_status print_report(const crowd crowds[CROWDS]);

#endif
