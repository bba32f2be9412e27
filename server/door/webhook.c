/* Redirects are not followed, so nothing but the named address is ever contacted. That may hold a
 * token, so no message shows it. */
#include "door/webhook.h"

#include <curl/curl.h>
#include <stdatomic.h>

#include "common/console.h"
#include "door/events.h"
#include "metrics.h"

enum { ATTEMPTS = 3, TIMEOUT_SECONDS = 5 };

static GThread *thread;
static CURL *curl;
static atomic_bool stopping;

spf_status webhook_check(const char *url)
{
    const char *scheme = url ? g_uri_peek_scheme(url) : "http";
    if (g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "https") != 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--webhook takes an http:// or https:// address");
    return SPF_OK;
}

static size_t drop_answer(char *bytes, size_t size, size_t count, void *unused)
{
    (void)bytes, (void)unused;
    return size * count;
}

static struct curl_slist *headers_for(const char *event)
{
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    const char *secret = g_getenv("SPECTROFACE_WEBHOOK_SECRET");
    if (!secret)
        return headers;
    g_autofree char *digest = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret,
                                                        strlen(secret), event, -1);
    g_autofree char *signature = g_strconcat("X-Spectroface-Signature: sha256=", digest, NULL);
    return curl_slist_append(headers, signature);
}

static spf_status post(const char *event)
{
    struct curl_slist *headers = headers_for(event);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, event);
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    if (code != CURLE_OK)
        return CLI_FAIL(SPF_ERR_IO, "%s", curl_easy_strerror(code));
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status / 100 == 2 ? SPF_OK : CLI_FAIL(SPF_ERR_IO, "it answered %ld", status);
}

static bool deliver(const char *event)
{
    for (unsigned attempt = 1; post(event) != SPF_OK; attempt++) {
        if (attempt == ATTEMPTS || stopping) {
            cli_warn("the webhook missed an event: %s", spf_last_error());
            metrics_count_lost_webhook();
            return false;
        }
        g_usleep((gulong)attempt * G_USEC_PER_SEC);
    }
    return true;
}

static void *run(void *listener)
{
    for (bool going = true; going;) {
        g_autofree char *event = events_next(listener);
        going = (event && deliver(event)) || !stopping;
        for (size_t missed = events_missed(listener); missed > 0; missed--)
            metrics_count_lost_webhook();
    }
    events_leave(listener);
    return NULL;
}

void webhook_start(const char *url)
{
    if (!url)
        return;
    curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TIMEOUT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, drop_answer);
    thread = g_thread_new("webhook", run, events_listen());
}

void webhook_stop(void)
{
    stopping = true;
    g_clear_pointer(&thread, g_thread_join);
    g_clear_pointer(&curl, curl_easy_cleanup);
}
