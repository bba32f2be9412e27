/* Reading the options of a spec, and writing them back in one spelling. */
#include "methods/options.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"

typedef char value_text[SPF_OPTION_PATH_SIZE];

/* Reads a number within the option's range and moves *text past it. */
static bool read_int(int *out, const char **text, const spf_option *option)
{
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text || value < option->low || value > option->high)
        return false;
    *out = (int)value;
    *text = end;
    return true;
}

static bool read_size(spf_size *out, const char *text, const spf_option *option)
{
    if (!read_int(&out->width, &text, option))
        return false;
    out->height = out->width;
    if (*text == 'x') {
        text++;
        if (!read_int(&out->height, &text, option))
            return false;
    }
    return !*text;
}

/* The word's place in a list like "a|b|c", or -1. */
static int find_word(const char *word, const char *list)
{
    for (int place = 0; *list; place++) {
        size_t length = strcspn(list, "|");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return place;
        list += length + (list[length] != '\0');
    }
    return -1;
}

/* A gallery keeps its spec, and may be opened from any folder. */
static bool read_path(char *field, value_text spelling, const spf_option *option, const char *text)
{
    value_text folder = "";
    if (*text != '/' && strcmp(text, option->preset) != 0 && !getcwd(folder, sizeof folder))
        return false;
    int length = snprintf(spelling, sizeof(value_text), "%s%s%s", folder, *folder ? "/" : "", text);
    memcpy(field, spelling, strlen(spelling) + 1);
    return length < (int)sizeof(value_text) && !strchr(spelling, ',');
}

/* Stores the value in `field`, and its one spelling in `spelling`. */
static bool read_value(void *field, value_text spelling, const spf_option *option, const char *text)
{
    if (snprintf(spelling, sizeof(value_text), "%s", text) >= (int)sizeof(value_text))
        return false;
    spf_size *size = field;
    int place;
    switch (option->type) {
    case SPF_OPTION_INT:
        return read_int(field, &text, option) && !*text &&
               snprintf(spelling, sizeof(value_text), "%d", *(int *)field) > 0;
    case SPF_OPTION_SIZE:
        return read_size(size, text, option) &&
               snprintf(spelling, sizeof(value_text), "%dx%d", size->width, size->height) > 0;
    case SPF_OPTION_CHOICE:
        *(int *)field = place = find_word(text, option->values);
        return place >= 0;
    case SPF_OPTION_SWITCH:
        place = find_word(text, "off|on|no|yes|0|1|false|true");
        *(bool *)field = place % 2 == 1;
        snprintf(spelling, sizeof(value_text), "%s", place % 2 == 1 ? "on" : "off");
        return place >= 0;
    case SPF_OPTION_TEXT:
        return snprintf(field, SPF_OPTION_TEXT_SIZE, "%s", text) < SPF_OPTION_TEXT_SIZE;
    case SPF_OPTION_PATH:
        return read_path(field, spelling, option, text);
    }
    return false;
}

void spf_option_describe(spf_option_info *out, const spf_option *option)
{
    *out = (spf_option_info){option->name, option->help, option->preset, ""};
    if (option->type == SPF_OPTION_INT || option->type == SPF_OPTION_SIZE)
        snprintf(out->values, sizeof out->values, "%s%d..%d",
                 option->type == SPF_OPTION_SIZE ? "WxH, each " : "", option->low, option->high);
    else
        snprintf(out->values, sizeof out->values, "%s",
                 option->type == SPF_OPTION_SWITCH ? "on|off" : option->values);
}

static spf_status no_such_option(const char *method, const spf_option *options, const char *name)
{
    spf_error_set("%s has no option \"%s\"", method, name);
    for (const spf_option *option = options; option->name; option++)
        spf_error_set("%s%s%s", spf_last_error(), option == options ? "; it has " : ", ",
                      option->name);
    return SPF_ERR_ARGUMENT;
}

/* Drops spaces and capitals, in place. */
static void simplify(char *text)
{
    char *out = text;
    for (; *text; text++)
        if (*text != ' ')
            *out++ = (char)tolower((unsigned char)*text);
    *out = '\0';
}

/* Cuts `text` up, and points given[i] at the value written for option i. */
static spf_status split(const char **given, char *text, const char *method,
                        const spf_option *options)
{
    char *rest = NULL;
    for (char *name = strtok_r(text, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        char *value = name + strcspn(name, "=");
        if (*value)
            *value++ = '\0';
        simplify(name);
        if (!*name && !*value)
            continue;
        size_t i = 0;
        while (options[i].name && strcmp(options[i].name, name) != 0)
            i++;
        if (!options[i].name)
            return no_such_option(method, options, name);
        if (options[i].type != SPF_OPTION_PATH)
            simplify(value);
        if (given[i] || !*value)
            return SPF_FAIL(SPF_ERR_ARGUMENT, "%s needs one value for %s, as in %s=%s", method,
                            name, name, options[i].preset);
        given[i] = value;
    }
    return SPF_OK;
}

static spf_status append(char spec[SPF_SPEC_SIZE], const char *name, const char *value)
{
    size_t length = strlen(spec), room = SPF_SPEC_SIZE - length;
    if (snprintf(spec + length, room, "%c%s=%s", strchr(spec, ':') ? ',' : ':', name, value) >=
        (int)room)
        return SPF_FAIL(SPF_ERR_LIMIT, "the method's options are too long");
    return SPF_OK;
}

static spf_status wrong_value(const char *spec, const spf_option *option, const char *value)
{
    spf_option_info info;
    spf_option_describe(&info, option);
    return SPF_FAIL(SPF_ERR_ARGUMENT, "%.*s: %s takes %s, not \"%s\"", (int)strcspn(spec, ":"),
                    spec, option->name, info.values, value);
}

spf_status spf_options_parse(void *state, char spec[SPF_SPEC_SIZE],
                             char template_spec[SPF_SPEC_SIZE], const spf_option *options,
                             const char *text)
{
    char copy[SPF_SPEC_SIZE];
    snprintf(copy, sizeof copy, "%s", text);
    const char *given[SPF_MAX_OPTIONS] = {0};
    SPF_TRY(split(given, copy, spec, options));
    memcpy(template_spec, spec, SPF_SPEC_SIZE);
    for (size_t i = 0; options[i].name; i++) {
        const spf_option *option = &options[i];
        void *field = (char *)state + option->offset;
        value_text preset, chosen;
        read_value(field, preset, option, option->preset);
        if (given[i] && !read_value(field, chosen, option, given[i]))
            return wrong_value(spec, option, given[i]);
        if (!given[i] || strcmp(chosen, preset) == 0)
            continue;
        SPF_TRY(append(spec, option->name, chosen));
        if (!option->same_templates)
            SPF_TRY(append(template_spec, option->name, chosen));
    }
    return SPF_OK;
}
