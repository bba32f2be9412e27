/* Attendance: visits, which are kept with the gallery, and the working hours that follow from them.
 *
 * Instants are milliseconds since 1970 UTC, before the year 9999. A day is a date in the site's
 * time zone, as the text "2025-03-31". A person's visits and corrections are erased with them. */
#ifndef SPECTROFACE_ATTENDANCE_H
#define SPECTROFACE_ATTENDANCE_H

#include <spectroface/track.h>

#define SPF_DAY_SIZE 11
#define SPF_ZONE_SIZE 64
#define SPF_TIME_SIZE 32
#define SPF_MAX_REPORT_DAYS 3660
#define SPF_LAST_INSTANT 253370764800000 /* 9999-01-01 */

typedef enum spf_visit_kind {
    SPF_VISIT_SEEN,      /* by a camera */
    SPF_VISIT_CORRECTED, /* somebody's statement of the day's first and last time */
    SPF_VISIT_ABSENT     /* somebody's statement that the person did not work that day */
} spf_visit_kind;

typedef struct spf_visit {
    int64_t person;
    int64_t first, last;
    char door[SPF_NAME_SIZE]; /* spelled like a name; may be empty */

    /* Zero for a camera's visit; spf_attendance_correct() sets them. */
    spf_visit_kind kind;
    int32_t day;              /* that is corrected, counted from 1970-01-01 */
    int64_t made;             /* when it was corrected */
    char note[SPF_NAME_SIZE]; /* why, and by whom */
} spf_visit;

/* Stores a visit; it is on disk when the call returns. One that overlaps a stored visit of the same
 * person and door extends that. So call it when somebody arrives and again when they leave, and a
 * film that is fed twice adds nothing. SPF_ERR_NOT_FOUND: no such person. */
SPF_API spf_status spf_gallery_record_visit(spf_gallery *gallery, const spf_visit *visit);

/* The same for a tracker's event whose `stamp` is microseconds since 1970, as a video's is. Without
 * SPF_MATCH it does nothing. SPF_ERR_NOT_FOUND: the person has since been removed or renamed. */
SPF_API spf_status spf_gallery_record_event(spf_gallery *gallery, const char *door,
                                            const spf_event *event);

/* The visit is on loan for the call. */
typedef void spf_visit_fn(void *user, const spf_visit *visit);

/* Gives the visits and corrections with `from` <= first < `to`, earliest first: of one person, or
 * with `person` 0 of everybody. */
SPF_API spf_status spf_gallery_visits(spf_gallery *gallery, int64_t person, int64_t from,
                                      int64_t to, spf_visit_fn *receive, void *user);

/* Erases the visits and corrections that are older than the site keeps. Recording a visit does so
 * too, and reports leave them out either way. */
SPF_API spf_status spf_gallery_expire_visits(spf_gallery *gallery);

/* How a site counts. It is kept with the gallery. */
typedef struct spf_site {
    char zone[SPF_ZONE_SIZE]; /* such as "Europe/Paris"; default "", for this machine's */
    int day_start; /* the hour at which one working day gives way to the next, 0 to 23; default 0 */
    int night_shift; /* hours from a day's first visit within which later ones, past the day's end,
                        still belong to it; 0 to 23; default 13 */
    int keep_days;   /* after which visits are erased, up to 36500; default 0, for never */
} spf_site;

SPF_API spf_status spf_gallery_site(spf_site *out, spf_gallery *gallery);

/* Checks the numbers only. spf_attendance_configure() also checks the zone. */
SPF_API spf_status spf_gallery_set_site(spf_gallery *gallery, const spf_site *site);

/* The calls below need the time zone database, and are in the library spectroface_io. */

/* SPF_ERR_ARGUMENT: no such zone, or a number is out of range. */
SPF_API spf_status spf_attendance_configure(spf_gallery *gallery, const spf_site *site);

/* Writes the working day in which an instant lies. */
SPF_API spf_status spf_attendance_day(char out[SPF_DAY_SIZE], const spf_site *site,
                                      int64_t instant);

/* Gives the instants at which a working day starts and the next one does. */
SPF_API spf_status spf_attendance_bounds(int64_t *start, int64_t *end, const spf_site *site,
                                         const char *day);

/* Writes an instant in the site's zone, like "2025-03-31T08:30:00+02:00". */
SPF_API spf_status spf_attendance_time(char out[SPF_TIME_SIZE], const spf_site *site,
                                       int64_t instant);

/* One person's day or month. Its texts are on loan for the call that receives it. */
typedef struct spf_attendance {
    int64_t person;
    const char *name;
    const char *id;           /* empty if they have none */
    const char *period;       /* the day, or a month such as "2025-03" */
    const char *first, *last; /* as from spf_attendance_time(); NULL if absent throughout */
    int64_t seconds;          /* that passed from first to last, summed over the shifts */
    int present, absent;      /* days. Nobody is absent from a month's day on which nobody came. */
    int visits;               /* that cameras saw */
    int corrected;            /* days */
    int seen_once;            /* uncorrected days with one visit, which probably lack their hours */

    /* For a corrected day, else NULL: the latest correction's note, and what the cameras saw. */
    const char *note, *seen_first, *seen_last;
} spf_attendance;

typedef struct spf_attendance_options {
    /* Days, both included; NULL for no limit. Unless both are given, days on which nobody came are
     * left out. SPF_ERR_LIMIT: more than SPF_MAX_REPORT_DAYS apart. */
    const char *from, *to;
    bool by_month;
    int64_t person; /* 0 for everybody */
} spf_attendance_options;

/* Return false to stop, which gives SPF_ERR_CANCELLED. */
typedef bool spf_attendance_fn(void *user, const spf_attendance *line);

/* Gives a line for each period and enrolled person, in that order. */
SPF_API spf_status spf_attendance_report(spf_gallery *gallery,
                                         const spf_attendance_options *options,
                                         spf_attendance_fn *receive, void *user);

/* Replaces a person's times on one day; visits and earlier corrections stay stored. `first` and
 * `last` are clock times such as "08:30", or both NULL for an absence. A `last` before `first` is
 * on the next day. `note` may be NULL. */
SPF_API spf_status spf_attendance_correct(spf_gallery *gallery, int64_t person, const char *day,
                                          const char *first, const char *last, const char *note);

#endif
