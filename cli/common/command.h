/* A command is a descriptor in its own file, listed in commands.c. Parsing, help, the man page and
 * bash completion all read the descriptors. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "common/base.h"

/* What an option's `target` points to. It is left as it is unless the option is given. */
typedef enum cli_option_type {
    CLI_FLAG,   /* bool */
    CLI_TEXT,   /* const char * */
    CLI_TEXTS,  /* char **, ending with NULL: the option may be repeated */
    CLI_COUNT,  /* size_t, from `low` to `high` */
    CLI_RATE,   /* double, between 0 and 1 */
    CLI_CHOICE, /* int: the word's place in `value`, which is like "a|b|c" */
} cli_option_type;

typedef struct cli_option {
    const char *name;
    const char *value; /* how help shows it. Completion knows SPEC, FOLDER, FILE, PICTURE, INPUT. */
    const char *help;
    cli_option_type type;
    void *target;
    size_t low, high;
} cli_option;

typedef struct cli_command {
    const char *name;
    const char *usage;   /* what follows the name; one line for each form */
    const char *summary; /* a few words */
    const char *details; /* one line for each paragraph */
    const char *examples;
    const cli_option *options; /* beside cli_common_options; ends with {0}; may be NULL */
    unsigned least, most;      /* operands */
    bool asks;                 /* exits 0 only after cli_say_yes() */
    spf_status (*run)(char **operands);
} cli_command;

#define CLI_MANY G_MAXUINT

extern const cli_command *const cli_commands[]; /* ends with NULL */
extern const cli_option cli_common_options[];

enum { CLI_TABLE, CLI_CSV, CLI_JSONL };
enum { CLI_FACE_USUAL = -1, CLI_FACE_LARGEST, CLI_FACE_CENTER, CLI_FACE_ALL };

/* The options that several commands share. They are set before a command runs. */
typedef struct cli_settings {
    int format, isa, face;
    size_t threads, min_size;
    bool quiet, help, cropped, uncropped;
    const char *method;
    double false_match; /* 0 unless given */
    char **arguments;   /* the whole command line */
} cli_settings;

extern cli_settings cli_given;

/* Rows for a command's own table. */
/* clang-format off */
#define CLI_OPTION_FACE \
    {"face", "largest|center|all", "Which faces of a photo to take (default: all)", \
     CLI_CHOICE, .target = &cli_given.face}
#define CLI_OPTION_ONE_FACE \
    {"face", "largest|center", "Which face to take from a photo that shows several", \
     CLI_CHOICE, .target = &cli_given.face}
#define CLI_OPTION_MIN_SIZE \
    {"min-size", "PIXELS", "The smallest face to look for (default: follows the photo's size)", \
     CLI_COUNT, &cli_given.min_size, 1, SPF_MAX_SIDE}
#define CLI_OPTION_CROPPED \
    {"cropped", NULL, "Each image is already one face, so detect nothing", \
     CLI_FLAG, .target = &cli_given.cropped}
#define CLI_OPTION_UNCROPPED \
    {"uncropped", NULL, "Detect faces, although the gallery was made with --cropped", \
     CLI_FLAG, .target = &cli_given.uncropped}
#define CLI_OPTION_METHOD(help) \
    {"method", "SPEC", help, CLI_TEXT, .target = &cli_given.method}
#define CLI_OPTION_FALSE_MATCH(help) \
    {"false-match", "RATE", help, CLI_RATE, .target = &cli_given.false_match}
#define CLI_OPTION_PAIR_FALSE_MATCH \
    CLI_OPTION_FALSE_MATCH("The share of pairs of different people that may pass (default: " \
                           G_STRINGIFY(SPF_VERIFY_FALSE_MATCH) ")")
/* clang-format on */

/* Sets the options' targets from argv, which starts with the command's name. The operands end with
 * NULL; they and all texts last as long as the program. */
spf_status cli_parse(char ***operands, const cli_command *command, int argc, char **argv);

#endif
