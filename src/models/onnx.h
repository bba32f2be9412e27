/* ONNX Runtime: the only place that calls it. */
#ifndef SPF_MODELS_ONNX_H
#define SPF_MODELS_ONNX_H

#include <spectroface/models.h>

/* Whether there is a library to load. It loads none that it can find as a file. */
spf_status spf_onnx_locate(void);

/* The first input or output of a network. A size that is not fixed is below 1. */
typedef struct spf_onnx_shape {
    size_t rank; /* 0 unless it is a tensor of floats with at most four sizes */
    int64_t sizes[4];
} spf_onnx_shape;

typedef struct spf_onnx_session spf_onnx_session;

typedef struct spf_onnx_source {
    const void *bytes;
    size_t size;
    bool one_size;       /* all pictures will be of one size */
    const char *save_to; /* NULL, or a file to which the optimised model is written */
    bool was_saved;      /* the bytes are such a file's, and outlast the session */
} spf_onnx_source;

/* After spf_onnx_load(). Messages do not name the file. */
spf_status spf_onnx_open(spf_onnx_session **out, spf_onnx_shape *input, spf_onnx_shape *output,
                         spf_onnx_source source);
void spf_onnx_close(spf_onnx_session *session);

enum { SPF_MAX_OUTPUTS = 12 };

typedef struct spf_model_output {
    const char *name; /* NULL for the model's first */
    float *values;
    size_t count; /* SPF_ERR_FORMAT unless the model gives exactly so many */
} spf_model_output;

/* Runs on the caller's thread. `input` is three planes. */
spf_status spf_onnx_run(const spf_model_output *outputs, size_t count,
                        const spf_onnx_session *session, float *input, int width, int height);

#endif
