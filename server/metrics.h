/* Counts for Prometheus, since this server started. Any thread may call these. */
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include "common/base.h"

typedef enum metrics_outcome {
    METRICS_MATCH,
    METRICS_UNKNOWN,
    METRICS_SPOOF,
    METRICS_OUTCOMES
} metrics_outcome;

void metrics_count_request(unsigned http_status, gint64 microseconds);
void metrics_count_arrival(metrics_outcome outcome);
void metrics_count_lost_webhook(void);

/* Appends them in Prometheus's text format. */
void metrics_print(GString *out);
void metrics_print_value(GString *out, const char *name, const char *type, const char *help,
                         size_t value);

#endif
