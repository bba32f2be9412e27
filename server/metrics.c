#include "metrics.h"

static const double bucket_ends[] = {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10}; /* seconds */

static GMutex lock;
static struct {
    size_t by_status[600], buckets[G_N_ELEMENTS(bucket_ends)], requests;
    double seconds;
    size_t arrivals[METRICS_OUTCOMES], lost_webhooks;
} counts;

static void increment(size_t *count)
{
    g_mutex_lock(&lock);
    ++*count;
    g_mutex_unlock(&lock);
}

void metrics_count_request(unsigned http_status, gint64 microseconds)
{
    double seconds = (double)microseconds / G_USEC_PER_SEC;
    g_mutex_lock(&lock);
    counts.by_status[http_status]++;
    counts.requests++;
    counts.seconds += seconds;
    for (size_t i = 0; i < G_N_ELEMENTS(bucket_ends); i++)
        counts.buckets[i] += seconds <= bucket_ends[i];
    g_mutex_unlock(&lock);
}

void metrics_count_arrival(metrics_outcome outcome)
{
    increment(&counts.arrivals[outcome]);
}

void metrics_count_lost_webhook(void)
{
    increment(&counts.lost_webhooks);
}

static void print_heading(GString *out, const char *name, const char *type, const char *help)
{
    g_string_append_printf(out, "# HELP spectroface_%s %s\n# TYPE spectroface_%s %s\n", name, help,
                           name, type);
}

void metrics_print_value(GString *out, const char *name, const char *type, const char *help,
                         size_t value)
{
    print_heading(out, name, type, help);
    g_string_append_printf(out, "spectroface_%s %zu\n", name, value);
}

static void print_requests(GString *out)
{
    print_heading(out, "requests_total", "counter", "Requests by HTTP status.");
    for (size_t status = 0; status < G_N_ELEMENTS(counts.by_status); status++)
        if (counts.by_status[status])
            g_string_append_printf(out, "spectroface_requests_total{status=\"%zu\"} %zu\n", status,
                                   counts.by_status[status]);
    print_heading(out, "request_seconds", "histogram", "From the headers to the answer.");
    for (size_t i = 0; i < G_N_ELEMENTS(bucket_ends); i++)
        g_string_append_printf(out, "spectroface_request_seconds_bucket{le=\"%g\"} %zu\n",
                               bucket_ends[i], counts.buckets[i]);
    g_string_append_printf(out,
                           "spectroface_request_seconds_bucket{le=\"+Inf\"} %zu\n"
                           "spectroface_request_seconds_sum %.6f\n"
                           "spectroface_request_seconds_count %zu\n",
                           counts.requests, counts.seconds, counts.requests);
}

void metrics_print(GString *out)
{
    static const char *const outcomes[METRICS_OUTCOMES] = {"match", "unknown", "spoof"};
    g_mutex_lock(&lock);
    print_requests(out);
    print_heading(out, "arrivals_total", "counter", "Arrivals at all doors.");
    for (size_t i = 0; i < METRICS_OUTCOMES; i++)
        g_string_append_printf(out, "spectroface_arrivals_total{status=\"%s\"} %zu\n", outcomes[i],
                               counts.arrivals[i]);
    metrics_print_value(out, "webhooks_lost_total", "counter", "Events that were not delivered.",
                        counts.lost_webhooks);
    g_mutex_unlock(&lock);
}
