/* The library is opened when a network is first needed, since that takes longer than `elastic`
 * takes to answer. Sessions start no threads of their own: callers already work on one face a core,
 * and a process without hidden threads can fork. */
#include "models/onnx.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "core/util.h"
#include "models/file.h"
#include "models/onnx_api.h"

#define LIBRARY "libonnxruntime.so"

/* Set once, under the lock, and never released. */
static struct {
    const OrtApi *api;
    OrtEnv *environment;
    OrtMemoryInfo *memory;
    OrtAllocator *allocator;
    char path[SPF_PATH_SIZE];
    const char *version;
} ort;
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static spf_status check(OrtStatus *outcome)
{
    if (!outcome)
        return SPF_OK;
    const char *message = ort.api->GetErrorMessage(outcome);
    spf_error_set("ONNX Runtime says: %.*s", (int)strcspn(message, "\n"), message);
    ort.api->ReleaseStatus(outcome);
    return SPF_ERR_FORMAT;
}

/* Failures come back as statuses, and the library never prints. */
static void log_nothing(void *user, int severity, const char *category, const char *name,
                        const char *place, const char *message)
{
    (void)user, (void)severity, (void)category, (void)name, (void)place, (void)message;
}

static spf_status start(const OrtApiBase *base, const char *path)
{
    ort.api = base->GetApi(ORT_API_VERSION);
    if (!ort.api)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s is ONNX Runtime %s, which is too old", path,
                        base->GetVersionString());
    snprintf(ort.path, sizeof ort.path, "%s", path);
    SPF_TRY(check(ort.api->CreateEnvWithCustomLogger(log_nothing, NULL, ORT_LOG_FATAL,
                                                     "spectroface", &ort.environment)));
    SPF_TRY(check(ort.api->DisableTelemetryEvents(ort.environment)));
    SPF_TRY(check(ort.api->CreateCpuMemoryInfo(0, 0, &ort.memory)));
    SPF_TRY(check(ort.api->GetAllocatorWithDefaultOptions(&ort.allocator)));
    ort.version = base->GetVersionString();
    return SPF_OK;
}

static spf_status load(const char *path)
{
    char found[SPF_PATH_SIZE];
    if (!path)
        path = spf_runtime_file_find(found, LIBRARY) ? found : LIBRARY ".1";
    void *library = dlopen(path, RTLD_LAZY | RTLD_NODELETE);
    const OrtApiBase *(*get_base)(void) = NULL;
    if (library)
        *(void **)&get_base = dlsym(library, "OrtGetApiBase");
    if (!get_base)
        return SPF_FAIL(SPF_ERR_NOT_FOUND,
                        "the networks need ONNX Runtime, which \"make\" gets and the package "
                        "brings: %s",
                        dlerror());
    return start(get_base(), path);
}

spf_status spf_onnx_load(spf_onnx_info *out, const char *path)
{
    pthread_mutex_lock(&loading);
    spf_status status = ort.version ? SPF_OK : load(path);
    if (out)
        *out = (spf_onnx_info){ort.version ? ort.path : NULL, ort.version};
    pthread_mutex_unlock(&loading);
    return status;
}

spf_status spf_onnx_locate(void)
{
    char path[SPF_PATH_SIZE];
    if (spf_runtime_file_find(path, LIBRARY) && access(path, R_OK) == 0)
        return SPF_OK;
    return spf_onnx_load(NULL, NULL);
}

struct spf_onnx_session {
    OrtSession *handle;
    char *input_name, *output_name;
};

static spf_status read_shape(spf_onnx_shape *out, const OrtTensorInfo *tensor)
{
    int type;
    size_t rank;
    SPF_TRY(check(ort.api->GetTensorElementType(tensor, &type)));
    SPF_TRY(check(ort.api->GetDimensionsCount(tensor, &rank)));
    if (type == ORT_FLOAT && rank <= SPF_COUNT(out->sizes))
        out->rank = rank;
    return check(ort.api->GetDimensions(tensor, out->sizes, out->rank));
}

static spf_status first_shape(spf_onnx_shape *out, const OrtSession *session,
                              OrtStatus *(*get)(const OrtSession *, size_t, OrtTypeInfo **))
{
    *out = (spf_onnx_shape){0};
    OrtTypeInfo *type;
    SPF_TRY(check(get(session, 0, &type)));
    const OrtTensorInfo *tensor;
    spf_status status = check(ort.api->CastTypeInfoToTensorInfo(type, &tensor));
    if (status == SPF_OK && tensor)
        status = read_shape(out, tensor);
    ort.api->ReleaseTypeInfo(type);
    return status;
}

static spf_status configure(OrtSessionOptions *options, const char *key, const char *value)
{
    return check(ort.api->AddSessionConfigEntry(options, key, value));
}

