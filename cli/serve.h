/* The options of `serve`, which the program spectroface-server reads again. */
#ifndef CLI_SERVE_H
#define CLI_SERVE_H

#include "common/command.h"

typedef struct cli_serve_settings {
    const char *listen;
    char **cameras;
    const char *certificate, *private_key;
    bool behind_proxy;
    const char *webhook;
} cli_serve_settings;

extern cli_serve_settings cli_serve_given;
extern const cli_command cli_serve;

#endif
