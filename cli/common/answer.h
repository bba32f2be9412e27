/* The rows in which identify, verify, compare and explain answer. */
#ifndef CLI_ANSWER_H
#define CLI_ANSWER_H

#include "common/batch.h"
#include "common/rows.h"

extern const cli_column cli_answer_columns[];

/* Null for SPF_REASON_NONE. */
json_t *cli_json_reason(spf_reason reason);

json_t *cli_answer_row(const char *file, const spf_face *face, const spf_answer *answer);

/* The row of a photo that failed or shows no face. */
json_t *cli_faceless_row(const cli_photo *photo);

/* The status in that row: "error" or "no_face". */
const char *cli_faceless_status(const cli_photo *photo);

/* For a command that asks yes or no about a photo's one face. Says why the photo cannot be used:
 * no face and several faces are a no, and anything else is an error. */
void cli_explain_faceless(const cli_photo *photo);

/* Says yes for a match, and otherwise why not. */
void cli_decide(const spf_answer *answer);

#endif
