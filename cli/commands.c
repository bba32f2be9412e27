/* The commands, in the order in which help lists them. */
#include "common/command.h"

extern const cli_command cli_enroll;
extern const cli_command cli_identify;
extern const cli_command cli_verify;
extern const cli_command cli_compare;
extern const cli_command cli_explain;
extern const cli_command cli_watch;
extern const cli_command cli_serve;
extern const cli_command cli_attendance;
extern const cli_command cli_keys;
extern const cli_command cli_list;
extern const cli_command cli_info;
extern const cli_command cli_remove;
extern const cli_command cli_rename;
extern const cli_command cli_duplicates;
extern const cli_command cli_calibrate;
extern const cli_command cli_rebuild;
extern const cli_command cli_copy;
extern const cli_command cli_detect;
extern const cli_command cli_eval;
extern const cli_command cli_reproduce;
extern const cli_command cli_methods;
extern const cli_command cli_models;

/* clang-format off */
const cli_command *const cli_commands[] = {
    &cli_enroll,
    &cli_identify,
    &cli_verify,
    &cli_compare,
    &cli_explain,
    &cli_watch,
    &cli_serve,
    &cli_attendance,
    &cli_keys,
    &cli_list,
    &cli_info,
    &cli_remove,
    &cli_rename,
    &cli_duplicates,
    &cli_calibrate,
    &cli_rebuild,
    &cli_copy,
    &cli_detect,
    &cli_eval,
    &cli_reproduce,
    &cli_methods,
    &cli_models,
    NULL,
};
/* clang-format on */
