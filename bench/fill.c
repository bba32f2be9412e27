#include "fill.h"

#include <glib.h>

#include "core/error.h"
#include "face/record.h"
#include "gallery/templates.h"
#include "store/people.h"

enum { REAL = 64, FACE_SIDE = 8, PEOPLE_A_CHANGE = 50000 };

bench_templates bench_templates_create(const spf_method *method, uint64_t seed)
{
    size_t size = spf_template_size(method);
    bench_templates made = {method, spf_alloc(REAL, size), {seed}};
    BENCH_SYSTEM(made.real);
    for (size_t i = 0; i < REAL; i++) {
        uint8_t *code = made.real + i * size;
        BENCH_OK(spf_method_describe(code, code + method->code_size, method, bench_detected(i)));
    }
    return made;
}

void bench_templates_draw(uint8_t *out, bench_templates *from)
{
    size_t size = spf_template_size(from->method);
    memcpy(out, from->real + spf_random_below(&from->random, REAL) * size, size);
    for (size_t i = 0; i < from->method->code_size; i++)
        out[i] = from->real[spf_random_below(&from->random, REAL) * size + i];
}

typedef struct filling {
    bench_templates templates;
    uint8_t *template;
    spf_span face;
    size_t first, end;
} filling;

static spf_status add_people(spf_transaction *transaction, void *context)
{
    filling *job = context;
    const spf_method *method = job->templates.method;
    spf_settings_adopt(&transaction->settings, method);
    transaction->settings.templates = spf_method_stamp(method);
    for (size_t i = job->first; i < job->end; i++) {
        spf_person_row person = {0};
        snprintf(person.about.name, sizeof person.about.name, "s%zu", i);
        SPF_TRY(spf_store_put_person(transaction, &person));
        spf_photo_row photo = {.person = person.about.person, .digest = spf_face_digest(job->face)};
        SPF_TRY(spf_store_add_photo(transaction, &photo, job->face, ""));
        bench_templates_draw(job->template, &job->templates);
        SPF_TRY(spf_template_put(transaction, method, photo.id, job->template));
    }
    return SPF_OK;
}

static void *blank_face(size_t *size)
{
    spf_face *face;
    void *record;
    BENCH_OK(spf_face_create(&face, FACE_SIDE, FACE_SIDE, 0));
    memset(face->crop.pixels, 0, FACE_SIDE * FACE_SIDE);
    BENCH_OK(spf_face_encode(&record, size, face));
    spf_face_free(face);
    return record;
}

void bench_fill(spf_gallery *gallery, const char *method, size_t first, size_t end)
{
    spf_method *made;
    BENCH_OK(spf_method_create(&made, method, SPF_ISA_BEST));
    size_t size;
    void *face = blank_face(&size);
    filling job = {bench_templates_create(made, first), g_malloc(spf_template_size(made)),
                   .face = {face, size}};
    for (job.first = first; job.first < end; job.first = job.end) {
        job.end = SPF_MIN(job.first + PEOPLE_A_CHANGE, end);
        BENCH_OK(spf_gallery_write(gallery, add_people, &job));
    }
    g_free(job.template);
    free(job.templates.real);
    free(face);
    spf_method_free(made);
}
