#include "describe.h"

#include "methods/method.h"
#include "sections.h"

typedef struct describer {
    spf_method *method;
    spf_face *const *faces;
    uint8_t *template;
} describer;

static describer describer_for(const char *spec, spf_isa isa, spf_face *const *faces)
{
    describer d = {.faces = faces};
    BENCH_OK(spf_method_create(&d.method, spec, isa));
    d.template = spf_alloc(d.method->code_size + d.method->detail_size, 1);
    BENCH_SYSTEM(d.template);
    return d;
}

static void describe_ours(void *context, size_t i)
{
    const describer *d = context;
    BENCH_OK(spf_method_describe(d->template, d->template + d->method->code_size, d->method,
                                 d->faces[i]));
}

static void describe_theirs(void *faces, size_t i)
{
    spf_image picture = spf_face_image(((spf_face **)faces)[i]);
    peer_free(peer_train_lbph(&picture, 1));
}

const char *bench_versus_describe(const char *method, spf_face *const *faces)
{
    spf_face *crops[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++)
        crops[i] = bench_recrop(faces[i], BENCH_WIDTH, BENCH_HEIGHT);
    describer ours[] = {describer_for(method, SPF_ISA_BEST, faces),
                        describer_for(method, SPF_ISA_AVX2, faces)};
    const char *cells = bench_versus((bench_job){describe_theirs, crops, BENCH_PROBES},
                                     (bench_job){describe_ours, &ours[0], BENCH_PROBES},
                                     (bench_job){describe_ours, &ours[1], BENCH_PROBES});
    for (size_t i = 0; i < SPF_COUNT(ours); i++) {
        spf_method_free(ours[i].method);
        free(ours[i].template);
    }
    for (size_t i = 0; i < BENCH_PROBES; i++)
        spf_face_free(crops[i]);
    return cells;
}
