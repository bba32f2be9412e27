#include "common/text.h"

static bool is_control(gunichar point)
{
    GUnicodeType type = g_unichar_type(point);
    bool reorders = (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    bool breaks_xml = point == 0xfffe || point == 0xffff;
    return reorders || breaks_xml || type == G_UNICODE_CONTROL ||
           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

/* The first byte that must be escaped, or the final NUL. */
static const char *skip_plain(const char *text, bool keep_controls)
{
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_ascii_isprint(*text))
            continue;
        gunichar point = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(point) || (!keep_controls && is_control(point)))
            break;
    }
    return text;
}

static char *escape(const char *text, bool keep_controls)
{
    GString *copy = g_string_new(NULL);
    for (;;) {
        const char *end = skip_plain(text, keep_controls);
        g_string_append_len(copy, text, end - text);
        if (!*end)
            return g_string_free(copy, false);
        g_string_append_printf(copy, "\\x%02x", (unsigned char)*end);
        text = end + 1;
    }
}

char *cli_text_valid(const char *text)
{
    return escape(text, true);
}

char *cli_text_printable(const char *text)
{
    return escape(text, false);
}

char *cli_text_without_passwords(const char *text)
{
    if (!strstr(text, "://"))
        return g_strdup(text);
    g_autoptr(GRegex) password = g_regex_new(
        "((?:postgres(?:ql)?|rtsps?)://[^:/@\\s]*:)\\S*(?=@)|([?&](?:ssl)?password=)[^&\\s\"]*",
        G_REGEX_RAW, 0, NULL);
    return g_regex_replace(password, text, -1, 0, "\\1\\2...", 0, NULL);
}

bool cli_text_is_printable(const char *text)
{
    return !*skip_plain(text, false);
}

static int width_of_first(const char *text)
{
    gunichar point = g_utf8_get_char(text);
    return g_unichar_iszerowidth(point) ? 0 : g_unichar_iswide(point) ? 2 : 1;
}

int cli_text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += width_of_first(text);
    return width;
}

char *cli_text_shortened(const char *text, int columns)
{
    g_autofree char *printable = cli_text_printable(text);
    if (cli_text_width(printable) <= columns)
        return g_steal_pointer(&printable);
    const char *end = printable;
    while ((columns -= width_of_first(end)) > 0)
        end = g_utf8_next_char(end);
    return g_strdup_printf("%.*s…", (int)(end - printable), printable);
}
