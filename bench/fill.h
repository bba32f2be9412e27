/* Galleries too large to enrol from photos. */
#ifndef SPF_BENCH_FILL_H
#define SPF_BENCH_FILL_H

#include "core/random.h"
#include "corpus.h"
#include "methods/method.h"

/* The real templates that synthetic ones are made of. The method must outlast them. */
typedef struct bench_templates {
    const spf_method *method;
    uint8_t *real; /* for free() */
    spf_random random;
} bench_templates;

bench_templates bench_templates_create(const spf_method *method, uint64_t seed);

/* Writes a new template. Each byte of its code is that of some real one, and so is its detail. */
void bench_templates_draw(uint8_t *out, bench_templates *from);

/* Stores people "s<i>" with such templates, for i from `first` up to `end`, in a gallery of that
 * method. Their faces are blank stand-ins, so it is far smaller than a real one. */
void bench_fill(spf_gallery *gallery, const char *method, size_t first, size_t end);

#endif
