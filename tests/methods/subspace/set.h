/* Small made-up people for the subspace tests: each is a random picture, and each photo adds noise.
 */
#ifndef SPF_TESTS_SET_H
#define SPF_TESTS_SET_H

#include "methods/subspace/subspace.h"
#include "support/test.h"

enum { SET_LIMIT = 600, SET_FEATURES = 128 };

typedef struct face_set {
    spf_face *faces[SET_LIMIT];
    uint32_t person[SET_LIMIT];
    spf_face_source source;
} face_set;

typedef struct features {
    _Alignas(SPF_ALIGN) float at[SET_FEATURES];
} features;

static inline spf_status set_read(spf_face **out, void *context, size_t photo)
{
    *out = spf_face_retain(((face_set *)context)->faces[photo]);
    return SPF_OK;
}

static inline void set_create(face_set *out, spf_size size, size_t people, size_t each,
                              size_t noise)
{
    out->source = (spf_face_source){people, people * each, out->person, set_read, out};
    for (size_t photo = 0; photo < people * each; photo++) {
        spf_random looks = {photo / each}, moment = {1000 + photo};
        assert_ok(spf_face_create(&out->faces[photo], size.width, size.height, false));
        out->faces[photo]->cropped = true;
        out->person[photo] = (uint32_t)(photo / each);
        for (int i = 0; i < size.width * size.height; i++)
            out->faces[photo]->crop.pixels[i] =
                (uint8_t)(spf_random_below(&looks, 200) + spf_random_below(&moment, noise + 1));
    }
}

static inline void set_free(face_set *people)
{
    for (size_t photo = 0; photo < people->source.photos; photo++)
        spf_face_free(people->faces[photo]);
}

static inline spf_method *set_fit(const face_set *people, const char *spec)
{
    spf_method *method;
    assert_ok(spf_method_create(&method, spec, SPF_ISA_BEST));
    assert_ok(spf_method_fit(NULL, NULL, method, &people->source, NULL));
    assert_that(method->code_size <= sizeof(features));
    return method;
}

static inline const spf_basis *basis_of(const spf_method *method)
{
    return ((const spf_subspace *)method->state)->basis;
}

static inline features features_of(const spf_method *method, const spf_face *face)
{
    features out = {{0}};
    assert_ok(spf_method_describe(out.at, NULL, method, face));
    return out;
}

static inline bool near(double got, double want, double tolerance)
{
    return fabs(got - want) <= tolerance * fmax(1, fabs(want));
}

#endif
