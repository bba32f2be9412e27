/* spectroface serve: hands over to spectroface-server. That is a program of its own, so that the
 * other commands do not wait for the HTTP and TLS libraries to load. */
#include "serve.h"

#include <errno.h>
#include <unistd.h>

#define USUAL_ADDRESS "127.0.0.1:8000"

cli_serve_settings cli_serve_given = {.listen = USUAL_ADDRESS};

static spf_status run(char **operands)
{
    (void)operands;
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = self ? g_path_get_dirname(self) : g_strdup("");
    g_autofree char *server = g_build_filename(folder, "spectroface-server", NULL);
    cli_given.arguments[0] = server;
    execvp(server, cli_given.arguments);
    return CLI_FAIL(SPF_ERR_IO, "%s: %s; it is built where libmicrohttpd and libcurl are installed",
                    server, g_strerror(errno));
}

static const cli_option options[] = {
    {"listen", "HOST:PORT", "Where to listen (default: " USUAL_ADDRESS ")", CLI_TEXT,
     .target = &cli_serve_given.listen},
    {"camera", "DOOR=SOURCE", "Watch a webcam, an RTSP address or a pipe; may be repeated",
     CLI_TEXTS, .target = &cli_serve_given.cameras},
    {"tls-cert", "FILE", "Speak HTTPS, with this PEM certificate", CLI_TEXT,
     .target = &cli_serve_given.certificate},
    {"tls-key", "FILE", "The certificate's private key", CLI_TEXT,
     .target = &cli_serve_given.private_key},
    {"behind-proxy", NULL, "A proxy in front provides TLS and sets X-Forwarded-For", CLI_FLAG,
     .target = &cli_serve_given.behind_proxy},
    {"webhook", "URL", "Post each arrival and leave there, as JSON", CLI_TEXT,
     .target = &cli_serve_given.webhook},
    CLI_OPTION_FALSE_MATCH("The share of strangers that may get a name (default: " G_STRINGIFY(
        SPF_IDENTIFY_FALSE_MATCH) ")"),
    CLI_OPTION_METHOD("For a new gallery, or to search with another method than the gallery's"),
    CLI_OPTION_MIN_SIZE,
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    {0},
};

const cli_command cli_serve = {
    .name = "serve",
    .usage = "GALLERY",
    .summary = "Serve the kiosk, the attendance pages and the REST API",
    .details = "Creates the gallery if need be, and prints a link that signs one browser in. The "
               "pages enrol people, set up kiosks and report hours. The API includes CompreFace's; "
               "programs need a key from \"spectroface keys\".\n"
               "An address that other machines can reach needs --tls-cert and --tls-key, or "
               "--behind-proxy.",
    .examples = "spectroface serve people.db\n"
                "spectroface serve people.db --camera Gate=/dev/video0",
    .options = options,
    .least = 1,
    .most = 1,
    .run = run,
};
