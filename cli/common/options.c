/* From a command's option table to its values. GLib splits the words. It takes each as a file name,
 * which keeps the bytes: as a string, a name in another script would be refused under LANG=C. */
#include "common/command.h"

enum { MAX_OPTIONS = 32 };

cli_settings cli_given = {.face = CLI_FACE_USUAL};

const cli_option cli_common_options[] = {
    {"format", "table|csv|jsonl", "How to print results (default: table)", CLI_CHOICE,
     .target = &cli_given.format},
    {"threads", "N", "Threads to use (default: 0, for one a core)", CLI_COUNT, &cli_given.threads,
     0, 1024},
    /* In the order of spf_isa. */
    {"isa", "best|scalar|sse2|avx2|avx512|neon", "Cap the instruction set; results are the same",
     CLI_CHOICE, .target = &cli_given.isa},
    {"quiet", NULL, "Show no progress or remarks, only results, warnings and errors", CLI_FLAG,
     .target = &cli_given.quiet},
    {"help", NULL, "Show the command's help", CLI_FLAG, .target = &cli_given.help},
    {0},
};

/* What GLib fills in. Targets point into it, so it stays. */
static struct {
    struct slot {
        const cli_option *option;
        gboolean set;
        char **texts;
    } slots[MAX_OPTIONS];
    size_t count;
    char **operands;
} parsed;

static spf_status read_count(const cli_option *option, const char *text)
{
    guint64 count;
    if (!g_ascii_string_to_unsigned(text, 10, option->low, option->high, &count, NULL))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--%s takes a whole number from %zu to %zu, not \"%s\"",
                        option->name, option->low, option->high, text);
    *(size_t *)option->target = (size_t)count;
    return SPF_OK;
}

static spf_status read_rate(const cli_option *option, const char *text)
{
    char *end;
    double rate = g_ascii_strtod(text, &end);
    if (*end || !(rate > 0 && rate < 1))
        return CLI_FAIL(SPF_ERR_ARGUMENT,
                        "--%s takes a fraction between 0 and 1, such as 0.001, not \"%s\"",
                        option->name, text);
    *(double *)option->target = rate;
    return SPF_OK;
}

static spf_status read_choice(const cli_option *option, const char *text)
{
    g_auto(GStrv) words = g_strsplit(option->value, "|", 0);
    for (int i = 0; words[i]; i++)
        if (g_str_equal(words[i], text)) {
            *(int *)option->target = i;
            return SPF_OK;
        }
    return CLI_FAIL(SPF_ERR_ARGUMENT, "--%s takes %s, not \"%s\"", option->name, option->value,
                    text);
}

static spf_status store(const struct slot *slot)
{
    const cli_option *option = slot->option;
    if (option->type == CLI_FLAG && slot->set)
        *(bool *)option->target = true;
    if (!slot->texts)
        return SPF_OK;
    if (option->type == CLI_TEXTS) {
        *(char ***)option->target = slot->texts;
        return SPF_OK;
    }
    const char *text = slot->texts[0];
    for (size_t i = 1; slot->texts[i]; i++)
        if (!g_str_equal(slot->texts[i], text))
            return CLI_FAIL(SPF_ERR_ARGUMENT, "--%s can have only one value", option->name);
    switch (option->type) {
    case CLI_COUNT:
        return read_count(option, text);
    case CLI_RATE:
        return read_rate(option, text);
    case CLI_CHOICE:
        return read_choice(option, text);
    default:
        *(const char **)option->target = text;
        return SPF_OK;
    }
}

static void add_options(GOptionContext *context, const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++) {
        g_assert(parsed.count < MAX_OPTIONS);
        struct slot *slot = &parsed.slots[parsed.count++];
        slot->option = option;
        bool flag = option->type == CLI_FLAG;
        const GOptionEntry entries[2] = {{
            .long_name = option->name,
            .short_name = option->target == &cli_given.help ? 'h' : 0,
            .arg = flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
            .arg_data = flag ? (void *)&slot->set : (void *)&slot->texts,
        }};
        g_option_context_add_main_entries(context, entries, NULL);
    }
}

static spf_status check_operands(const cli_command *command, char **operands)
{
    unsigned count = g_strv_length(operands);
    if (count < command->least)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s needs %s", command->name, command->usage);
    if (count > command->most)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "\"%s\" is one argument too many for %s",
                        operands[command->most], command->name);
    if (cli_given.cropped && cli_given.uncropped)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--cropped and --uncropped exclude each other");
    return SPF_OK;
}

spf_status cli_parse(char ***operands, const cli_command *command, int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    add_options(context, command->options);
    add_options(context, cli_common_options);
    const GOptionEntry rest[2] = {
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &parsed.operands}};
    g_option_context_add_main_entries(context, rest, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s", error->message);
    for (size_t i = 0; i < parsed.count; i++)
        CLI_TRY(store(&parsed.slots[i]));
    static char *none[1];
    *operands = parsed.operands ? parsed.operands : none;
    return cli_given.help ? SPF_OK : check_operands(command, *operands);
}