static spf_status set_options(OrtSessionOptions *options, spf_onnx_source source)
{
    SPF_TRY(check(ort.api->SetIntraOpNumThreads(options, 1)));
    /* A pattern would be kept for every size of photo that was ever seen. */
    if (!source.one_size)
        SPF_TRY(check(ort.api->DisableMemPattern(options)));
    if (source.was_saved) {
        SPF_TRY(check(ort.api->SetSessionGraphOptimizationLevel(options, ORT_DISABLE_ALL)));
        return configure(options, "session.use_ort_model_bytes_directly", "1");
    }
    if (!source.save_to)
        return SPF_OK;
    SPF_TRY(check(ort.api->SetOptimizedModelFilePath(options, source.save_to)));
    return configure(options, "session.save_model_format", "ORT");
}

static spf_status create(spf_onnx_session *session, OrtSessionOptions *options,
                         spf_onnx_source source)
{
    SPF_TRY(set_options(options, source));
    SPF_TRY(check(ort.api->CreateSessionFromArray(ort.environment, source.bytes, source.size,
                                                  options, &session->handle)));
    SPF_TRY(check(
        ort.api->SessionGetInputName(session->handle, 0, ort.allocator, &session->input_name)));
    return check(
        ort.api->SessionGetOutputName(session->handle, 0, ort.allocator, &session->output_name));
}

spf_status spf_onnx_open(spf_onnx_session **out, spf_onnx_shape *input, spf_onnx_shape *output,
                         spf_onnx_source source)
{
    *out = NULL;
    spf_onnx_session *session = calloc(1, sizeof *session);
    if (!session)
        return SPF_FAIL_MEMORY();
    OrtSessionOptions *options = NULL;
    spf_status status = check(ort.api->CreateSessionOptions(&options));
    if (status == SPF_OK)
        status = create(session, options, source);
    ort.api->ReleaseSessionOptions(options);
    if (status == SPF_OK)
        status = first_shape(input, session->handle, ort.api->SessionGetInputTypeInfo);
    if (status == SPF_OK)
        status = first_shape(output, session->handle, ort.api->SessionGetOutputTypeInfo);
    if (status == SPF_OK)
        *out = session;
    else
        spf_onnx_close(session);
    return status;
}

void spf_onnx_close(spf_onnx_session *session)
{
    if (!session)
        return;
    check(ort.api->AllocatorFree(ort.allocator, session->input_name));
    check(ort.api->AllocatorFree(ort.allocator, session->output_name));
    ort.api->ReleaseSession(session->handle);
    free(session);
}

static spf_status copy_output(spf_model_output out, OrtValue *value)
{
    OrtTensorInfo *tensor;
    SPF_TRY(check(ort.api->GetTensorTypeAndShape(value, &tensor)));
    size_t count = 0;
    int type = 0;
    spf_status status = check(ort.api->GetTensorShapeElementCount(tensor, &count));
    if (status == SPF_OK)
        status = check(ort.api->GetTensorElementType(tensor, &type));
    ort.api->ReleaseTensorTypeAndShapeInfo(tensor);
    SPF_TRY(status);
    if (count != out.count || type != ORT_FLOAT)
        return SPF_FAIL(SPF_ERR_FORMAT, "it gives %zu numbers where %zu floats are expected", count,
                        out.count);
    void *values;
    SPF_TRY(check(ort.api->GetTensorMutableData(value, &values)));
    memcpy(out.values, values, count * sizeof *out.values);
    return SPF_OK;
}

spf_status spf_onnx_run(const spf_model_output *outputs, size_t count,
                        const spf_onnx_session *session, float *input, int width, int height)
{
    const char *names[SPF_MAX_OUTPUTS];
    for (size_t i = 0; i < count; i++)
        names[i] = outputs[i].name ? outputs[i].name : session->output_name;
    const int64_t shape[] = {1, 3, height, width};
    size_t bytes = 3 * sizeof *input * (size_t)width * (size_t)height;
    OrtValue *picture, *results[SPF_MAX_OUTPUTS] = {0};
    SPF_TRY(check(ort.api->CreateTensorWithDataAsOrtValue(ort.memory, input, bytes, shape,
                                                          SPF_COUNT(shape), ORT_FLOAT, &picture)));
    spf_status status =
        check(ort.api->Run(session->handle, NULL, (const char *[]){session->input_name},
                           (const OrtValue *[]){picture}, 1, names, count, results));
    for (size_t i = 0; i < count; i++) {
        if (status == SPF_OK)
            status = copy_output(outputs[i], results[i]);
        ort.api->ReleaseValue(results[i]);
    }
    ort.api->ReleaseValue(picture);
    return status;
}
