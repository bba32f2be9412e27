/* The library's own use of a runtime. spf_parallel_for() is public, in base.h. */
#ifndef SPF_CORE_PARALLEL_H
#define SPF_CORE_PARALLEL_H

#include <spectroface/base.h>

/* How many threads spf_parallel_for() would use for many tasks. */
size_t spf_parallel_width(const spf_runtime *runtime);

/* Tells the runtime's callback, if any, unless this is one of spf_parallel_for()'s further threads
 * or the callback itself is calling. SPF_ERR_CANCELLED if that asks to stop. */
spf_status spf_progress(const spf_runtime *runtime, size_t done, size_t total);

/* For public calls: SPF_ERR_ARGUMENT if a field is out of range. */
spf_status spf_runtime_check(const spf_runtime *runtime);

#endif
