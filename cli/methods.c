/* spectroface methods: the methods, and one method's options. */
#include "common/command.h"
#include "common/console.h"
#include "common/rows.h"

static const cli_column method_columns[] = {
    {.key = "method"},
    {"version", .style = CLI_NOT_IN_TABLE},
    {.key = "calibrated"},
    {.key = "summary"},
    {0},
};

static const cli_column option_columns[] = {
    {.key = "option"}, {.key = "default"}, {.key = "values"}, {.key = "help"}, {0},
};

static json_t *option_rows(size_t method)
{
    json_t *rows = json_array();
    spf_option_info option;
    for (size_t i = 0; spf_method_option_at(&option, method, i); i++)
        json_array_append_new(rows, CLI_ROW({"option", json_string(option.name)},
                                            {"default", cli_json_text(option.preset)},
                                            {"values", json_string(option.values)},
                                            {"help", cli_json_text(option.help)}));
    return rows;
}

static spf_status print_methods(void)
{
    cli_rows *rows = cli_rows_open(method_columns);
    spf_method_info method;
    for (size_t i = 0; spf_method_at(&method, i); i++)
        cli_rows_add(rows, CLI_ROW({"method", json_string(method.name)},
                                   {"version", json_integer(method.version)},
                                   {"calibrated", json_boolean(method.lowest_false_match > 0)},
                                   {"summary", cli_json_text(method.summary)},
                                   {"options", option_rows(i)}));
    cli_rows_close(rows);
    if (cli_given.format == CLI_TABLE)
        cli_remark("The default is %s. \"spectroface methods METHOD\" lists a method's options.",
                   spf_method_default());
    return SPF_OK;
}

static spf_status print_options(const char *spec)
{
    spf_method_info wanted, method;
    CLI_TRY(spf_method_check(&wanted, spec));
    size_t index = 0;
    while (spf_method_at(&method, index) && !g_str_equal(method.name, wanted.name))
        index++;
    g_autoptr(json_t) options = option_rows(index);
    g_autoptr(cli_rows) rows = cli_rows_open(option_columns);
    for (size_t i = 0; i < json_array_size(options); i++)
        cli_rows_add(rows, json_incref(json_array_get(options, i)));
    return SPF_OK;
}

static spf_status run(char **operands)
{
    return operands[0] ? print_options(operands[0]) : print_methods();
}

const cli_command cli_methods = {
    .name = "methods",
    .usage = "[METHOD]",
    .summary = "List the recognition methods, or one method's options",
    .details = "--method takes a method's name and then any options, as in "
               "covariance:stack=4,features=120. Only a calibrated method can answer match or "
               "unknown; the others name the nearest person, which claims nothing.",
    .examples = "spectroface methods\n"
                "spectroface methods vote",
    .most = 1,
    .run = run,
};
