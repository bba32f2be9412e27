/* What visits, keys and reports share: the clock and the site's settings. */
#ifndef SPF_ATTENDANCE_SITE_H
#define SPF_ATTENDANCE_SITE_H

#include <spectroface/attendance.h>

#include "store/transaction.h"

#define SPF_DAY_MILLISECONDS INT64_C(86400000)

int64_t spf_now(void);

/* The instant before which visits are no longer kept; INT64_MIN if all are. */
spf_status spf_site_cutoff(int64_t *out, spf_transaction *transaction);

/* Erases the visits before that. */
spf_status spf_site_expire(spf_transaction *transaction);

#endif
