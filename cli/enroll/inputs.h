/* The INPUT arguments of spectroface enroll. */
#ifndef CLI_ENROLL_INPUTS_H
#define CLI_ENROLL_INPUTS_H

#include "common/base.h"

/* Sets options->columns from texts such as "id=Staff No", which end with NULL or are NULL. */
spf_status enroll_read_columns(spf_input_options *options, char *const *choices);

/* Adds the paths, which end with NULL, joins them, and tells how lists were read. A video adds its
 * best frames. */
spf_status enroll_read_inputs(spf_inputs *inputs, char *const *paths, const spf_find_options *find);

#endif
