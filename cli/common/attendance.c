#include "common/attendance.h"

#include <math.h>

static const cli_column day_columns[] = {
    {.key = "day"},
    {.key = "id"},
    {.key = "name"},
    {.key = "first"},
    {.key = "last"},
    {"seconds", .style = CLI_NOT_IN_TABLE},
    {.key = "hours"},
    {.key = "visits"},
    {.key = "corrected"},
    {"note", .style = CLI_NOT_IN_TABLE},
    {"seen_first", .style = CLI_NOT_IN_TABLE},
    {"seen_last", .style = CLI_NOT_IN_TABLE},
    {0},
};

static const cli_column month_columns[] = {
    {.key = "month"},
    {.key = "id"},
    {.key = "name"},
    {"first", .style = CLI_NOT_IN_TABLE},
    {"last", .style = CLI_NOT_IN_TABLE},
    {"seconds", .style = CLI_NOT_IN_TABLE},
    {.key = "hours"},
    {.key = "present"},
    {.key = "absent"},
    {.key = "corrected"},
    {.key = "seen_once"},
    {0},
};

const cli_column *cli_attendance_columns(bool by_month)
{
    return by_month ? month_columns : day_columns;
}

static json_t *day_fields(const spf_attendance *line)
{
    return CLI_ROW({"corrected", json_boolean(line->corrected)},
                   {"note", cli_json_text(line->note)},
                   {"seen_first", cli_json_text(line->seen_first)},
                   {"seen_last", cli_json_text(line->seen_last)});
}

static json_t *month_fields(const spf_attendance *line)
{
    return CLI_ROW({"present", json_integer(line->present)}, {"absent", json_integer(line->absent)},
                   {"corrected", json_integer(line->corrected)},
                   {"seen_once", json_integer(line->seen_once)});
}

json_t *cli_attendance_row(const spf_attendance *line, bool by_month)
{
    double hours = line->first ? round((double)line->seconds / 36) / 100 : NAN;
    json_t *row =
        CLI_ROW({by_month ? "month" : "day", json_string(line->period)},
                {"id", cli_json_id(line->id)}, {"name", cli_json_text(line->name)},
                {"first", cli_json_text(line->first)}, {"last", cli_json_text(line->last)},
                {"seconds", line->first ? json_integer(line->seconds) : json_null()},
                {"hours", cli_json_number(hours)}, {"visits", json_integer(line->visits)},
                {"person", json_integer(line->person)});
    json_object_update_new(row, by_month ? month_fields(line) : day_fields(line));
    return row;
}

json_t *cli_site_row(const spf_site *site)
{
    return CLI_ROW({"zone", cli_json_text(site->zone)},
                   {"day_start", json_integer(site->day_start)},
                   {"night_shift", json_integer(site->night_shift)},
                   {"keep_days", json_integer(site->keep_days)});
}

json_t *cli_json_time(const spf_site *site, int64_t instant)
{
    char time[SPF_TIME_SIZE];
    return cli_json_text(spf_attendance_time(time, site, instant) == SPF_OK ? time : NULL);
}
