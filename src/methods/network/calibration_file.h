/* Calibrations as files: those that ship in the library, and those that users fit. */
#ifndef SPF_NETWORK_CALIBRATION_FILE_H
#define SPF_NETWORK_CALIBRATION_FILE_H

#include "methods/network/calibration.h"

/* Gives the calibration that was measured on this very model, or one of all zeros. A user's comes
 * before a shipped one. *out is for free(). SPF_ERR_DAMAGED: the user's file makes no sense. */
spf_status spf_calibration_load(spf_network_calibration **out, const spf_embedder *embedder);

/* Whether there is a calibration for the model at this path, without loading the runtime. */
bool spf_calibration_expected(const char *model_path);

/* Writes it beside the model, or if that folder is read-only into the user's, and gives the path.
 */
spf_status spf_calibration_save(char path[SPF_PATH_SIZE],
                                const spf_network_calibration *calibration,
                                const spf_embedder *embedder);

#endif
