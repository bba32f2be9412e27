/* Tests of folders and lists, each in an empty folder of its own. Paths are separated by bars. */
#ifndef SPF_TESTS_INPUTS_H
#define SPF_TESTS_INPUTS_H

#include <spectroface/io.h>

#include "support/program.h"

/* Write files, and any folders that lead to them. */
void put(const char *path, const char *text);
void put_photos(const char *paths);

/* `expected` has "path=name" for each entry, then any "+mask", "#id", "?" for a doubt and "!" for
 * an error, and a bar. It ends with "N unlisted" if there are any. Releases the inputs. */
void assert_entries(spf_inputs *inputs, const char *expected);

/* Add the paths and join them. */
void assert_joins(spf_input_options options, const char *paths, const char *expected);
void assert_join_fails(const char *paths, const char *words);

#endif
