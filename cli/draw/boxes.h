/* The copies of photos that identify --out writes. */
#ifndef CLI_BOXES_H
#define CLI_BOXES_H

#include "common/batch.h"

/* Saves each photo that has not failed into the folder, with a box and a name on each face, and
 * reports those it cannot. `answers` has one for each face, photo after photo. */
void cli_save_with_boxes(const char *folder, const cli_photo *photos, size_t count,
                         const spf_answer *answers);

#endif
