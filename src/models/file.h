/* Finding and reading the files of models and of the runtime. */
#ifndef SPF_MODELS_FILE_H
#define SPF_MODELS_FILE_H

#include <spectroface/models.h>

enum { SPF_SHA256_SIZE = 65 }; /* in hexadecimal, with the final NUL */

/* Looks for a model in the folders that models.h describes. */
bool spf_model_file_find(char path[SPF_PATH_SIZE], const char *name);

/* The same for the runtime, which $SPECTROFACE_MODELS does not hide. */
bool spf_runtime_file_find(char path[SPF_PATH_SIZE], const char *name);

/* A name in $XDG_CACHE_HOME, or else in ~/.cache. False if neither is set. */
bool spf_user_cache_path(char path[SPF_PATH_SIZE], const char *name);

typedef struct spf_model_file {
    void *bytes; /* with a NUL after them; for free() */
    size_t size;
    char sha256[SPF_SHA256_SIZE];
} spf_model_file;

spf_status spf_model_file_read(spf_model_file *out, const char *path);

#endif
