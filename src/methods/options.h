/* A method's options: a table that says how each is written and where its value goes. */
#ifndef SPF_METHODS_OPTIONS_H
#define SPF_METHODS_OPTIONS_H

#include <spectroface/method.h>

enum { SPF_OPTION_TEXT_SIZE = 64, SPF_OPTION_PATH_SIZE = 401, SPF_MAX_OPTIONS = 24 };

typedef struct spf_size {
    int width, height;
} spf_size;

typedef enum spf_option_type {
    SPF_OPTION_INT,    /* int, from `low` to `high` */
    SPF_OPTION_SIZE,   /* spf_size, written WxH or as one side, each from `low` to `high` */
    SPF_OPTION_CHOICE, /* int: the word's place in `values`, which is like "nn|nfl" */
    SPF_OPTION_SWITCH, /* bool, written on or off, yes or no, 1 or 0 */
    SPF_OPTION_TEXT,   /* char[SPF_OPTION_TEXT_SIZE] for init to parse; `values` shows its form */
    SPF_OPTION_PATH    /* char[SPF_OPTION_PATH_SIZE]: the preset, or a file's absolute path */
} spf_option_type;

typedef struct spf_option {
    const char *name, *help;
    spf_option_type type;
    size_t offset; /* in the method's state */
    const char *preset;
    int low, high;
    const char *values;
    bool same_templates; /* its value does not shape a template, or does so only through a model */
} spf_option;

/* Sets every option in `state` from `text`, which is like "a=1,b=2", or else from its preset.
 * `spec` holds the method's name, and gains the options that differ from their presets.
 * `template_spec` becomes the same, less those that are marked `same_templates`. */
spf_status spf_options_parse(void *state, char spec[SPF_SPEC_SIZE],
                             char template_spec[SPF_SPEC_SIZE], const spf_option *options,
                             const char *text);

void spf_option_describe(spf_option_info *out, const spf_option *option);

#endif
