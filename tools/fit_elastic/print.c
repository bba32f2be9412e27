/* Writes the fitted constants as C source. */
#include <stdio.h>

#include "fit.h"

typedef enum kind { BYTES, SIGNED_BYTES, SHORTS, INTS, FLOATS } kind;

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
    size_t count = type >= INTS ? size / 4 : type == SHORTS ? size / 2 : size;
    printf(".%s = {", name);
    for (size_t i = 0; i < count; i++) {
        fputs(i % 512 ? "" : "\n", stdout);
        if (type == FLOATS)
            printf("%.5fF,", ((const float *)array)[i]);
        else
            printf("%d,", value_at(array, type, i));
    }
    printf("},\n");
}

#define PRINT(field, type) print_array(#field, model->field, type, sizeof model->field)

static void print_start(const char *header)
{
    printf("/* Written by tools/fit_elastic. Do not edit. */\n"
           "#include \"methods/elastic/%s\"\n\n/* clang-format off */\n",
           header);
}

static void print_floats(const char *name, const float *values, int count)
{
    printf("    .%s = {", name);
    for (int i = 0; i < count; i++)
        printf("%s%.4fF", i ? ", " : "", values[i]);
    printf("},\n");
}

void print_calibration(const spf_elastic_calibration *calibration)
{
    print_start("evidence.h");
    printf("const spf_elastic_calibration spf_elastic_calibrated = {\n");
    print_floats("allowances", calibration->allowances, SPF_TERMS);
    printf("    .table.usual_rival = %.4fF,\n", calibration->table.usual_rival);
    printf("    .table.rival_share = %.4fF,\n", calibration->table.rival_share);
    printf("    .table.close_margin = %.4fF,\n", calibration->table.close_margin);
    printf("    .table.photo_bias = %.4fF,\n", calibration->table.photo_bias);
    printf("    .table.size_credit = %.4fF,\n", calibration->table.size_credit);
    print_floats("table.leads", calibration->table.leads, SPF_DECADES + 1);
    printf("};\n");
}

void print_model(const spf_elastic_model *model)
{
    print_start("model.h");
    printf("#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
           "const spf_elastic_model spf_elastic_fitted = {\n");
    PRINT(projection.weights, SIGNED_BYTES);
    PRINT(projection.offset, SHORTS);
    PRINT(atoms, BYTES);
    PRINT(mean_pooled, BYTES);
    PRINT(code_axes, BYTES);
    printf(".usual_length = %d,\n", model->usual_length);
    PRINT(face_axes, BYTES);
    PRINT(face_zero, INTS);
    PRINT(face_unit, INTS);
    printf("};\n");
}

void print_network(const spf_occlusion_network *model)
{
    print_start("occlusion.h");
    printf("#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
           "const spf_occlusion_network spf_occlusion_fitted = {\n");
    PRINT(first, FLOATS);
    PRINT(first_bias, FLOATS);
    PRINT(second, FLOATS);
    PRINT(second_bias, FLOATS);
    PRINT(context, FLOATS);
    PRINT(last, FLOATS);
    PRINT(last_bias, FLOATS);
    printf("};\n");
}
