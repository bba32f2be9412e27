/* Completion for bash. It needs no helper package; where it offers nothing, bash offers files. */
#include "common/command.h"
#include "manual/manual.h"

static bool takes_path(const cli_option *option)
{
    const char *const paths[] = {"FILE", "FOLDER", "INPUT", "PICTURE", "STREAM", NULL};
    return g_strv_contains(paths, option->value);
}

/* What follows an option that takes a value. */
static void print_values(const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++) {
        if (!option->value)
            continue;
        printf("        --%s) ", option->name);
        if (takes_path(option)) {
            printf("return ;;\n");
            continue;
        }
        g_autofree char *choices = g_strdelimit(g_strdup(option->value), "|", ' ');
        const char *words = g_str_equal(option->value, "SPEC") ? "$methods" : "";
        printf("words=\"%s\" ;;\n", option->type == CLI_CHOICE ? choices : words);
    }
}

static void print_names(const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++)
        printf(" --%s", option->name);
}

static void print_command(const cli_command *command)
{
    printf("    %s)\n        case $previous in\n", command->name);
    print_values(command->options);
    print_values(cli_common_options);
    printf("        *)\n            [[ $word == -* ]] || return\n            words=\"");
    print_names(command->options);
    print_names(cli_common_options);
    printf("\" ;;\n        esac ;;\n");
}

void manual_print_completion(void)
{
    printf("# Bash completion for spectroface, written by its build.\n"
           "_spectroface() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
           "    local command='' words methods=\"");
    spf_method_info method;
    for (size_t i = 0; spf_method_at(&method, i); i++)
        printf(" %s", method.name);
    printf("\"\n"
           "    # Bash splits --format=csv into three words.\n"
           "    if [[ $word == = ]]; then word=''\n"
           "    elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
           "    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}\n"
           "    case $command in\n");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);
    printf("    *) words=\"--help --version");
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(" %s", (*command)->name);
    printf("\" ;;\n"
           "    esac\n"
           "    compopt +o default 2>/dev/null\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _spectroface spectroface\n");
}
