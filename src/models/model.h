/* A network that takes one picture, loaded from an ONNX file. Many threads may run one at once. */
#ifndef SPF_MODELS_MODEL_H
#define SPF_MODELS_MODEL_H

#include <spectroface/models.h>

#include "image/planes.h"
#include "models/file.h"
#include "models/onnx.h"

typedef struct spf_model {
    char path[SPF_PATH_SIZE];
    char sha256[SPF_SHA256_SIZE];
    int width, height;  /* of the picture; 0 if it takes any */
    size_t output_size; /* the numbers in its first output; 0 if that depends on the picture */
    spf_onnx_session *session;
} spf_model;

/* These lend a model that lasts as long as the process. A file is read again only if it has
 * changed, so a further call costs some microseconds.
 * SPF_ERR_NOT_FOUND: no such file, or no runtime. SPF_ERR_DAMAGED: the installed file is not the
 * one that its name stands for. SPF_ERR_FORMAT: no network that takes a picture. */
spf_status spf_model_open(const spf_model **out, spf_model_role role);
spf_status spf_model_open_file(const spf_model **out, const char *path);

/* How a network wants its pixels. */
typedef enum spf_model_input {
    SPF_INPUT_RGB,       /* 0 to 255 */
    SPF_INPUT_BGR,       /* 0 to 255 */
    SPF_INPUT_RGB_SIGNED /* -1 to 1 */
} spf_model_input;

spf_status spf_model_run(const spf_model_output *outputs, size_t count, const spf_model *model,
                         const spf_planes *picture, spf_model_input input);

#endif
