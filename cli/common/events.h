/* A tracker's event as a row: what watch prints and serve sends. */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "common/rows.h"

extern const cli_column cli_event_columns[];

/* `time` is the event's moment as text, or NULL. */
json_t *cli_event_row(const spf_event *event, const char *time);

/* true, false, or null for unchecked. */
json_t *cli_json_live(spf_liveness live);

#endif
