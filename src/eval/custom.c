/* It always counts as a fitted method: fitting is when the number of features becomes known, and
 * that number is its whole basis. The classifiers are those of the subspace methods. */
#include "eval/custom.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/subspace/nearest.h"

typedef struct custom_state {
    spf_method method; /* first, so that spf_method_free() releases all */
    const spf_custom_method *custom;
    size_t length;
} custom_state;

static spf_status call_fit(const spf_custom_method *custom, const spf_face_source *faces)
{
    spf_face **all = spf_zalloc(faces->photos, sizeof(spf_face *));
    if (!all)
        return SPF_FAIL_MEMORY();
    spf_status status = SPF_OK;
    for (size_t i = 0; i < faces->photos && status == SPF_OK; i++)
        status = faces->read(&all[i], faces->context, i);
    if (status == SPF_OK)
        status = custom->fit(custom->user, all, faces->person, faces->photos);
    spf_faces_clear(&(spf_faces){all, faces->photos});
    return status;
}

static spf_status count_features(size_t *out, const spf_custom_method *custom,
                                 const spf_face_source *faces)
{
    spf_face *face;
    SPF_TRY(faces->read(&face, faces->context, 0));
    const float *values;
    spf_status status = custom->describe(&values, out, custom->user, face);
    spf_face_free(face);
    SPF_TRY(status);
    if (*out < 1 || *out > SPF_MAX_CUSTOM_FEATURES)
        return SPF_FAIL(SPF_ERR_LIMIT, "%s gave %zu features, and must give 1 to %d", custom->name,
                        *out, SPF_MAX_CUSTOM_FEATURES);
    return SPF_OK;
}

static spf_status fit(void **basis, size_t *size, const spf_method *method,
                      const spf_face_source *faces, const spf_runtime *runtime)
{
    (void)runtime;
    const custom_state *state = method->state;
    if (state->custom->fit)
        SPF_TRY(call_fit(state->custom, faces));
    size_t length;
    SPF_TRY(count_features(&length, state->custom, faces));
    *basis = malloc(*size = sizeof length);
    if (!*basis)
        return SPF_FAIL_MEMORY();
    memcpy(*basis, &length, sizeof length);
    return SPF_OK;
}

static spf_status load(spf_method *method, const void *basis, size_t size)
{
    custom_state *state = method->state;
    memcpy(&state->length, basis, size);
    method->code_size = state->length * sizeof(float);
    return SPF_OK;
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    (void)detail;
    const custom_state *state = method->state;
    const float *values;
    size_t count;
    SPF_TRY(state->custom->describe(&values, &count, state->custom->user, face));
    if (count != state->length)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s gave %zu features for one face and %zu for another",
                        method->spec, state->length, count);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return SPF_FAIL(SPF_ERR_ARGUMENT, "%s gave %g as feature %zu, which is not finite",
                            method->spec, values[i], i);
    memcpy(code, values, count * sizeof *values);
    return SPF_OK;
}

static spf_status search(spf_query *queries, size_t count, const spf_method *method,
                         const spf_roster *roster)
{
    const custom_state *state = method->state;
    spf_nearest_search(queries, count, method, roster, state->length, state->custom->feature_line);
    return SPF_OK;
}

static const spf_method_class custom_class = {
    .info = {.name = "custom"}, .fit = fit, .load = load, .describe = describe, .search = search};

spf_status spf_custom_method_create(spf_method **out, const spf_custom_method *custom, spf_isa isa)
{
    *out = NULL;
    custom_state *state = malloc(sizeof *state);
    if (!state)
        return SPF_FAIL_MEMORY();
    *state = (custom_state){.method = {.holders = 1,
                                       .class = &custom_class,
                                       .isa = spf_isa_resolve(isa),
                                       .state = state},
                            .custom = custom};
    snprintf(state->method.spec, sizeof state->method.spec, "%s", custom->name);
    *out = &state->method;
    return SPF_OK;
}
