/* The model files that the library knows. */
#ifndef SPF_MODELS_CATALOGUE_H
#define SPF_MODELS_CATALOGUE_H

#include <spectroface/models.h>

/* spf_model_find(), with a message that says how to get the model. */
spf_status spf_catalogue_locate(char path[SPF_PATH_SIZE], spf_model_role role);

/* The entry that a file with this hash is. `out` may be NULL. */
spf_status spf_catalogue_match(const spf_model_info **out, spf_model_role role, const char *path,
                               const char *sha256);

#endif
