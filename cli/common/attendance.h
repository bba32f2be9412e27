/* The rows in which `attendance` and the server report hours. */
#ifndef CLI_ATTENDANCE_H
#define CLI_ATTENDANCE_H

#include <spectroface/attendance.h>

#include "common/rows.h"

const cli_column *cli_attendance_columns(bool by_month);
json_t *cli_attendance_row(const spf_attendance *line, bool by_month);

json_t *cli_site_row(const spf_site *site);

/* An instant, in milliseconds since 1970, as a time in the site's zone. */
json_t *cli_json_time(const spf_site *site, int64_t instant);

#endif
