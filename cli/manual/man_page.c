/* spectroface(1), in the man macros. */
#include "common/help.h"
#include "manual/manual.h"

/* One line of text, in which nothing is taken as a request or turned into typography. */
static void print_text(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                                             : NULL;
        escape ? fputs(escape, stdout) : putchar(*text);
    }
    putchar('\n');
}

static void print_lines(const char *before_each, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        fputs(before_each, stdout);
        print_text(*line);
    }
}

static void print_item(const char *term, const char *text)
{
    fputs(".TP\n.B\n", stdout);
    print_text(term);
    print_text(text);
}

static void print_options(const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++) {
        g_autofree char *label = cli_option_label(option);
        print_item(label, option->help);
    }
}

static void print_command(const cli_command *command)
{
    printf(".SS %s\n%s.\n.PP\n.nf\n", command->name, command->summary);
    g_autofree char *start = g_strdup_printf("\\fBspectroface %s\\fR ", command->name);
    print_lines(start, command->usage);
    fputs(".fi\n", stdout);
    print_lines(".PP\n", command->details);
    print_options(command->options);
    fputs(".PP\nFor example:\n.RS 4\n.EX\n", stdout);
    print_lines("", command->examples);
    fputs(".EE\n.RE\n", stdout);
}

static void print_method(size_t index, const spf_method_info *method)
{
    printf(".SS %s\n", method->name);
    print_text(method->summary);
    spf_option_info option;
    for (size_t i = 0; spf_method_option_at(&option, index, i); i++) {
        g_autofree char *term = g_strdup_printf("%s=%s", option.name, option.values);
        g_autofree char *text =
            option.preset && option.preset[0]
                ? g_strdup_printf("%s (default: %s)", option.help, option.preset)
                : g_strdup(option.help);
        print_item(term, text);
    }
}

void manual_print_man_page(void)
{
    printf(
        ".TH SPECTROFACE 1 \"\" \"Spectroface %s\" \"User Commands\"\n.nh\n.ad l\n"
        ".SH NAME\nspectroface \\- recognise people from one photo each\n"
        ".SH SYNOPSIS\n\\fBspectroface\\fR COMMAND [OPTION]... [ARGUMENT]...\n.br\n"
        "\\fBspectroface \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
        ".SH DESCRIPTION\nSpectroface enrols people from roughly frontal photos and says who is in "
        "new ones, on an ordinary CPU and without a network connection.\n",
        spf_version());
    print_lines(".PP\n", cli_overview);
    fputs(".SH OPTIONS\nEvery command takes these, after its name.\n", stdout);
    print_options(cli_common_options);
    fputs(".SH COMMANDS\n", stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);
    fputs(".SH METHODS\nThe first is the default. A SPEC is NAME:OPTION=VALUE,OPTION=VALUE.\n",
          stdout);
    spf_method_info method;
    for (size_t i = 0; spf_method_at(&method, i); i++)
        print_method(i, &method);
}
