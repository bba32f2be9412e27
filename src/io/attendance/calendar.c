/* GLib holds a zone in an object, so that many threads can each use their own. The C library has
 * only the process's. */
#include "io/attendance/calendar.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"

enum { JULIAN_1970 = 719163 }; /* as GDate counts days */

/* GLib would also take a path, or a rule such as "UTC+2", which lies west of Greenwich. */
static GTimeZone *find_zone(const char *name)
{
    if (!name[0])
        return g_time_zone_new_local();
    bool named = g_regex_match_simple("^(UTC|[A-Za-z]+(/[-+\\w]+)+)\\z", name, 0, 0);
    return named ? g_time_zone_new_identifier(name) : NULL;
}

spf_status spf_calendar_init(spf_calendar *out, const spf_site *site)
{
    *out = (spf_calendar){0};
    SPF_REQUIRE(site);
    *out = (spf_calendar){find_zone(site->zone), site->day_start * SPF_HOUR};
    if (!out->zone)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "there is no time zone \"%s\"; give one like Europe/Paris", site->zone);
    return SPF_OK;
}

void spf_calendar_clear(spf_calendar *calendar)
{
    g_clear_pointer(&calendar->zone, g_time_zone_unref);
}

static int offset_at(const spf_calendar *calendar, int64_t instant)
{
    int interval = g_time_zone_find_interval(calendar->zone, G_TIME_TYPE_UNIVERSAL, instant);
    return g_time_zone_get_offset(calendar->zone, interval);
}

/* The day before 1970 can begin the first working day, and division must round down there too. */
static int32_t date_of(int64_t local)
{
    return (int32_t)((local + 2 * SPF_DAY) / SPF_DAY - 2);
}

int32_t spf_calendar_day(const spf_calendar *calendar, int64_t instant)
{
    return date_of(instant + offset_at(calendar, instant) - calendar->day_start);
}

int64_t spf_calendar_instant(const spf_calendar *calendar, int32_t day, int seconds)
{
    gint64 local = (gint64)day * SPF_DAY + seconds;
    int interval = g_time_zone_adjust_time(calendar->zone, G_TIME_TYPE_STANDARD, &local);
    return local - g_time_zone_get_offset(calendar->zone, interval);
}

/* Where the clocks repeat the start of a day, it starts the first time. */
int64_t spf_calendar_start(const spf_calendar *calendar, int32_t day)
{
    int64_t start = spf_calendar_instant(calendar, day, calendar->day_start);
    int64_t earlier = start - offset_at(calendar, start - SPF_DAY) + offset_at(calendar, start);
    return earlier < start && spf_calendar_day(calendar, earlier) == day ? earlier : start;
}

void spf_day_format(char out[SPF_DAY_SIZE], int32_t day)
{
    GDate date = {0};
    g_date_set_julian(&date, (guint32)(day + JULIAN_1970));
    g_snprintf(out, SPF_DAY_SIZE, "%04u-%02u-%02u", g_date_get_year(&date), g_date_get_month(&date),
               g_date_get_day(&date));
}

void spf_calendar_format(char out[SPF_TIME_SIZE], const spf_calendar *calendar, int64_t instant)
{
    int offset = offset_at(calendar, instant);
    int32_t date = date_of(instant + offset);
    int time = (int)(instant + offset - (int64_t)date * SPF_DAY);
    char day[SPF_DAY_SIZE];
    spf_day_format(day, date);
    g_snprintf(out, SPF_TIME_SIZE, "%sT%02d:%02d:%02d%c%02d:%02d", day, time / SPF_HOUR,
               time / 60 % 60, time % 60, offset < 0 ? '-' : '+', abs(offset) / SPF_HOUR,
               abs(offset) / 60 % 60);
}

spf_status spf_day_parse(int32_t *out, const char *text)
{
    g_autofree char *midnight = g_strconcat(text, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) time = text ? g_date_time_new_from_iso8601(midnight, NULL) : NULL;
    if (!time || g_date_time_get_year(time) < 1970 || g_date_time_get_year(time) > 9998)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "\"%s\" is not a day such as 2025-03-31",
                        text ? text : "");
    *out = (int32_t)(g_date_time_to_unix(time) / SPF_DAY);
    return SPF_OK;
}

static spf_status check_instant(int64_t milliseconds)
{
    SPF_REQUIRE(milliseconds >= 0 && milliseconds < SPF_LAST_INSTANT);
    return SPF_OK;
}

spf_status spf_attendance_day(char out[SPF_DAY_SIZE], const spf_site *site, int64_t instant)
{
    SPF_REQUIRE(out);
    g_auto(spf_calendar) calendar = {0};
    SPF_TRY(check_instant(instant));
    SPF_TRY(spf_calendar_init(&calendar, site));
    spf_day_format(out, spf_calendar_day(&calendar, instant / 1000));
    return SPF_OK;
}

spf_status spf_attendance_time(char out[SPF_TIME_SIZE], const spf_site *site, int64_t instant)
{
    SPF_REQUIRE(out);
    g_auto(spf_calendar) calendar = {0};
    SPF_TRY(check_instant(instant));
    SPF_TRY(spf_calendar_init(&calendar, site));
    spf_calendar_format(out, &calendar, instant / 1000);
    return SPF_OK;
}

spf_status spf_attendance_bounds(int64_t *start, int64_t *end, const spf_site *site,
                                 const char *day)
{
    SPF_REQUIRE(start && end);
    g_auto(spf_calendar) calendar = {0};
    int32_t number;
    SPF_TRY(spf_day_parse(&number, day));
    SPF_TRY(spf_calendar_init(&calendar, site));
    *start = 1000 * spf_calendar_start(&calendar, number);
    *end = 1000 * spf_calendar_start(&calendar, number + 1);
    return SPF_OK;
}

spf_status spf_attendance_configure(spf_gallery *gallery, const spf_site *site)
{
    g_auto(spf_calendar) calendar = {0};
    SPF_TRY(spf_calendar_init(&calendar, site));
    return spf_gallery_set_site(gallery, site);
}
