/* Sorting visits into each person's working days. Instants are whole seconds. */
#ifndef SPF_IO_WORKDAYS_H
#define SPF_IO_WORKDAYS_H

#include "io/attendance/calendar.h"

typedef struct spf_workday {
    int64_t person;
    int32_t day;

    int visits;          /* that cameras saw */
    int64_t first, last; /* of those */
    int64_t rest;        /* between an earlier visit and a night shift, which is not worked */

    spf_visit *correction; /* the latest, or NULL; its instants are in milliseconds */
} spf_workday;

/* Gives a set of spf_workday, also if it fails, which holds at least the days `from` to `to`. */
spf_status spf_workdays_load(GHashTable **out, spf_gallery *gallery, const spf_calendar *calendar,
                             int night_shift, int32_t from, int32_t to);

/* NULL if the person has neither a visit nor a correction that day. */
spf_workday *spf_workdays_find(GHashTable *workdays, int64_t person, int32_t day);

#endif
