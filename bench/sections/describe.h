/* Making a template, which the public API does only on the way to storing it. */
#ifndef SPF_BENCH_DESCRIBE_H
#define SPF_BENCH_DESCRIBE_H

#include "corpus.h"

/* The cells of BENCH_VERSUS_COLUMNS for describing BENCH_PROBES faces with a method that needs no
 * fitting. LBPH gets a detected face's inner part. */
const char *bench_versus_describe(const char *method, spf_face *const *faces);

#endif
