#include "http/daemon.h"

#include "http/deadline.h"
#include "http/guard.h"
#include "metrics.h"
#include "serve.h"

enum {
    MAX_CONNECTIONS = 512,
    MAX_CONNECTIONS_EACH = 128, /* for one address, unless that is a proxy's */
    SMALL_BODY = 64000,
    IDLE_SECONDS = 30,
    ANSWER_SECONDS = 120 /* for the client to read an answer */
};

static struct MHD_Daemon *running;
static const http_route *all_routes;
static char *certificate, *private_key;

/* A request on its way. If it is refused early, its body is still read and dropped: a client that
 * is cut off while it sends does not see why. */
typedef struct exchange {
    http_request request;
    const http_route *route;
    size_t room; /* for the rest of the body */
    gint64 started;
} exchange;

static bool path_fits(const char *pattern, char **parts)
{
    for (; *parts && pattern[0] == '/'; parts++) {
        size_t length = strcspn(++pattern, "/");
        bool same = strlen(*parts) == length && memcmp(*parts, pattern, length) == 0;
        if (pattern[0] == '{' ? !(*parts)[0] : !same)
            return false;
        pattern += length;
    }
    return !*parts && !pattern[0];
}

static spf_status find_route(exchange *x, const char *method, char **parts)
{
    bool path_exists = false;
    for (const http_route *route = all_routes; route->path && !x->route; route++) {
        if (!path_fits(route->path, parts))
            continue;
        path_exists = true;
        if (g_str_equal(route->method, g_str_equal(method, "HEAD") ? "GET" : method))
            x->route = route;
    }
    if (x->route)
        return SPF_OK;
    return path_exists ? HTTP_REFUSE(&x->request, 405, CODE_OTHER, "this path has no such method")
                       : HTTP_REFUSE(&x->request, 404, CODE_OTHER, "there is no such path");
}

static spf_status read_variables(const char **secret, exchange *x, char **parts)
{
    g_auto(GStrv) pattern = g_strsplit(x->route->path + 1, "/", 0);
    for (size_t i = 0; pattern[i]; i++)
        if (g_str_equal(pattern[i], "{key}"))
            *secret = parts[i];
        else if (pattern[i][0] == '{')
            CLI_TRY(http_unescape(&x->request.argument, &x->request, parts[i]));
    return SPF_OK;
}

/* A slash at the end is ignored, except in DELETE: there an empty name must not mean everybody. */
static char **split_path(const char *method, const char *path)
{
    char **parts = g_strsplit(path + (path[0] == '/'), "/", 16);
    guint count = g_strv_length(parts);
    if (count == 0) { /* the front page */
        g_strfreev(parts);
        return g_strdupv((char *[]){"index.html", NULL});
    }
    if (count > 1 && !parts[count - 1][0] && !g_str_equal(method, "DELETE"))
        g_clear_pointer(&parts[count - 1], g_free);
    return parts;
}

static spf_status admit(exchange *x, const char *method, const char *path)
{
    g_auto(GStrv) parts = split_path(method, path);
    const char *secret = http_header(&x->request, "x-api-key");
    CLI_TRY(find_route(x, method, parts));
    CLI_TRY(read_variables(&secret, x, parts));
    if (x->route->access == ACCESS_ANYBODY)
        return SPF_OK;
    CLI_TRY(guard_check_origin(&x->request));
    if (x->route->access == ACCESS_CODE)
        return guard_use_code(&x->request, secret);
    return guard_check_key(&x->request, secret, (spf_role)x->route->access);
}

static void note_outcome(exchange *x, spf_status status)
{
    if (status != SPF_OK && !x->request.response)
        http_reply_failure(&x->request, status);
}

static enum MHD_Result send_answer(exchange *x)
{
    http_request *request = &x->request;
    metrics_count_request(request->status, g_get_monotonic_time() - x->started);
    const char *type = MHD_get_response_header(request->response, MHD_HTTP_HEADER_CONTENT_TYPE);
    deadline_set(request->connection, g_str_equal(type, "text/event-stream") ? 0 : ANSWER_SECONDS);
    return MHD_queue_response(request->connection, request->status, request->response);
}

