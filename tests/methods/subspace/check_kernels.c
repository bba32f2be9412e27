#include <string.h>

#include "methods/subspace/kernels.h"
#include "support/check.h"

static float *random_floats(spf_random *random, size_t count)
{
    float *values = check_buffer(random, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)spf_random_between(random, -255, 255);
    return values;
}

static void check_project(const spf_subspace_kernels *kernels, spf_random *random, size_t length)
{
    const float *x = random_floats(random, length);
    const float *strip = random_floats(random, length * SPF_STRIP);
    float *got = random_floats(random, SPF_STRIP), want[SPF_STRIP];
    kernels->project(got, x, strip, length);
    spf_subspace_kernels_scalar.project(want, x, strip, length);
    for (size_t k = 0; k < SPF_STRIP; k++)
        CHECK(got[k] == want[k]);
}

static void check_energies(const spf_subspace_kernels *kernels, spf_random *random, size_t length)
{
    size_t count = 1 + length % 10, step = spf_random_below(random, 50);
    const float *x = random_floats(random, (count - 1) * step + length);
    const float *strip = random_floats(random, length * SPF_STRIP);
    float *got = random_floats(random, SPF_STRIP), want[SPF_STRIP];
    memcpy(want, got, sizeof want);
    kernels->add_energies(got, x, count, step, strip, length);
    spf_subspace_kernels_scalar.add_energies(want, x, count, step, strip, length);
    for (size_t k = 0; k < SPF_STRIP; k++)
        CHECK(got[k] == want[k]);
}

static void check_dot(const spf_subspace_kernels *kernels, spf_random *random, size_t length)
{
    const float *origin = random_floats(random, length);
    const float *a = random_floats(random, length), *b = random_floats(random, length);
    CHECK(kernels->dot_from(origin, a, b, length) ==
          spf_subspace_kernels_scalar.dot_from(origin, a, b, length));
}

void check_kernels(spf_isa isa, spf_random *random)
{
    for (size_t n = 0; n <= 40; n++) {
        check_project(spf_subspace_kernels_for(isa), random, n);
        check_energies(spf_subspace_kernels_for(isa), random, n);
        check_dot(spf_subspace_kernels_for(isa), random, n * SPF_PARTIALS);
        check_release();
    }
}
