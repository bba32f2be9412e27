/* A correction is stored as a visit of another kind, so it is copied, merged and erased like one.
 */
#include <stdio.h>

#include "core/error.h"
#include "io/attendance/calendar.h"

static spf_status read_clock(int *out, const char *text)
{
    int hour = 0, minute = 0, second = 0;
    if (!g_regex_match_simple("^([01]?\\d|2[0-3])(:[0-5]\\d){1,2}\\z", text, G_REGEX_RAW, 0))
        return SPF_FAIL(SPF_ERR_ARGUMENT, "\"%s\" is not a time such as 08:30", text);
    sscanf(text, "%2d:%2d:%2d", &hour, &minute, &second);
    *out = hour * SPF_HOUR + minute * 60 + second;
    return SPF_OK;
}

static spf_status set_times(spf_visit *visit, const spf_calendar *calendar, const char *first,
                            const char *last)
{
    int in, out;
    SPF_TRY(read_clock(&in, first));
    SPF_TRY(read_clock(&out, last));
    in += in < calendar->day_start ? SPF_DAY : 0;
    while (out < in)
        out += SPF_DAY;
    visit->kind = SPF_VISIT_CORRECTED;
    visit->first = 1000 * spf_calendar_instant(calendar, visit->day, in);
    visit->last = 1000 * spf_calendar_instant(calendar, visit->day, out);
    return SPF_OK;
}

spf_status spf_attendance_correct(spf_gallery *gallery, int64_t person, const char *day,
                                  const char *first, const char *last, const char *note)
{
    if (!first != !last)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a correction needs both times, or for an absence none");
    spf_visit visit = {
        .person = person, .kind = SPF_VISIT_ABSENT, .made = g_get_real_time() / 1000};
    spf_site site;
    g_auto(spf_calendar) calendar = {0};
    SPF_TRY(spf_day_parse(&visit.day, day));
    if (note && note[0] && spf_name_normalise(visit.note, note) != SPF_OK)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a note is one line of under %d bytes", SPF_NAME_SIZE);
    SPF_TRY(spf_gallery_site(&site, gallery));
    SPF_TRY(spf_calendar_init(&calendar, &site));
    visit.first = visit.last = 1000 * spf_calendar_start(&calendar, visit.day);
    SPF_TRY(first ? set_times(&visit, &calendar, first, last) : SPF_OK);
    if (site.keep_days && (visit.made - visit.last) / 1000 >= (int64_t)site.keep_days * SPF_DAY)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s is past the %d days for which visits are kept", day,
                        site.keep_days);
    return spf_gallery_record_visit(gallery, &visit);
}
