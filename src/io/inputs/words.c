#include "io/inputs/words.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef enum letter_kind { SEPARATOR, LETTER, DIGIT } letter_kind;

/* The accents of Latin, Greek and Cyrillic. Other scripts' marks are vowels, and stay. */
static bool is_accent(gunichar letter)
{
    return letter >= 0x300 && letter <= 0x36f;
}

static bool is_apostrophe(gunichar letter)
{
    return letter == '\'' || letter == 0x2019;
}

static letter_kind kind_of(gunichar letter)
{
    if (letter < 128 && g_ascii_isdigit(letter))
        return DIGIT;
    return g_unichar_isalnum(letter) || g_unichar_ismark(letter) ? LETTER : SEPARATOR;
}

static char *folded(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *decomposed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    return g_utf8_casefold(decomposed, -1);
}

char **spf_words_of(const char *text)
{
    g_autofree char *plain = folded(text);
    g_autoptr(GString) spaced = g_string_new("");
    letter_kind last = SEPARATOR;
    for (const char *at = plain; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        letter_kind kind = kind_of(letter);
        if (is_accent(letter) || is_apostrophe(letter) ||
            (letter == '0' && last != DIGIT && g_ascii_isdigit(at[1])))
            continue;
        if (kind != SEPARATOR && kind != last && spaced->len > 0)
            g_string_append_c(spaced, ' ');
        if (kind != SEPARATOR)
            g_string_append_unichar(spaced, letter);
        last = kind;
    }
    return g_strsplit(spaced->str, " ", 0);
}

char *spf_words_joined(const char *text)
{
    g_auto(GStrv) words = spf_words_of(text);
    GString *joined = g_string_new("");
    for (char **word = words; *word; word++) {
        if (word > words && g_ascii_isdigit(*word[0]) && g_ascii_isdigit(*word[-1]))
            g_string_append_c(joined, ' ');
        g_string_append(joined, *word);
    }
    return g_string_free(joined, false);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *spf_words_sorted(const char *text)
{
    g_auto(GStrv) words = spf_words_of(text);
    qsort(words, g_strv_length(words), sizeof *words, by_text);
    return g_strjoinv(" ", words);
}

char *spf_without_last_number(const char *text)
{
    static const char separators[] = " _-.#([";
    const char *end = text + strlen(text);
    while (end > text && !g_ascii_isdigit(end[-1]))
        end--;
    const char *start = end;
    while (start > text && g_ascii_isdigit(start[-1]))
        start--;
    if (start == end)
        return NULL;
    while (start > text && strchr(separators, start[-1]))
        start--;
    end += strspn(end, ")]");
    end += start == text ? strspn(end, separators) : 0;
    return start > text || *end ? g_strdup_printf("%.*s%s", (int)(start - text), text, end) : NULL;
}
