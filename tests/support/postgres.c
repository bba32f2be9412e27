#include "support/postgres.h"

#include <glib.h>
#include <unistd.h>

#define SCRIPT SPF_SOURCE_DIR "/tools/postgres.sh"

static char *folder, *uri;

/* Gives what it printed, for g_free(). */
static char *run(const char *const *words)
{
    char *out = NULL;
    g_autofree char *err = NULL;
    int outcome = -1;
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &outcome,
                 NULL);
    if (outcome != 0)
        test_fail(words[0], err ? err : "cannot be run", __FILE__, __LINE__);
    return g_strchomp(out);
}

const char *test_postgres_uri(void)
{
    if (!uri) {
        g_autofree char *owner = g_strdup_printf("%d", (int)getpid());
        folder = run((const char *[]){SCRIPT, "create", owner, NULL});
        g_autofree char *path = g_build_filename(folder, "uri", NULL);
        uri = test_read_file(path, NULL);
    }
    return uri;
}

int test_postgres_port(void)
{
    return (int)strtol(strrchr(test_postgres_uri(), ':') + 1, NULL, 10);
}

void test_postgres_sql(const char *sql)
{
    g_free(run((const char *[]){"psql", "--no-psqlrc", test_postgres_uri(), "-c", sql, NULL}));
}

const char *test_postgres_blank(void)
{
    test_postgres_sql("DROP SCHEMA IF EXISTS spectroface CASCADE");
    return uri;
}

void test_postgres_control(const char *command)
{
    g_free(run((const char *[]){SCRIPT, command, folder, NULL}));
}
