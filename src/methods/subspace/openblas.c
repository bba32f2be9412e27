/* Why OpenBLAS is not simply linked: as it loads, it starts a thread for each further core, which
 * spins for about a tenth of a second and maps 128 MiB. If a limit on address space refuses that,
 * the thread retries for ever and the program cannot exit. Only fitting needs it, so nothing else
 * should pay for that.
 *
 * Its results change in the last bits with its thread count, which is one setting for the whole
 * process, and its builds without threads have no locks. So calls take turns, each on one thread,
 * and put back the count that the rest of the program chose.
 *
 * It picks its kernels by CPU, unless OPENBLAS_CORETYPE is set, so a basis can differ in its last
 * bits between machines. With a stored basis, scores are the same everywhere. */
#include "methods/subspace/openblas.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/error.h"

#define LIBRARY "libopenblas.so.0"

/* Address space in MiB: a core's buffer and stack, and the library with what it links. */
enum { SPACE_PER_CORE = 128 + 16, SPACE_FOR_CODE = 64 };

/* Guards OpenBLAS's global state; we have none. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

int spf_openblas_enter(const spf_openblas *blas)
{
    pthread_mutex_lock(&turn);
    int threads = blas->get_threads();
    blas->set_threads(1);
    return threads;
}

void spf_openblas_leave(const spf_openblas *blas, int threads)
{
    blas->set_threads(threads);
    pthread_mutex_unlock(&turn);
}

static spf_status check_address_space(void)
{
    size_t mib = SPACE_FOR_CODE + SPACE_PER_CORE * (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    void *space = mmap(NULL, mib << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (space == MAP_FAILED)
        return SPF_FAIL(SPF_ERR_MEMORY, "out of memory: OpenBLAS needs %zu MiB of address space",
                        mib);
    munmap(space, mib << 20);
    return SPF_OK;
}

static bool find(void *library, const char *name, void *function)
{
    return (*(void **)function = dlsym(library, name)) != NULL;
}

static spf_status open_library(spf_openblas *out)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (!library) {
        SPF_TRY(check_address_space());
        library = dlopen(LIBRARY, RTLD_LAZY | RTLD_NODELETE);
    }
    bool found = library && find(library, "cblas_dgemm", &out->dgemm) &&
                 find(library, "cblas_dsyrk", &out->dsyrk) &&
                 find(library, "dsyevr_", &out->dsyevr) && find(library, "dgesdd_", &out->dgesdd) &&
                 find(library, "openblas_get_num_threads", &out->get_threads) &&
                 find(library, "openblas_set_num_threads", &out->set_threads);
    spf_status status =
        found ? SPF_OK : SPF_FAIL(SPF_ERR_NOT_FOUND, "this method needs OpenBLAS: %s", dlerror());
    if (library)
        dlclose(library);
    return status;
}

spf_status spf_openblas_load(spf_openblas *out)
{
    SPF_TRY(open_library(out));
    /* A first call maps the buffer that later ones reuse, while there is known to be room. */
    double entry = 1, square = 0;
    int threads = spf_openblas_enter(out);
    out->dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, 1, 1, 1, &entry, 1, 0, &square, 1);
    spf_openblas_leave(out, threads);
    return SPF_OK;
}
