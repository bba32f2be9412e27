#include "support/inputs.h"

void put(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_that(g_mkdir_with_parents(folder, 0700) == 0);
    test_write_file(path, text, strlen(text));
}

void put_photos(const char *paths)
{
    g_auto(GStrv) each = g_strsplit(paths, "|", 0);
    for (char **path = each; *path; path++)
        put(*path, "P5 1 1 255 x");
}

void assert_entries(spf_inputs *inputs, const char *expected)
{
    g_autoptr(GString) got = g_string_new("");
    for (const spf_input *entry = inputs->items; entry < inputs->items + inputs->count; entry++) {
        g_string_append_printf(got, "%s=%s", entry->path, entry->name);
        if (entry->mask)
            g_string_append_printf(got, "+%s", entry->mask);
        if (entry->id)
            g_string_append_printf(got, "#%s", entry->id);
        g_string_append_printf(got, "%s%s|", entry->doubt ? "?" : "", entry->error ? "!" : "");
    }
    if (inputs->unlisted)
        g_string_append_printf(got, "%zu unlisted", inputs->unlisted);
    spf_inputs_clear(inputs);
    assert_string_equal(got->str, expected);
}

static spf_status add_and_join(spf_inputs *inputs, const char *paths)
{
    g_auto(GStrv) each = g_strsplit(paths, "|", 0);
    for (char **path = each; *path; path++) {
        spf_status status = spf_inputs_add(inputs, *path);
        if (status != SPF_OK)
            assert_ok(spf_inputs_add_failure(inputs, *path, status));
    }
    return spf_inputs_join(inputs);
}

void assert_joins(spf_input_options options, const char *paths, const char *expected)
{
    spf_inputs inputs = {.options = options};
    assert_ok(add_and_join(&inputs, paths));
    assert_entries(&inputs, expected);
}

void assert_join_fails(const char *paths, const char *words)
{
    spf_inputs inputs = {0};
    spf_status status = add_and_join(&inputs, paths);
    spf_inputs_clear(&inputs);
    if (status != SPF_ERR_ARGUMENT || !strstr(spf_last_error(), words))
        fail_msg("%s should fail with \"%s\", and not \"%s\"", paths, words, spf_last_error());
}
