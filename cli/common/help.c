#include "common/help.h"

enum { LINE_WIDTH = 80, HELP_COLUMN = 26 };

const char cli_overview[] =
    "A GALLERY is one file that holds the enrolled people. An INPUT is a photo, a folder with one "
    "subfolder for each person, a flat folder in which each file's stem is the name, or a list: "
    "CSV with path,name columns, or OpenCV's path;label. A SPEC is a method's name with any "
    "options, such as vote:experiment=2.\n"
    "Results go to standard output; progress and errors go to standard error. The exit status is 0 "
    "when done, 1 when verify or compare says no, and 2 for wrong usage or when some input failed. "
    "A batch still finishes the rest.";

/* Prints ASCII text that starts at column `indent`, and keeps further lines to that column. */
static void print_wrapped(FILE *stream, const char *text, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    int column = indent;
    for (char **word = words; *word; word++) {
        if (word > words && column + 1 + (int)strlen(*word) > LINE_WIDTH)
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        else if (word > words)
            column += fprintf(stream, " ");
        column += fprintf(stream, "%s", *word);
    }
    fputc('\n', stream);
}

static void print_paragraphs(FILE *stream, const char *text)
{
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", 0);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        fputc('\n', stream);
        print_wrapped(stream, *paragraph, 0);
    }
}

char *cli_option_label(const cli_option *option)
{
    return g_strconcat("--", option->name, option->value ? " " : NULL, option->value, NULL);
}

static void print_options(const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++) {
        g_autofree char *label = cli_option_label(option);
        int column = printf("  %s", label);
        if (column + 2 > HELP_COLUMN)
            printf("\n%*s", HELP_COLUMN, "");
        else
            printf("%*s", HELP_COLUMN - column, "");
        print_wrapped(stdout, option->help, HELP_COLUMN);
    }
}

void cli_help_command(const cli_command *command)
{
    g_auto(GStrv) forms = g_strsplit(command->usage, "\n", 0);
    printf("Usage: spectroface %s [OPTION]... %s\n", command->name, forms[0] ? forms[0] : "");
    for (unsigned i = 1; i < g_strv_length(forms); i++)
        printf("   or: spectroface %s [OPTION]... %s\n", command->name, forms[i]);
    printf("%s.\n", command->summary);
    print_paragraphs(stdout, command->details);

    printf("\nOptions:\n");
    print_options(command->options);
    print_options(cli_common_options);

    printf("\nExamples:\n");
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", 0);
    for (char **example = examples; *example; example++)
        printf("  %s\n", *example);
}

void cli_help_program(FILE *stream)
{
    fputs("Usage: spectroface COMMAND [OPTION]... [ARGUMENT]...\n"
          "Recognise people from one photo each.\n\n"
          "  spectroface enroll people.db photos/\n"
          "  spectroface identify people.db new.jpg\n\n"
          "Commands:\n",
          stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-12s%s\n", (*command)->name, (*command)->summary);
    print_paragraphs(stream, cli_overview);
    fputs("\n\"spectroface COMMAND --help\" gives a command's options and examples, and\n"
          "\"spectroface --version\" the version.\n",
          stream);
}
