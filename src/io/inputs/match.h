/* Giving the photos of folders and files to the rows of lists. */
#ifndef SPF_IO_INPUTS_MATCH_H
#define SPF_IO_INPUTS_MATCH_H

#include <spectroface/io.h>

/* If some row takes a photo, or a list has no photo column, the lists say who is enrolled: each row
 * is replaced by its photos, and the other photos are dropped and counted in inputs->unlisted.
 * Returns whether that happened. */
bool spf_match_photos(spf_inputs *inputs);

#endif
