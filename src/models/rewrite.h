/* Changes to a model's graph that keep its results, up to rounding, and let it run faster. */
#ifndef SPF_MODELS_REWRITE_H
#define SPF_MODELS_REWRITE_H

#include "models/file.h"

/* Edits the bytes, which may move, and not the hash. What it cannot parse is left for the runtime
 * to judge. After a failure the bytes are only good for free(). */
spf_status spf_model_rewrite(spf_model_file *file);

#endif
