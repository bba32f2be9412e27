/* Keys travel in a header and never in a cookie, and no answer has CORS headers, so another site's
 * page can neither act nor read. The checks of the origin keep it from even trying keys. */
#include "http/guard.h"

#include <netdb.h>

#include "common/console.h"
#include "http/limit.h"
#include "serve.h"

static rate_limit wrong_keys = {.most = 10};

static GMutex lock;
static GHashTable *accepted; /* the hashes of the keys that have passed */
static uint8_t code_hash[SPF_KEY_HASH_SIZE];
static gint64 code_expires, next_log;

/* Another site can point a name of its own at this machine. It cannot get a certificate for that,
 * nor make a proxy answer to it, so only plain HTTP needs this. */
static bool is_own_host(const char *authority)
{
    if (!authority || cli_serve_given.certificate || cli_serve_given.behind_proxy)
        return true;
    g_autofree char *uri = g_strconcat("http://", authority, NULL), *host = NULL;
    return g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL) &&
           (g_hostname_is_ip_address(host) || g_ascii_strcasecmp(host, "localhost") == 0);
}

static bool is_same_origin(const http_request *request)
{
    const char *site = http_header(request, "Sec-Fetch-Site");
    if (site)
        return g_str_equal(site, "same-origin") || g_str_equal(site, "none");
    const char *origin = http_header(request, "Origin");
    const char *authority = origin ? strstr(origin, "://") : NULL;
    return !origin || (authority && g_strcmp0(authority + 3, http_header(request, "Host")) == 0);
}

spf_status guard_check_origin(http_request *request)
{
    if (!is_own_host(http_header(request, "Host")))
        return HTTP_REFUSE(request, 403, CODE_OTHER,
                           "use localhost or the server's IP address; other names need TLS or "
                           "--behind-proxy");
    if (!is_same_origin(request))
        return HTTP_REFUSE(request, 403, CODE_OTHER, "another site's page may not use this server");
    return SPF_OK;
}

/* A proxy appends the address that it saw. Earlier ones are the client's own claim. */
static void find_client(char out[NI_MAXHOST], const http_request *request)
{
    const char *forwarded = http_header(request, "X-Forwarded-For");
    if (cli_serve_given.behind_proxy && forwarded) {
        const char *comma = strrchr(forwarded, ',');
        g_strlcpy(out, comma ? comma + 1 : forwarded, NI_MAXHOST);
        g_strstrip(out);
        return;
    }
    const struct sockaddr *address =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    socklen_t size =
        address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    if (getnameinfo(address, size, out, NI_MAXHOST, NULL, 0, NI_NUMERICHOST) != 0)
        out[0] = '\0';
}

/* Whether the key has passed before. With `passes`, it has from now on. */
static bool remember(const uint8_t hash[SPF_KEY_HASH_SIZE], bool passes)
{
    g_autoptr(GBytes) bytes = g_bytes_new(hash, SPF_KEY_HASH_SIZE);
    g_mutex_lock(&lock);
    if (!accepted)
        accepted = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    bool known = g_hash_table_contains(accepted, bytes);
    if (passes && !known)
        g_hash_table_add(accepted, g_steal_pointer(&bytes));
    g_mutex_unlock(&lock);
    return known;
}

/* A client that is limited can still use keys that have passed before. So one misconfigured program
 * does not shut out the kiosk that shares its address. */
static spf_status find_key(http_request *request, const uint8_t hash[SPF_KEY_HASH_SIZE])
{
    char client[NI_MAXHOST];
    find_client(client, request);
    if (rate_limit_reached(&wrong_keys, client) && !remember(hash, false))
        return HTTP_REFUSE(request, 429, CODE_OTHER, "too many wrong keys; wait a minute");
    if (cli_key_find(&request->key, request->gallery, hash) != SPF_OK)
        return guard_hide_failure();
    if (request->key.number) {
        remember(hash, true);
        return SPF_OK;
    }
    if (!remember(hash, false)) /* a kiosk that was revoked keeps asking, but is not guessing */
        rate_limit_count(&wrong_keys, client);
    return HTTP_REFUSE(request, 401, CODE_OTHER, "the key is wrong or has been revoked");
}

spf_status guard_check_key(http_request *request, const char *secret, spf_role role)
{
    if (!secret || !secret[0])
        return HTTP_REFUSE(request, 401, CODE_OTHER, "this needs a key, in the header x-api-key");
    uint8_t hash[SPF_KEY_HASH_SIZE];
    cli_secret_hash(hash, secret);
    CLI_TRY(find_key(request, hash));
    if (request->key.role > role)
        return HTTP_REFUSE(request, 403, CODE_OTHER, "this needs a key with the role %s, not %s",
                           cli_role_name(role), cli_role_name(request->key.role));
    return SPF_OK;
}

spf_status guard_create_code(char out[CLI_SECRET_SIZE])
{
    CLI_TRY(cli_secret_create(out));
    cli_secret_hash(code_hash, out);
    code_expires = g_get_monotonic_time() + G_TIME_SPAN_HOUR;
    return SPF_OK;
}

spf_status guard_use_code(http_request *request, const char *secret)
{
    uint8_t hash[SPF_KEY_HASH_SIZE];
    cli_secret_hash(hash, secret ? secret : "");
    g_mutex_lock(&lock);
    bool valid = memcmp(hash, code_hash, sizeof hash) == 0 && g_get_monotonic_time() < code_expires;
    if (valid)
        code_expires = 0;
    g_mutex_unlock(&lock);
    return valid ? SPF_OK : guard_check_key(request, secret, SPF_ROLE_ADMIN);
}

spf_status guard_hide_failure(void)
{
    g_mutex_lock(&lock);
    if (g_get_monotonic_time() >= next_log) {
        cli_warn("%s", spf_last_error());
        next_log = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
    }
    g_mutex_unlock(&lock);
    return CLI_FAIL(SPF_ERR_IO, "the gallery cannot be read; the server's log says why");
}
