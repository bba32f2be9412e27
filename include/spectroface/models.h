/* The pretrained networks behind the `network` method, its detector and the liveness check, and
 * ONNX Runtime, which runs them. The library only reads these files; it downloads nothing.
 *
 * Models are looked for in $SPECTROFACE_MODELS alone if that is set. Otherwise they are looked for
 * in the user's folder, $XDG_DATA_HOME/spectroface/models, and then where they were installed with
 * the library. The runtime is $SPECTROFACE_ONNXRUNTIME, or libonnxruntime.so in those folders, or
 * the system's. Each is loaded when first needed, and then shared by the whole process. */
#ifndef SPECTROFACE_MODELS_H
#define SPECTROFACE_MODELS_H

#include <spectroface/method.h>

#define SPF_PATH_SIZE 4096 /* bytes, with the final NUL */
#define SPF_MAX_MODEL_BYTES (1 << 30)

typedef enum spf_model_role {
    SPF_MODEL_RECOGNISER,
    SPF_MODEL_DETECTOR,
    SPF_MODEL_LIVENESS,
    SPF_MODEL_ROLES
} spf_model_role;

/* "recogniser", "detector" or "liveness"; NULL for any other value. */
SPF_API const char *spf_model_role_name(spf_model_role role);

/* A model file that the library knows. */
typedef struct spf_model_info {
    spf_model_role role;
    const char *name, *credit, *licence;
    const char *file, *sha256;
    const char *repository; /* at huggingface.co; NULL for one that users must bring themselves */
} spf_model_info;

/* Walks the known files from index 0 until NULL. Within a role the preferred one comes first. */
SPF_API const spf_model_info *spf_model_at(size_t index);

/* Whether the role has a file. It reads none, so it is quick. `path` may be NULL. */
SPF_API bool spf_model_find(char path[SPF_PATH_SIZE], spf_model_role role);

/* Reads a file and tells which known model it is, without loading the runtime.
 * SPF_ERR_DAMAGED: it has the hash of none that has this role. */
SPF_API spf_status spf_model_identify(const spf_model_info **out, const char *path,
                                      spf_model_role role);

/* Where models belong that the user adds: $SPECTROFACE_MODELS, or else the user's folder. It may
 * not exist yet. SPF_ERR_NOT_FOUND: the user has no home. */
SPF_API spf_status spf_models_folder(char out[SPF_PATH_SIZE]);

typedef struct spf_onnx_info {
    const char *path, *version; /* they last as long as the process */
} spf_onnx_info;

/* Loads ONNX Runtime: the library at `path`, or with `path` NULL the one described above. Once one
 * is loaded, that one stays. `out` may be NULL. SPF_ERR_NOT_FOUND: there is none, or it is too old.
 */
SPF_API spf_status spf_onnx_load(spf_onnx_info *out, const char *path);

/* Whether the default method, `network`, can be used. If not, new galleries get `elastic`, and
 * spf_last_error() says what is missing and how to get it. It loads no network. */
SPF_API bool spf_network_ready(void);

#define SPF_CALIBRATION_LEAST_PEOPLE 30

typedef struct spf_model_fit {
    size_t people, conditions; /* that it was fitted to */
    double threshold;          /* the evidence that 1 stranger in 100 reaches at worst */
    double recognised; /* the share of the photos that match themselves under those conditions */
    char path[SPF_PATH_SIZE]; /* of the calibration */
} spf_model_fit;

/* Fits the stranger rate of the recogniser that a `network` spec names, or for NULL of the
 * installed one, to one photo each of up to 192 people. The result holds nothing of any one person.
 * It is stored beside the model, or else in spf_models_folder(), and holds for what is opened
 * afterwards. SPF_ERR_ARGUMENT: too few people, or the model cannot tell them apart. */
SPF_API spf_status spf_model_calibrate(spf_model_fit *out, const char *spec,
                                       const spf_sample *samples, size_t count,
                                       const spf_runtime *runtime);

#endif
