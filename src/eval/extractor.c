/* A fitted method on its own, outside any gallery. */
#include <spectroface/extractor.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "eval/split.h"

struct spf_extractor {
    spf_method *method;
    spf_split split; /* the faces that it was fitted to; empty if it needs none */
};

static spf_status fit(spf_extractor *extractor, spf_samples samples, const spf_runtime *runtime)
{
    if (samples.count == 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s needs photos of people to be fitted to",
                        extractor->method->spec);
    spf_protocol protocol = {.enroll = samples};
    spf_labels labels;
    SPF_TRY(spf_labels_create(&labels, &protocol));
    spf_status status = spf_split_create(&extractor->split, &labels, 0);
    spf_labels_clear(&labels);
    SPF_TRY(status);
    return spf_method_fit(NULL, NULL, extractor->method, &extractor->split.faces, runtime);
}

spf_status spf_extractor_create(spf_extractor **out, const char *spec, const spf_sample *samples,
                                size_t count, const spf_runtime *runtime)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(samples || count == 0);
    spf_runtime chosen = runtime ? *runtime : (spf_runtime){0};
    SPF_TRY(spf_runtime_check(&chosen));
    spf_extractor *extractor = calloc(1, sizeof *extractor);
    if (!extractor)
        return SPF_FAIL_MEMORY();
    spf_status status = spf_method_create(&extractor->method, spec, chosen.isa);
    if (status == SPF_OK && extractor->method->class->fit)
        status = fit(extractor, (spf_samples){samples, count}, &chosen);
    if (status == SPF_OK)
        *out = extractor;
    else
        spf_extractor_free(extractor);
    return status;
}

void spf_extractor_free(spf_extractor *extractor)
{
    if (!extractor)
        return;
    spf_split_clear(&extractor->split);
    spf_method_free(extractor->method);
    free(extractor);
}

spf_status spf_extractor_features(spf_array *out, const spf_extractor *extractor,
                                  const spf_face *face)
{
    SPF_REQUIRE(out);
    *out = (spf_array){0};
    SPF_REQUIRE(extractor && face);
    const spf_method *method = extractor->method;
    if (!method->class->features)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "only the papers' methods give their features, not %s",
                        method->spec);
    uint8_t *code = spf_alloc(1, method->code_size + method->detail_size);
    if (!code)
        return SPF_FAIL_MEMORY();
    spf_status status = spf_method_describe(code, code + method->code_size, method, face);
    if (status == SPF_OK)
        status = method->class->features(out, method, code);
    free(code);
    return status;
}

spf_status spf_extractor_basis(spf_array *vectors, spf_array *mean, const spf_extractor *extractor)
{
    SPF_REQUIRE(vectors && mean);
    *vectors = *mean = (spf_array){0};
    SPF_REQUIRE(extractor);
    const spf_method *method = extractor->method;
    if (!method->class->basis)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s is not fitted, so it has no basis", method->spec);
    spf_status status = method->class->basis(vectors, mean, method);
    if (status != SPF_OK) {
        spf_array_clear(vectors);
        spf_array_clear(mean);
    }
    return status;
}

spf_status spf_extractor_illustrate(const spf_extractor *extractor, const spf_face *face,
                                    spf_picture_fn *receive, void *user)
{
    SPF_REQUIRE(extractor && face && receive);
    const spf_method *method = extractor->method;
    if (!method->class->illustrate)
        return SPF_OK;
    return method->class->illustrate(method, &extractor->split.faces, face, receive, user);
}

spf_status spf_method_illustrate(const char *spec, const spf_sample *samples, size_t count,
                                 const spf_face *face, spf_picture_fn *receive, void *user)
{
    spf_extractor *extractor;
    SPF_TRY(spf_extractor_create(&extractor, spec, samples, count, NULL));
    spf_status status = spf_extractor_illustrate(extractor, face, receive, user);
    spf_extractor_free(extractor);
    return status;
}
