/* Standard error, Ctrl-C and the exit status. Messages are made printable here. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "common/base.h"

enum { CLI_EXIT_DONE, CLI_EXIT_NO, CLI_EXIT_FAILED };

/* Reports an input that failed. The command may go on, and will exit with CLI_EXIT_FAILED. */
void cli_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Something that the user should act on. */
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Something that --quiet leaves out. */
void cli_remark(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Gives a command that `asks` the exit status 0. */
void cli_say_yes(void);

/* Names the work that follows; NULL ends it. A bar shows if standard error is a terminal and the
 * work is slow. It follows cli_progress() up to `total`, or with `total` 0 the library's calls. */
void cli_progress_start(const char *label, size_t total);
void cli_progress(size_t done);

/* Call before writing to standard output, which may be the same terminal. */
void cli_progress_clear(void);

/* --threads, --isa, the bar and Ctrl-C, for the library's calls. */
spf_runtime cli_runtime(void);

/* From now on SIGINT, SIGTERM and SIGHUP only set a flag. System calls resume, except those that
 * wait with a timeout, such as poll(). Another, half a second later, ends the program at once. */
void cli_catch_signals(void);
bool cli_interrupted(void);

/* fflush(stdout), which remembers why it failed. */
void cli_flush_output(void);

/* SPF_ERR_CANCELLED after Ctrl-C, and SPF_ERR_IO once standard output has refused a write. */
spf_status cli_may_continue(void);

/* Reports how a command ended, and gives the exit status. SPF_ERR_CANCELLED gives 128 plus the
 * signal's number; a command for which Ctrl-C is the usual end returns SPF_OK. */
int cli_finish(spf_status status, bool asks);

#endif
