/* A site's working days. Days are counted from 1970-01-01, and instants here are whole seconds. */
#ifndef SPF_IO_CALENDAR_H
#define SPF_IO_CALENDAR_H

#include <glib.h>
#include <spectroface/attendance.h>

enum { SPF_HOUR = 3600, SPF_DAY = 24 * SPF_HOUR };

typedef struct spf_calendar {
    GTimeZone *zone;
    int day_start; /* seconds after midnight */
} spf_calendar;

spf_status spf_calendar_init(spf_calendar *out, const spf_site *site);
void spf_calendar_clear(spf_calendar *calendar);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spf_calendar, spf_calendar_clear)

int32_t spf_calendar_day(const spf_calendar *calendar, int64_t instant);

/* When the clocks show `seconds` after that date's midnight, which may be more than a day. A time
 * that they skip stands for the end of the gap, and one that they repeat for its second coming. */
int64_t spf_calendar_instant(const spf_calendar *calendar, int32_t day, int seconds);

int64_t spf_calendar_start(const spf_calendar *calendar, int32_t day);
void spf_calendar_format(char out[SPF_TIME_SIZE], const spf_calendar *calendar, int64_t instant);

spf_status spf_day_parse(int32_t *out, const char *text);
void spf_day_format(char out[SPF_DAY_SIZE], int32_t day);

#endif
