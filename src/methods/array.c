#include "methods/array.h"

#include "core/error.h"
#include "core/util.h"

spf_status spf_array_create(spf_array *out, size_t count, size_t rows, size_t columns)
{
    float *values = spf_alloc(count, rows * columns * sizeof *values);
    if (!values)
        return SPF_FAIL_MEMORY();
    *out = (spf_array){values, count, rows, columns};
    return SPF_OK;
}

spf_status spf_array_from_bytes(spf_array *out, const uint8_t *bytes, size_t count)
{
    SPF_TRY(spf_array_create(out, 1, 1, count));
    for (size_t i = 0; i < count; i++)
        out->values[i] = bytes[i];
    return SPF_OK;
}

void spf_array_clear(spf_array *array)
{
    if (!array)
        return;
    free(array->values);
    *array = (spf_array){0};
}
