/* spectroface attendance: reports hours, corrects a day, and sets how the site counts. */
#include "common/attendance.h"
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/person.h"

#define NOT_GIVEN SIZE_MAX

static spf_attendance_options range;
static int by_month;
static const char *corrected_day, *first, *last, *note, *zone;
static bool absent, show_settings;
static size_t day_start = NOT_GIVEN, night_shift = NOT_GIVEN, keep_days = NOT_GIVEN;

static const cli_column site_columns[] = {
    {.key = "zone"}, {.key = "day_start"}, {.key = "night_shift"}, {.key = "keep_days"}, {0}};

static bool changes_settings(void)
{
    return zone || day_start != NOT_GIVEN || night_shift != NOT_GIVEN || keep_days != NOT_GIVEN;
}

static spf_status configure(spf_gallery *gallery)
{
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, gallery));
    if (zone)
        g_strlcpy(site.zone, zone, sizeof site.zone);
    site.day_start = day_start == NOT_GIVEN ? site.day_start : (int)day_start;
    site.night_shift = night_shift == NOT_GIVEN ? site.night_shift : (int)night_shift;
    site.keep_days = keep_days == NOT_GIVEN ? site.keep_days : (int)keep_days;
    CLI_TRY(changes_settings() ? spf_attendance_configure(gallery, &site) : SPF_OK);
    cli_records_print(site_columns, cli_site_row(&site));
    return SPF_OK;
}

static bool print_line(void *user, const spf_attendance *line)
{
    cli_rows **rows = user;
    if (!*rows)
        *rows = cli_rows_open(cli_attendance_columns(range.by_month));
    cli_rows_add(*rows, cli_attendance_row(line, range.by_month));
    return cli_may_continue() == SPF_OK;
}

static spf_status report(spf_gallery *gallery)
{
    g_autoptr(cli_rows) rows = NULL; /* opened late, so that a failure prints no heading */
    spf_status status = spf_attendance_report(gallery, &range, print_line, &rows);
    CLI_TRY(status == SPF_ERR_CANCELLED ? cli_may_continue() : status);
    if (!rows) {
        rows = cli_rows_open(cli_attendance_columns(range.by_month));
        cli_remark("There is nothing to report. \"serve\" and \"watch --door\" record visits.");
    }
    return SPF_OK;
}

static spf_status check_options(bool has_person)
{
    bool reports = range.from || range.to || by_month;
    if ((changes_settings() || show_settings) && (reports || has_person || corrected_day))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "the site's settings take a command of their own");
    if (!corrected_day && (first || last || absent || note))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "a correction needs --correct DAY");
    if (corrected_day && (reports || !has_person || absent == (first || last)))
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "--correct needs just a person, and --first with --last or else --absent");
    return SPF_OK;
}

static spf_status run(char **operands)
{
    const char *name = operands[1];
    bool has_person = name || cli_person_option_count();
    CLI_TRY(check_options(has_person));
    g_autoptr(spf_gallery) gallery = NULL;
    bool writes = changes_settings() || corrected_day;
    CLI_TRY(cli_gallery_open(&gallery, NULL, operands[0], writes ? SPF_OPEN_WRITE : SPF_OPEN_READ));
    if (changes_settings() || show_settings)
        return configure(gallery);
    spf_person person = {0};
    CLI_TRY(has_person ? cli_person_find(&person, gallery, name) : SPF_OK);
    range.person = person.person;
    range.by_month = by_month;
    if (corrected_day) {
        CLI_TRY(spf_attendance_correct(gallery, person.person, corrected_day, first, last, note));
        range.from = range.to = corrected_day;
    }
    return report(gallery);
}

static const cli_option options[] = {
    {"from", "DAY", "The first day, such as 2025-03-01", CLI_TEXT, .target = &range.from},
    {"to", "DAY", "The last day", CLI_TEXT, .target = &range.to},
    {"by", "day|month", "What one line covers (default: day)", CLI_CHOICE, .target = &by_month},
    CLI_OPTIONS_PERSON,
    {"correct", "DAY", "Replace the person's times on that day", CLI_TEXT,
     .target = &corrected_day},
    {"first", "TIME", "When they came, such as 08:30", CLI_TEXT, .target = &first},
    {"last", "TIME", "When they left; an earlier time is on the next day", CLI_TEXT,
     .target = &last},
    {"absent", NULL, "They did not work that day", CLI_FLAG, .target = &absent},
    {"note", "TEXT", "Why the day is corrected", CLI_TEXT, .target = &note},
    {"settings", NULL, "Show the site's settings", CLI_FLAG, .target = &show_settings},
    {"set-zone", "ZONE", "Set the time zone, such as Europe/Paris (default: this machine's)",
     CLI_TEXT, .target = &zone},
    {"set-day-start", "HOUR", "Set when a working day starts (default: 0)", CLI_COUNT, &day_start,
     0, 23},
    {"set-night-shift", "HOURS", "Set the longest night shift; 0 for none (default: 13)", CLI_COUNT,
     &night_shift, 0, 23},
    {"set-keep-days", "DAYS", "Erase older visits, now and later (default: 0, for never)",
     CLI_COUNT, &keep_days, 0, 36500},
    {0},
};

const cli_command cli_attendance = {
    .name = "attendance",
    .usage = "GALLERY [NAME] [--from DAY] [--to DAY] [--by day|month]\n"
             "GALLERY NAME --correct DAY --first TIME --last TIME\n"
             "GALLERY --settings",
    .summary = "Report first in, last out, hours and absences",
    .details = "Prints a line for each day and person, from the visits that serve and watch --door "
               "recorded. Days on which nobody came are left out, unless both --from and --to are "
               "given. A night shift counts to the day on which it began.\n"
               "A correction is kept beside the visits that it replaces.",
    .examples =
        "spectroface attendance people.db --from 2025-03-01 --by month --format csv\n"
        "spectroface attendance people.db Ann --correct 2025-03-31 --first 8:30 --last 17:00\n"
        "spectroface attendance people.db --set-zone Europe/Paris --set-keep-days 400",
    .options = options,
    .least = 1,
    .most = 2,
    .run = run,
};
