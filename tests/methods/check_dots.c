#include <string.h>

#include "methods/dots.h"
#include "support/check.h"

void check_kernels(spf_isa isa, spf_random *random)
{
    for (size_t size = 64; size <= 576; size += 64)
        for (size_t count = 0; count < 10; count++) {
            const uint8_t *rows = check_buffer(random, count * size);
            int8_t *weights = check_buffer(random, size);
            for (size_t i = 0; i < size; i++)
                weights[i] =
                    (int8_t)SPF_CLAMP(weights[i], -SPF_DOTS_WEIGHT_LIMIT, SPF_DOTS_WEIGHT_LIMIT);
            int32_t *got = check_buffer(random, count * sizeof *got), want[10];
            spf_dots_kernels_for(isa)->dots(got, rows, count, weights, size);
            spf_dots_kernels_scalar.dots(want, rows, count, weights, size);
            CHECK(memcmp(got, want, count * sizeof *got) == 0);
            check_release();
        }
}
