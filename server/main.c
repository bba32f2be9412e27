/* spectroface-server: the program that `spectroface serve` hands over to, with its arguments. */
#include <signal.h>
#include <spectroface/models.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "api/routes.h"
#include "common/console.h"
#include "common/gallery.h"
#include "door/cameras.h"
#include "door/refusals.h"
#include "door/webhook.h"
#include "http/deadline.h"
#include "http/guard.h"
#include "http/listen.h"
#include "serve.h"
#include "workers.h"

enum { TICK = G_USEC_PER_SEC / 10 };

static spf_status open_gallery(spf_gallery **out, const char *path)
{
    spf_gallery_info info;
    spf_gallery_state state;
    CLI_TRY(cli_gallery_open(out, &info, path, SPF_OPEN_CREATE));
    CLI_TRY(spf_gallery_poll(&state, *out));
    if (state.lowest_false_match == 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "%s cannot tell strangers from members; add --method elastic",
                        state.method);
    if (cli_given.false_match > 0 && cli_given.false_match < state.lowest_false_match)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--false-match must be at least %g for %s",
                        state.lowest_false_match, state.method);
    if (info.photos == 0 && !cli_given.method && !spf_network_ready())
        cli_remark("The method is %s, because %s.", state.method, spf_last_error());
    cli_given.cropped = cli_gallery_cropped(&info);
    return SPF_OK;
}

/* What may wait for the gallery runs apart from the deadlines, which must not. */
static void *keep_gallery_tidy(void *gallery)
{
    for (gint64 next_expiry = 0; !cli_interrupted(); g_usleep(TICK)) {
        frames_close_streams(false);
        if (g_get_monotonic_time() >= next_expiry) {
            spf_gallery_expire_visits(gallery); /* after a failure, the next time will do */
            next_expiry = g_get_monotonic_time() + G_TIME_SPAN_HOUR;
        }
    }
    return NULL;
}

static void run_until_interrupted(spf_gallery *gallery)
{
    cameras_start(gallery);
    GThread *tidier = g_thread_new("tidier", keep_gallery_tidy, gallery);
    for (; !cli_interrupted(); g_usleep(TICK)) {
        deadline_enforce();
        refusals_expire();
    }
    g_thread_join(tidier);
}

static void announce(const char *link, const char *code)
{
    if (cli_given.format == CLI_TABLE) {
        printf("Spectroface is running. Open this link, which signs one browser in:\n\n"
               "    %s#code=%s\n\n"
               "Press Ctrl-C to stop.\n",
               link, code);
    } else {
        static const cli_column columns[] = {{.key = "url"}, {.key = "link"}, {0}};
        cli_records_print(columns, CLI_ROW({"url", cli_json_text(link)},
                                           {"link", json_sprintf("%s#code=%s", link, code)}));
    }
    cli_flush_output();
}

static spf_status start(spf_gallery **gallery, const char *path)
{
    const cli_serve_settings *given = &cli_serve_given;
    g_autofree char *link = NULL;
    char code[CLI_SECRET_SIZE];
    int socket;
    CLI_TRY(webhook_check(given->webhook));
    CLI_TRY(http_load_certificate());
    CLI_TRY(listen_open(&socket, &link));
    CLI_TRY(cameras_open(given->cameras));
    CLI_TRY(open_gallery(gallery, path));
    CLI_TRY(guard_create_code(code));
    CLI_TRY(workers_start());
    webhook_start(given->webhook);
    CLI_TRY(http_start(socket, api_routes, *gallery));
    announce(link, code);
    return SPF_OK;
}

static spf_status serve(const char *path)
{
    g_autoptr(spf_gallery) gallery = NULL;
    spf_status status = start(&gallery, path);
    if (status == SPF_OK)
        run_until_interrupted(gallery);
    http_stop();
    workers_stop();
    frames_close_streams(true);
    cameras_close();
    webhook_stop();
    return status;
}

int main(int argc, char **argv)
{
    json_set_alloc_funcs(g_malloc, g_free);
    char **operands;
    if (argc < 2 || !g_str_equal(argv[1], cli_serve.name) ||
        cli_parse(&operands, &cli_serve, argc - 1, argv + 1) != SPF_OK || cli_given.help) {
        cli_error("run \"spectroface serve\" instead of this program");
        return CLI_EXIT_FAILED;
    }
    umask(S_IRWXG | S_IRWXO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* a core file would hold strangers' faces */
    signal(SIGPIPE, SIG_IGN);
    cli_catch_signals();
    return cli_finish(serve(operands[0]), false);
}
