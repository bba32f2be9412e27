/* The commands, in the order in which help lists them. */
#include "common/command.h"

extern const cli_command cli_compare;
extern const cli_command cli_detect;
extern const cli_command cli_eval;
extern const cli_command cli_methods;

/* clang-format off */
const cli_command *const cli_commands[] = {
    &cli_compare,
    &cli_detect,
    &cli_eval,
    &cli_methods,
    NULL,
};
/* clang-format on */
