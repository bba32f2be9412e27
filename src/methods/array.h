/* Making the arrays in which methods give out their numbers. */
#ifndef SPF_METHODS_ARRAY_H
#define SPF_METHODS_ARRAY_H

#include <spectroface/extractor.h>

/* With uninitialised values. */
spf_status spf_array_create(spf_array *out, size_t count, size_t rows, size_t columns);

/* One row. */
spf_status spf_array_from_bytes(spf_array *out, const uint8_t *bytes, size_t count);

#endif
