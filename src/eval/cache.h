/* A method that describes each face of a protocol once, however many runs use it. */
#ifndef SPF_EVAL_CACHE_H
#define SPF_EVAL_CACHE_H

#include <spectroface/eval.h>

#include "methods/method.h"

/* Whether a face's template is the same in every run, and gives its probe too. */
static inline bool spf_method_can_cache(const spf_method *method)
{
    return method->class->probe_of_template && !method->class->fit;
}

/* Delivers a method that answers as `method` does, for the protocol's faces only. Free it also
 * after a failure. */
spf_status spf_cached_method_create(spf_method **out, spf_method *method,
                                    const spf_protocol *protocol);

#endif
