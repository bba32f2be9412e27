#include "common/events.h"

#include <math.h>

/* Rows are printed one at a time, so the widths are set beforehand. */
const cli_column cli_event_columns[] = {
    {.key = "time"},
    {"event", .width = sizeof "arrive" - 1},
    {"name", .width = 16},
    {"status", .width = sizeof "unknown" - 1},
    {.key = "visit"},
    {"frame", .width = 7},
    {"seconds", .style = CLI_NOT_IN_TABLE},
    {.key = "duration"},
    {"score", .width = 6},
    {"stranger_rate", .style = CLI_NOT_IN_TABLE},
    {"box", .style = CLI_BOX},
    {"id", .style = CLI_NOT_IN_TABLE},
    {"person", .style = CLI_NOT_IN_TABLE},
    {"live", .style = CLI_NOT_IN_TABLE},
    {"advice", .style = CLI_NOT_IN_TABLE},
    {0},
};

json_t *cli_json_live(spf_liveness live)
{
    return live == SPF_LIVE_UNCHECKED ? json_null() : json_boolean(live == SPF_LIVE_YES);
}

static json_t *json_seconds(double seconds)
{
    return cli_json_number(round(seconds * 1000) / 1000);
}

json_t *cli_event_row(const spf_event *event, const char *time)
{
    bool named = event->verdict != SPF_UNKNOWN, leaves = event->kind == SPF_LEAVE;
    const char *advice = event->advice == SPF_ADVICE_NONE ? NULL : spf_advice_name(event->advice);
    return CLI_ROW(
        {"time", cli_json_text(time)}, {"event", json_string(leaves ? "leave" : "arrive")},
        {"name", cli_json_text(named ? event->person.name : NULL)},
        {"status", json_string(spf_event_status(event))}, {"visit", json_integer(event->visit)},
        {"frame", json_integer(event->moment.frame)},
        {"seconds", json_seconds(event->moment.seconds)},
        {"duration", json_seconds(leaves ? event->duration : NAN)},
        {"score", cli_json_score(named ? event->person.score : NAN)},
        {"stranger_rate", cli_json_score(event->stranger_rate)}, {"box", cli_json_box(event->box)},
        {"id", cli_json_id(event->person.id)},
        {"person", named ? json_integer(event->person.person) : json_null()},
        {"live", cli_json_live(event->live)}, {"advice", cli_json_text(advice)});
}
