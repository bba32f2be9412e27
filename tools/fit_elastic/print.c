/* Writes a model as C source. */
#include <stdio.h>

#include "fit.h"

typedef enum kind { BYTES, SIGNED_BYTES, SHORTS, INTS } kind;

static int value_at(const void *array, kind type, size_t index)
{
    switch (type) {
    case BYTES:
        return ((const uint8_t *)array)[index];
    case SIGNED_BYTES:
        return ((const int8_t *)array)[index];
    case SHORTS:
        return ((const int16_t *)array)[index];
    default:
        return ((const int32_t *)array)[index];
    }
}

static void print_array(const char *name, const void *array, kind type, size_t size)
{
    size_t count = type == INTS ? size / 4 : type == SHORTS ? size / 2 : size;
    printf(".%s = {", name);
    for (size_t i = 0; i < count; i++)
        printf("%s%d,", i % 512 ? "" : "\n", value_at(array, type, i));
    printf("},\n");
}

#define PRINT(field, type) print_array(#field, model->field, type, sizeof model->field)

void print_model(const spf_elastic_model *model)
{
    printf("/* Written by tools/fit_elastic. Do not edit. */\n"
           "#include \"methods/elastic/model.h\"\n\n"
           "/* clang-format off */\n"
           "#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
           "const spf_elastic_model spf_elastic_fitted = {\n");
    PRINT(projection.weights, SIGNED_BYTES);
    PRINT(projection.offset, SHORTS);
    PRINT(atoms, BYTES);
    PRINT(mean_outline, BYTES);
    PRINT(code_axes, BYTES);
    PRINT(face_axes, BYTES);
    PRINT(face_zero, INTS);
    PRINT(face_unit, INTS);
    printf("};\n");
}
