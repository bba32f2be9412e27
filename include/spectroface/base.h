/* Errors, images, names and the use of the CPU: what every other header needs. */
#ifndef SPECTROFACE_BASE_H
#define SPECTROFACE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SPF_API extern "C" __attribute__((visibility("default")))
#else
#define SPF_API __attribute__((visibility("default")))
#endif

#define SPF_VERSION "0.1.0"

/* The version of the library that is linked, which may be later than SPF_VERSION. */
SPF_API const char *spf_version(void);

typedef enum spf_status {
    SPF_OK,
    SPF_ERR_ARGUMENT,  /* the call, an option or a name is wrong */
    SPF_ERR_MEMORY,    /* an allocation failed */
    SPF_ERR_NOT_FOUND, /* no such file, person or photo */
    SPF_ERR_EXISTS,    /* the name, id or file is taken */
    SPF_ERR_IO,        /* the system refused: permissions, a full disk, a lock held too long */
    SPF_ERR_FORMAT,    /* not the kind of file expected, or from a newer release */
    SPF_ERR_DAMAGED,   /* the right kind of file, but truncated or altered */
    SPF_ERR_LIMIT,     /* past a documented limit */
    SPF_ERR_FACE,      /* no usable face: too small, dark or blurred, or one of several */
    SPF_ERR_CANCELLED, /* a callback asked to stop */
    SPF_ERR_AMBIGUOUS  /* several people have the name */
} spf_status;

#define SPF_ERROR_SIZE 1024

/* Why this thread's last failed call failed. It may quote file names, so escape it for display. */
SPF_API const char *spf_last_error(void);

/* Sets that message, for callbacks and for layers built on the library. The arguments may include
 * spf_last_error(). */
SPF_API void spf_error_set(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Eight bits a channel; alpha is ignored. For a YUV frame pass its Y plane as grey. */
typedef enum spf_pixel_format {
    SPF_PIXEL_GREY,
    SPF_PIXEL_RGB,
    SPF_PIXEL_BGR,
    SPF_PIXEL_RGBA,
    SPF_PIXEL_BGRA
} spf_pixel_format;

#define SPF_MAX_SIDE 32768 /* pixels */

/* A view of pixels that somebody else owns. */
typedef struct spf_image {
    const uint8_t *pixels; /* the top left pixel */
    int width, height;     /* 1 to SPF_MAX_SIDE */
    ptrdiff_t stride;      /* bytes from one row to the next; negative for bottom-up images */
    spf_pixel_format format;
} spf_image;

/* Whole pixels from an image's top left corner. */
typedef struct spf_box {
    int x, y, width, height;
} spf_box;

#define SPF_NAME_SIZE 256 /* bytes of UTF-8, with the final NUL */

/* Writes the spelling under which a name is stored: composed (NFC), without outer spaces. Every
 * call that takes a name does this itself.
 * SPF_ERR_ARGUMENT: empty, not UTF-8, or with control characters. SPF_ERR_LIMIT: too long. */
SPF_API spf_status spf_name_normalise(char out[SPF_NAME_SIZE], const char *name);

#define SPF_ID_SIZE 128 /* likewise */

/* The same for a site's own id of a person, such as a staff number. "007" is not "7". NULL and the
 * empty text stand for no id, and give the empty text. */
SPF_API spf_status spf_id_normalise(char out[SPF_ID_SIZE], const char *id);

/* A cap on the instruction set. Results are the same on all of them. */
typedef enum spf_isa {
    SPF_ISA_BEST,
    SPF_ISA_SCALAR,
    SPF_ISA_SSE2,
    SPF_ISA_AVX2,
    SPF_ISA_AVX512, /* with BW, DQ, VL and VNNI */
    SPF_ISA_NEON,
    SPF_ISA_COUNT
} spf_isa;

/* The instruction set that this CPU runs under a cap; never SPF_ISA_BEST. */
SPF_API spf_isa spf_isa_resolve(spf_isa cap);

/* "best", "scalar", "sse2", "avx2", "avx512" or "neon"; NULL for any other value. */
SPF_API const char *spf_isa_name(spf_isa isa);

/* Called during long work, on the thread that asked for it, and with 0 of 1 while it waits for
 * another writer. Return false to stop it. It may read and search a gallery, but not change it. */
typedef bool spf_progress_fn(void *user, size_t done, size_t total);

/* How work is run. All zero is the default. Results never depend on it. */
typedef struct spf_runtime {
    int threads; /* for batches; 0 for one a core */
    spf_isa isa;
    spf_progress_fn *progress; /* may be NULL */
    void *user;                /* passed to progress */
} spf_runtime;

typedef spf_status spf_task_fn(void *context, size_t index);

/* Runs task(context, 0 .. count - 1) on the runtime's threads, the caller's among them, or with
 * `runtime` NULL on that alone. Tasks start in order. After a failure it starts no later one, and
 * reports the failure with the lowest index, message included, as one thread would have. A call
 * from inside a task runs on that task's thread. No thread outlives the call. */
SPF_API spf_status spf_parallel_for(const spf_runtime *runtime, size_t count, spf_task_fn *task,
                                    void *context);

#endif
