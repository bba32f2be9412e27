#include "eval/cache.h"

#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"

enum { FACES_A_THREAD = 32 }; /* between two reports of progress */

typedef struct cache {
    spf_method method; /* first, so that callbacks find the rest */
    spf_method_class class;
    spf_method *original;
    const spf_face **faces; /* in order of address */
    uint8_t *templates;     /* for each face a code, then its detail */
    size_t count, done;
} cache;

static int by_address(const void *a, const void *b)
{
    return SPF_ORDER((uintptr_t) * (const spf_face *const *)a,
                     (uintptr_t) * (const spf_face *const *)b);
}

static uint8_t *template_at(const cache *self, size_t index)
{
    return self->templates + index * (self->method.code_size + self->method.detail_size);
}

static const uint8_t *template_of(const spf_method *method, const spf_face *face)
{
    const cache *self = (const cache *)method;
    const spf_face **at =
        bsearch(&face, self->faces, self->count, sizeof(const spf_face *), by_address);
    return template_at(self, (size_t)(at - self->faces));
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    const uint8_t *kept = template_of(method, face);
    memcpy(code, kept, method->code_size);
    if (method->detail_size)
        memcpy(detail, kept + method->code_size, method->detail_size);
    return SPF_OK;
}

static spf_status prepare(void *probe, const spf_method *method, const spf_face *face)
{
    const uint8_t *kept = template_of(method, face);
    method->class->probe_of_template(probe, method, kept, kept + method->code_size);
    return SPF_OK;
}

static void release(spf_method *method)
{
    cache *self = (cache *)method;
    free(self->templates);
    free(self->faces);
    spf_method_free(self->original);
}

static spf_status describe_next(void *context, size_t index)
{
    const cache *self = context;
    uint8_t *code = template_at(self, self->done + index);
    return spf_method_describe(code, code + self->method.code_size, self->original,
                               self->faces[self->done + index]);
}

static spf_status list_faces(cache *self, const spf_protocol *protocol)
{
    const spf_samples sets[] = {protocol->enroll, protocol->probe, protocol->strangers,
                                protocol->padding};
    size_t most = 0;
    for (size_t k = 0; k < SPF_COUNT(sets); k++)
        most += sets[k].count;
    self->faces = spf_alloc(most, sizeof(const spf_face *));
    self->templates = spf_alloc(most, self->method.code_size + self->method.detail_size);
    if (!self->faces || !self->templates)
        return SPF_FAIL_MEMORY();
    for (size_t k = 0; k < SPF_COUNT(sets); k++)
        for (size_t i = 0; i < sets[k].count; i++)
            if (sets[k].items[i].face)
                self->faces[self->count++] = sets[k].items[i].face;
    qsort(self->faces, self->count, sizeof(const spf_face *), by_address);
    return SPF_OK;
}

spf_status spf_cached_method_create(spf_method **out, spf_method *method,
                                    const spf_protocol *protocol)
{
    cache *self = calloc(1, sizeof *self);
    *out = (spf_method *)self;
    if (!self)
        return SPF_FAIL_MEMORY();
    *self = (cache){.class = *method->class, .original = spf_method_retain(method)};
    spf_method_copy(&self->method, method);
    self->method.class = &self->class;
    self->class.describe = describe;
    self->class.prepare = prepare;
    self->class.release = release;
    SPF_TRY(list_faces(self, protocol));
    const spf_runtime *runtime = &protocol->runtime;
    for (size_t count; self->done < self->count; self->done += count) {
        count = SPF_MIN(self->count - self->done, FACES_A_THREAD * spf_parallel_width(runtime));
        SPF_TRY(spf_parallel_for(runtime, count, describe_next, self));
        SPF_TRY(spf_progress(runtime, self->done + count, self->count));
    }
    return SPF_OK;
}
