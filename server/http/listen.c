#include "http/listen.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <unistd.h>

#include "serve.h"

typedef struct addrinfo address_list;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(address_list, freeaddrinfo)

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static spf_status resolve(address_list **out, char **host, const char *text)
{
    g_autofree char *uri = g_strconcat("http://", text, NULL);
    int port;
    if (!g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, host, &port, NULL) || port < 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--listen takes HOST:PORT, not \"%s\"", text);
    g_autofree char *service = g_strdup_printf("%d", port);
    int error = getaddrinfo(*host, service, &(address_list){.ai_socktype = SOCK_STREAM}, out);
    return error ? CLI_FAIL(SPF_ERR_ARGUMENT, "--listen %s: %s", text, gai_strerror(error))
                 : SPF_OK;
}

/* Gives the port too, which the system chooses if 0 was asked for. */
static spf_status bind_to(int *out, int *port, const address_list *address)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {0};
    *out = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (*out >= 0 && setsockopt(*out, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(*out, address->ai_addr, address->ai_addrlen) == 0 && listen(*out, SOMAXCONN) == 0 &&
        getsockname(*out, &bound.any, &(socklen_t){sizeof bound}) == 0) {
        *port = ntohs(address->ai_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
        return SPF_OK;
    }
    spf_error_set("cannot listen on %s: %s; --listen takes another address", cli_serve_given.listen,
                  g_strerror(errno));
    if (*out >= 0)
        close(*out);
    return SPF_ERR_IO;
}

spf_status listen_open(int *socket, char **link)
{
    const cli_serve_settings *given = &cli_serve_given;
    g_autoptr(address_list) address = NULL;
    g_autofree char *host = NULL;
    CLI_TRY(resolve(&address, &host, given->listen));
    if (!is_loopback(address->ai_addr) && !given->certificate && !given->behind_proxy)
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "on %s, faces and keys would cross the network unencrypted; add --tls-cert "
                        "and --tls-key, or --behind-proxy if a proxy provides TLS",
                        given->listen);
    int port;
    CLI_TRY(bind_to(socket, &port, address));
    bool everywhere = g_str_equal(host, "0.0.0.0") || g_str_equal(host, "::");
    *link = g_uri_join(G_URI_FLAGS_NONE, given->certificate ? "https" : "http", NULL,
                       everywhere ? g_get_host_name() : host, port, "/", NULL, NULL);
    return SPF_OK;
}
