/* The part of ONNX Runtime's C API that is used, which is all in its version 5.
 *
 * That API is one table of functions, to which releases only append. Debian 12 has no header for
 * it, and its makers' Python wheel has the library alone. Declaring the entries here lets any build
 * use a runtime that is installed later. The numbers are the entries' places in `struct OrtApi` of
 * onnxruntime_c_api.h. */
#ifndef SPF_MODELS_ONNX_API_H
#define SPF_MODELS_ONNX_API_H

#include <stddef.h>
#include <stdint.h>

enum { ORT_API_VERSION = 5, ORT_DISABLE_ALL = 0, ORT_FLOAT = 1, ORT_LOG_FATAL = 4 };

typedef struct OrtAllocator OrtAllocator;
typedef struct OrtEnv OrtEnv;
typedef struct OrtMemoryInfo OrtMemoryInfo;
typedef struct OrtSession OrtSession;
typedef struct OrtSessionOptions OrtSessionOptions;
typedef struct OrtStatus OrtStatus;
typedef struct OrtTensorInfo OrtTensorInfo;
typedef struct OrtTypeInfo OrtTypeInfo;
typedef struct OrtValue OrtValue;

typedef void OrtLoggingFunction(void *user, int severity, const char *category, const char *name,
                                const char *place, const char *message);

#define ORT_ENTRY(place, declaration)                                                              \
    struct {                                                                                       \
        void (*before_##place[place])(void);                                                       \
        declaration;                                                                               \
    }

/* clang-format off */
typedef union OrtApi {
    ORT_ENTRY(2, const char *(*GetErrorMessage)(const OrtStatus *status));
    ORT_ENTRY(4, OrtStatus *(*CreateEnvWithCustomLogger)(OrtLoggingFunction *log, void *user, int
        severity, const char *name, OrtEnv **out));
    ORT_ENTRY(6, OrtStatus *(*DisableTelemetryEvents)(const OrtEnv *env));
    ORT_ENTRY(8, OrtStatus *(*CreateSessionFromArray)(const OrtEnv *env, const void *bytes, size_t
        size, const OrtSessionOptions *options, OrtSession **out));
    ORT_ENTRY(9, OrtStatus *(*Run)(OrtSession *session, const void *options, const char *const
        *input_names, const OrtValue *const *inputs, size_t input_count, const char *const
        *output_names, size_t output_count, OrtValue **outputs));
    ORT_ENTRY(10, OrtStatus *(*CreateSessionOptions)(OrtSessionOptions **out));
    ORT_ENTRY(11, OrtStatus *(*SetOptimizedModelFilePath)(OrtSessionOptions *options, const char
        *path));
    ORT_ENTRY(17, OrtStatus *(*DisableMemPattern)(OrtSessionOptions *options));
    ORT_ENTRY(23, OrtStatus *(*SetSessionGraphOptimizationLevel)(OrtSessionOptions *options, int
        level));
    ORT_ENTRY(24, OrtStatus *(*SetIntraOpNumThreads)(OrtSessionOptions *options, int threads));
    ORT_ENTRY(33, OrtStatus *(*SessionGetInputTypeInfo)(const OrtSession *session, size_t index,
        OrtTypeInfo **out));
    ORT_ENTRY(34, OrtStatus *(*SessionGetOutputTypeInfo)(const OrtSession *session, size_t index,
        OrtTypeInfo **out));
    ORT_ENTRY(36, OrtStatus *(*SessionGetInputName)(const OrtSession *session, size_t index,
        OrtAllocator *allocator, char **out));
    ORT_ENTRY(37, OrtStatus *(*SessionGetOutputName)(const OrtSession *session, size_t index,
        OrtAllocator *allocator, char **out));
    ORT_ENTRY(49, OrtStatus *(*CreateTensorWithDataAsOrtValue)(const OrtMemoryInfo *memory, void
        *data, size_t bytes, const int64_t *shape, size_t rank, int type, OrtValue **out));
    ORT_ENTRY(51, OrtStatus *(*GetTensorMutableData)(OrtValue *value, void **out));
    ORT_ENTRY(55, OrtStatus *(*CastTypeInfoToTensorInfo)(const OrtTypeInfo *type, const
        OrtTensorInfo **out));
    ORT_ENTRY(60, OrtStatus *(*GetTensorElementType)(const OrtTensorInfo *tensor, int *out));
    ORT_ENTRY(61, OrtStatus *(*GetDimensionsCount)(const OrtTensorInfo *tensor, size_t *out));
    ORT_ENTRY(62, OrtStatus *(*GetDimensions)(const OrtTensorInfo *tensor, int64_t *out, size_t
        count));
    ORT_ENTRY(64, OrtStatus *(*GetTensorShapeElementCount)(const OrtTensorInfo *tensor, size_t
        *out));
    ORT_ENTRY(65, OrtStatus *(*GetTensorTypeAndShape)(const OrtValue *value, OrtTensorInfo **out));
    ORT_ENTRY(69, OrtStatus *(*CreateCpuMemoryInfo)(int allocator_type, int memory_type,
        OrtMemoryInfo **out));
    ORT_ENTRY(76, OrtStatus *(*AllocatorFree)(OrtAllocator *allocator, void *memory));
    ORT_ENTRY(78, OrtStatus *(*GetAllocatorWithDefaultOptions)(OrtAllocator **out));
    ORT_ENTRY(93, void (*ReleaseStatus)(OrtStatus *status));
    ORT_ENTRY(95, void (*ReleaseSession)(OrtSession *session));
    ORT_ENTRY(96, void (*ReleaseValue)(OrtValue *value));
    ORT_ENTRY(98, void (*ReleaseTypeInfo)(OrtTypeInfo *type));
    ORT_ENTRY(99, void (*ReleaseTensorTypeAndShapeInfo)(OrtTensorInfo *tensor));
    ORT_ENTRY(100, void (*ReleaseSessionOptions)(OrtSessionOptions *options));
    ORT_ENTRY(130, OrtStatus *(*AddSessionConfigEntry)(OrtSessionOptions *options, const char *key,
        const char *value));
} OrtApi;
/* clang-format on */

typedef struct OrtApiBase {
    const OrtApi *(*GetApi)(uint32_t version);
    const char *(*GetVersionString)(void);
} OrtApiBase;

#endif