static enum MHD_Result take_headers(exchange *x, const char *method, const char *path)
{
    deadline_set(x->request.connection, 0); /* waiting for the gallery is not the client's delay */
    note_outcome(x, admit(x, method, path));
    deadline_set(x->request.connection, DEADLINE_SECONDS);
    x->room = x->route && x->route->megabytes ? x->route->megabytes * 1000000 : SMALL_BODY;
    const char *length = http_header(&x->request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!length || g_ascii_strtoull(length, NULL, 10) <= x->room)
        return MHD_YES;
    if (!x->request.response)
        note_outcome(x, CLI_FAIL(SPF_ERR_LIMIT, "the upload is larger than %zu bytes", x->room));
    return send_answer(x);
}

static enum MHD_Result take_body(exchange *x, const char *bytes, size_t *size)
{
    if (*size > x->room)
        return MHD_NO; /* its length was not declared, and no answer can be sent at this point */
    x->room -= *size;
    if (!x->request.response) {
        deadline_extend(x->request.connection, *size);
        note_outcome(x, http_request_append(&x->request, bytes, *size));
    }
    *size = 0;
    return MHD_YES;
}

static enum MHD_Result take_end(exchange *x)
{
    deadline_set(x->request.connection, 0);
    if (!x->request.response)
        note_outcome(x, http_request_end(&x->request));
    if (!x->request.response)
        note_outcome(x, x->route->handle(&x->request));
    return x->request.response ? send_answer(x) : MHD_NO;
}

/* Called for the headers, for each piece of the body, and for the end. */
static enum MHD_Result on_request(void *gallery, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *bytes, size_t *size, void **context)
{
    (void)version;
    if (*context)
        return *size ? take_body(*context, bytes, size) : take_end(*context);
    exchange *x = *context = g_new0(exchange, 1);
    x->started = g_get_monotonic_time();
    http_request_init(&x->request, connection, gallery);
    return take_headers(x, method, path);
}

static void on_completion(void *unused, struct MHD_Connection *connection, void **context,
                          enum MHD_RequestTerminationCode why)
{
    (void)unused, (void)why;
    deadline_set(connection, DEADLINE_SECONDS);
    if (*context)
        http_request_clear(&((exchange *)*context)->request);
    g_clear_pointer(context, g_free);
}

/* A path is split before it is unescaped, so that a name may contain a slash. */
static size_t keep_escaped(void *unused, struct MHD_Connection *connection, char *text)
{
    (void)unused, (void)connection;
    return strlen(text);
}

spf_status http_load_certificate(void)
{
    const cli_serve_settings *given = &cli_serve_given;
    if (!given->certificate != !given->private_key)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--tls-cert and --tls-key need each other");
    g_autoptr(GError) error = NULL;
    if (given->certificate && g_file_get_contents(given->certificate, &certificate, NULL, &error))
        g_file_get_contents(given->private_key, &private_key, NULL, &error);
    return error ? CLI_FAIL(SPF_ERR_IO, "%s", error->message) : SPF_OK;
}

spf_status http_start(int socket, const http_route *routes, spf_gallery *gallery)
{
    all_routes = routes;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL},
        {MHD_OPTION_PER_IP_CONNECTION_LIMIT,
         cli_serve_given.behind_proxy ? 0 : MAX_CONNECTIONS_EACH, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)deadline_on_connection, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_completion, NULL},
        {MHD_OPTION_UNESCAPE_CALLBACK, (intptr_t)keep_escaped, NULL},
        {certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, private_key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL},
    };
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC |
                     (certificate ? MHD_USE_TLS : 0);
    running = MHD_start_daemon(flags, 0, NULL, NULL, on_request, gallery, MHD_OPTION_ARRAY, options,
                               MHD_OPTION_END);
    if (!running && certificate)
        return CLI_FAIL(SPF_ERR_FORMAT, "%s and %s are not a PEM certificate and its key",
                        cli_serve_given.certificate, cli_serve_given.private_key);
    return running ? SPF_OK : CLI_FAIL(SPF_ERR_IO, "the HTTP server cannot start");
}

void http_stop(void)
{
    g_clear_pointer(&running, MHD_stop_daemon);
}
