/* The commands, in the order in which help lists them. */
#include "common/command.h"

extern const cli_command cli_methods;

/* clang-format off */
const cli_command *const cli_commands[] = {
    &cli_methods,
    NULL,
};
/* clang-format on */
