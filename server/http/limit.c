#include "http/limit.h"

enum { MAX_COUNTED = 10000 };

typedef struct failures {
    unsigned count;
    gint64 forgotten_at;
} failures;

static gboolean is_forgotten(void *who, void *entry, void *unused)
{
    (void)who, (void)unused;
    return ((failures *)entry)->forgotten_at <= g_get_monotonic_time();
}

static failures *find(rate_limit *limit, const char *who)
{
    if (!limit->counts)
        limit->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    failures *entry = g_hash_table_lookup(limit->counts, who);
    return entry && !is_forgotten(NULL, entry, NULL) ? entry : NULL;
}

/* A full table keeps its counts. Newcomers then go uncounted until some expire. */
static failures *add(rate_limit *limit, const char *who)
{
    if (g_hash_table_size(limit->counts) >= MAX_COUNTED &&
        !g_hash_table_foreach_remove(limit->counts, is_forgotten, NULL))
        return NULL;
    failures *entry = g_new(failures, 1);
    *entry = (failures){0, g_get_monotonic_time() + G_TIME_SPAN_MINUTE};
    g_hash_table_replace(limit->counts, g_strdup(who), entry);
    return entry;
}

void rate_limit_count(rate_limit *limit, const char *who)
{
    g_mutex_lock(&limit->lock);
    failures *entry = find(limit, who);
    entry = entry ? entry : add(limit, who);
    if (entry)
        entry->count++;
    g_mutex_unlock(&limit->lock);
}

bool rate_limit_reached(rate_limit *limit, const char *who)
{
    g_mutex_lock(&limit->lock);
    const failures *entry = find(limit, who);
    bool reached = entry && entry->count >= limit->most;
    g_mutex_unlock(&limit->lock);
    return reached;
}
