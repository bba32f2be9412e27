/* Help on the terminal. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "common/command.h"

/* What holds for all commands, one line for each paragraph. */
extern const char cli_overview[];

void cli_help_program(FILE *stream);
void cli_help_command(const cli_command *command);

/* "--name VALUE", for g_free(). */
char *cli_option_label(const cli_option *option);

#endif
