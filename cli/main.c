/* The program: finds the command, reads its options and runs it. */
#include <jansson.h>
#include <sys/stat.h>

#include "common/console.h"
#include "common/help.h"
#include "common/process.h"

static const cli_command *find_command(const char *name)
{
    const cli_command *const *command = cli_commands;
    while (*command && !g_str_equal((*command)->name, name))
        command++;
    return *command;
}

static int refuse_command(const char *name)
{
    if (name[0] == '-') {
        cli_error("the command comes first, and options such as %s after it", name);
        return CLI_EXIT_FAILED;
    }
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (g_ascii_strncasecmp((*command)->name, name, 3) == 0) {
            cli_error("there is no command \"%s\"; did you mean %s?", name, (*command)->name);
            return CLI_EXIT_FAILED;
        }
    cli_error("there is no command \"%s\"; \"spectroface --help\" lists them", name);
    return CLI_EXIT_FAILED;
}

static int run_command(const cli_command *command, int argc, char **argv)
{
    char **operands;
    if (cli_parse(&operands, command, argc, argv) != SPF_OK) {
        cli_error("%s", spf_last_error());
        cli_remark("Try \"spectroface %s --help\".", command->name);
        return CLI_EXIT_FAILED;
    }
    if (cli_given.help) {
        cli_help_command(command);
        /* Somebody who gives "--help" as their name must not open a door. */
        return cli_finish(SPF_OK, command->asks && operands[0]);
    }
    umask(S_IRWXG | S_IRWXO); /* the files that commands write hold faces and names */
    cli_catch_signals();
    return cli_finish(command->run(operands), command->asks);
}

static bool asks_for_help(const char *word)
{
    return g_str_equal(word, "--help") || g_str_equal(word, "-h") || g_str_equal(word, "help");
}

int main(int argc, char **argv)
{
    cli_prepare_heap();
    json_set_alloc_funcs(g_malloc, g_free); /* so that building a row cannot fail */
    cli_given.arguments = g_strdupv(argv);  /* parsing reorders argv */
    if (argc < 2) {
        cli_help_program(stderr);
        return CLI_EXIT_FAILED;
    }
    if (g_str_equal(argv[1], "--version")) {
        printf("spectroface %s (%s)\n", spf_version(), spf_isa_name(spf_isa_resolve(SPF_ISA_BEST)));
        return cli_finish(SPF_OK, false);
    }
    bool help = asks_for_help(argv[1]);
    if (help && argc == 2) {
        cli_help_program(stdout);
        return cli_finish(SPF_OK, false);
    }
    const char *name = argv[help ? 2 : 1];
    const cli_command *command = find_command(name);
    if (!command)
        return refuse_command(name);
    if (!help)
        cli_exit(run_command(command, argc - 1, argv + 1));
    cli_help_command(command);
    return cli_finish(SPF_OK, false);
}
