/* Summing working days into a report's lines. */
#include <string.h>

#include "core/error.h"
#include "io/attendance/workdays.h"

enum { LAST_DAY = SPF_LAST_INSTANT / 1000 / SPF_DAY, MONTH_LENGTH = 7 /* of "2025-03" */ };

typedef struct report {
    spf_calendar calendar;
    spf_attendance_options options;
    spf_attendance_fn *receive;
    void *user;
    spf_person *people;
    size_t count;
    GHashTable *workdays;
    GHashTable *open_days; /* on which somebody came */
} report;

static void clear_report(report *r)
{
    spf_calendar_clear(&r->calendar);
    spf_people_free(r->people);
    g_clear_pointer(&r->workdays, g_hash_table_unref);
    g_clear_pointer(&r->open_days, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(report, clear_report)

/* A line, with room for its texts. */
typedef struct line {
    spf_attendance shown;
    char first[SPF_TIME_SIZE], last[SPF_TIME_SIZE];
    char seen_first[SPF_TIME_SIZE], seen_last[SPF_TIME_SIZE];
} line;

static bool is_open(const report *r, int32_t day)
{
    return g_hash_table_contains(r->open_days, GINT_TO_POINTER(day));
}

static const char *show_time(char *text, const report *r, int64_t instant)
{
    spf_calendar_format(text, &r->calendar, instant);
    return text;
}

static void add_hours(line *l, const report *r, int64_t first, int64_t last, int64_t rest)
{
    if (l->shown.present++ == 0)
        l->shown.first = show_time(l->first, r, first);
    l->shown.last = show_time(l->last, r, last);
    l->shown.seconds += last - first - rest;
}

static void show_replaced(line *l, const report *r, const spf_workday *workday)
{
    l->shown.note = workday->correction->note;
    if (workday->visits > 0) {
        l->shown.seen_first = show_time(l->seen_first, r, workday->first);
        l->shown.seen_last = show_time(l->seen_last, r, workday->last);
    }
}

static void add_day(line *l, const report *r, int32_t day)
{
    const spf_workday *workday = spf_workdays_find(r->workdays, l->shown.person, day);
    const spf_visit *correction = workday ? workday->correction : NULL;
    if (correction && correction->kind == SPF_VISIT_CORRECTED)
        add_hours(l, r, correction->first / 1000, correction->last / 1000, 0);
    else if (workday && !correction)
        add_hours(l, r, workday->first, workday->last, workday->rest);
    else
        l->shown.absent += !r->options.by_month || is_open(r, day);
    l->shown.visits += workday ? workday->visits : 0;
    l->shown.corrected += correction != NULL;
    l->shown.seen_once += workday && !correction && workday->visits == 1;
    if (correction && !r->options.by_month)
        show_replaced(l, r, workday);
}

static spf_status report_period(const report *r, const char *period, int32_t from, int32_t to)
{
    bool wanted = r->options.from && r->options.to;
    for (int32_t day = from; day <= to; day++)
        wanted = wanted || is_open(r, day);
    for (size_t i = 0; wanted && i < r->count; i++) {
        const spf_person *person = &r->people[i];
        if (r->options.person && r->options.person != person->person)
            continue;
        line l = {.shown = {person->person, person->name, person->id, .period = period}};
        for (int32_t day = from; day <= to; day++)
            add_day(&l, r, day);
        if (!r->receive(r->user, &l.shown))
            return SPF_FAIL(SPF_ERR_CANCELLED, "the report was stopped");
    }
    return SPF_OK;
}

static void name_period(char out[SPF_DAY_SIZE], const report *r, int32_t day)
{
    spf_day_format(out, day);
    if (r->options.by_month)
        out[MONTH_LENGTH] = '\0';
}

static spf_status report_periods(const report *r, int32_t from, int32_t to)
{
    for (int32_t start = from, day = from; day <= to; day++) {
        char period[SPF_DAY_SIZE], next[SPF_DAY_SIZE];
        name_period(period, r, day);
        name_period(next, r, day + 1);
        if (day == to || strcmp(period, next) != 0) {
            SPF_TRY(report_period(r, period, start, day));
            start = day + 1;
        }
    }
    return SPF_OK;
}

/* Also narrows an end of the range that was not given to the days that have records. */
static void find_open_days(report *r, int32_t *from, int32_t *to)
{
    int32_t earliest = LAST_DAY, latest = -1;
    GHashTableIter walk;
    r->open_days = g_hash_table_new(NULL, NULL);
    g_hash_table_iter_init(&walk, r->workdays);
    for (void *workday; g_hash_table_iter_next(&walk, &workday, NULL);) {
        int32_t day = ((spf_workday *)workday)->day;
        g_hash_table_add(r->open_days, GINT_TO_POINTER(day));
        earliest = MIN(earliest, day);
        latest = MAX(latest, day);
    }
    if (!r->options.from || !r->options.to) {
        *from = MAX(*from, earliest);
        *to = MIN(*to, latest);
    }
}

static spf_status read_range(int32_t *from, int32_t *to, const spf_attendance_options *options)
{
    SPF_TRY(options->from ? spf_day_parse(from, options->from) : SPF_OK);
    SPF_TRY(options->to ? spf_day_parse(to, options->to) : SPF_OK);
    if (*from > *to)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s is after %s", options->from, options->to);
    if (options->from && options->to && *to - *from >= SPF_MAX_REPORT_DAYS)
        return SPF_FAIL(SPF_ERR_LIMIT, "a report spans at most %d days", SPF_MAX_REPORT_DAYS);
    return SPF_OK;
}

spf_status spf_attendance_report(spf_gallery *gallery, const spf_attendance_options *options,
                                 spf_attendance_fn *receive, void *user)
{
    SPF_REQUIRE(gallery && receive);
    g_auto(report) r = {.receive = receive, .user = user};
    if (options)
        r.options = *options;
    int32_t from = 0, to = LAST_DAY;
    spf_site site;
    spf_person only;
    SPF_TRY(read_range(&from, &to, &r.options));
    SPF_TRY(r.options.person ? spf_gallery_person(&only, gallery, r.options.person) : SPF_OK);
    SPF_TRY(spf_gallery_site(&site, gallery));
    SPF_TRY(spf_calendar_init(&r.calendar, &site));
    SPF_TRY(spf_gallery_people(&r.people, &r.count, gallery, 0, 0));
    SPF_TRY(spf_workdays_load(&r.workdays, gallery, &r.calendar, site.night_shift, from, to));
    find_open_days(&r, &from, &to);
    return report_periods(&r, from, to);
}
