/* What a gallery stores: a face record, or a method's basis, code or detail. Checksums stop
 * accidents before these are parsed, but a file can be forged.
 *
 * An input alters a sound record, so the corpus outlives changes of format:
 *     which record (1 byte), which method (1), bytes to cut off (2),
 *     then any number of: where, in fours of bytes (2), and what to write there (4). */
#include "fuzz.h"

#include "core/util.h"
#include "face/record.h"
#include "search/index.h"
#include "synth/synth.h"

enum { FACE, BASIS, CODE, DETAIL, RECORDS };
enum { PHOTOS = 4, MAX_METHODS = 16, HEAD = 4, PATCH = 6 };

/* One method with its sound records. */
typedef struct fixture {
    spf_index index;
    void *basis, *probe;
    size_t basis_size;
} fixture;

static spf_face *faces[PHOTOS];

static spf_status read_face(spf_face **out, void *context, size_t photo)
{
    (void)context;
    *out = spf_face_retain(faces[photo]);
    return SPF_OK;
}

static const spf_face_source source = {3, PHOTOS, (const uint32_t[]){0, 0, 1, 2}, read_face, NULL};

static fixture *fixture_of(size_t number)
{
    static fixture fixtures[MAX_METHODS];
    size_t methods = 0;
    spf_method_info info; /* the last method needs a model */
    while (spf_method_at(&info, methods) && info.detector == SPF_DETECTOR_CASCADE)
        methods++;
    expect(methods > 0 && methods <= MAX_METHODS);
    fixture *self = &fixtures[number % methods];
    if (self->probe)
        return self;
    for (size_t i = 0; i < PHOTOS; i++)
        expect(faces[i] || spf_synth_face(&faces[i], source.person[i], i) == SPF_OK);
    const char *name = spf_method_classes[number % methods]->info.name;
    expect(spf_method_create(&self->index.method, name, SPF_ISA_BEST) == SPF_OK);
    spf_method *method = self->index.method;
    expect(spf_method_fit(&self->basis, &self->basis_size, method, &source,
                          &(spf_runtime){.threads = 1}) == SPF_OK);
    expect(spf_index_reserve(&self->index, &source) == SPF_OK);
    for (size_t i = 0; i < PHOTOS; i++)
        expect(spf_index_describe(&self->index, &source, i) == SPF_OK);
    self->probe = spf_alloc(1, method->probe_size);
    expect(spf_method_prepare(self->probe, method, faces[1]) == SPF_OK);
    return self;
}

static void patch(uint8_t *record, size_t size, const uint8_t *data, size_t length)
{
    for (size_t i = HEAD; size && i + PATCH <= length; i += PATCH) {
        size_t at = 4 * (size_t)(data[i] | data[i + 1] << 8) % size;
        memcpy(record + at, data + i + 2, SPF_MIN(4, size - at));
    }
}

/* A copy that is cut and patched, in a block of its exact size, so that overruns show. */
static uint8_t *altered(const void *record, size_t *size, const uint8_t *data, size_t length)
{
    *size -= (size_t)(data[2] | data[3] << 8) % *size;
    uint8_t *copy = malloc(*size);
    expect(copy);
    patch(memcpy(copy, record, *size), *size, data, length);
    return copy;
}

static void describe(const spf_method *method, const spf_face *face)
{
    void *code = spf_alloc(1, method->code_size), *detail = spf_alloc(1, method->detail_size);
    expect(spf_method_describe(code, detail, method, face) == SPF_OK);
    free(code);
    free(detail);
}

static void try_face(const fixture *self, const uint8_t *data, size_t length)
{
    void *sound;
    size_t size;
    expect(spf_face_encode(&sound, &size, faces[0]) == SPF_OK);
    uint8_t *record = altered(sound, &size, data, length);
    spf_face *face;
    if (spf_face_decode(&face, record, size) == SPF_OK) {
        spf_face_check(NULL, face);
        describe(self->index.method, face);
    }
    spf_face_free(face);
    free(record);
    free(sound);
}

static void try_basis(const fixture *self, const uint8_t *data, size_t length)
{
    size_t size = self->basis_size;
    uint8_t *record = altered(self->basis, &size, data, length);
    spf_method *method;
    expect(spf_method_create(&method, self->index.method->spec, SPF_ISA_BEST) == SPF_OK);
    spf_status status = spf_method_load(method, record, size);
    free(record);
    expect(status == SPF_OK || status == SPF_ERR_DAMAGED);
    if (status == SPF_OK)
        describe(method, faces[0]);
    spf_method_free(method);
}

/* The gallery checks a template's size itself, so this one is only patched, and then put back. */
static void try_template(const fixture *self, uint8_t *record, size_t size, const uint8_t *data,
                         size_t length)
{
    uint8_t *sound = malloc(size);
    expect(sound);
    memcpy(sound, record, size);
    patch(record, size, data, length);
    spf_hit hits[2];
    spf_query query = {.probe = self->probe, .ranking = {hits, .capacity = 2}, .stranger_rate = 1};
    spf_status status = spf_method_search(&query, 1, self->index.method, &self->index.roster);
    expect(status == SPF_ERR_DAMAGED || (status == SPF_OK && query.ranking.count > 0));
    for (size_t i = 0; status == SPF_OK && i < query.ranking.count; i++)
        expect(hits[i].photo < PHOTOS && source.person[hits[i].photo] == hits[i].person);
    memcpy(record, sound, size);
    free(sound);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < HEAD)
        return 0;
    const fixture *self = fixture_of(data[1]);
    const spf_method *method = self->index.method;
    int record = data[0] % RECORDS;
    if (record == FACE)
        try_face(self, data, size);
    else if (record == BASIS && self->basis_size)
        try_basis(self, data, size);
    else if (record == CODE)
        try_template(self, self->index.codes, method->code_size, data, size);
    else if (record == DETAIL && method->detail_size)
        try_template(self, self->index.details, method->detail_size, data, size);
    return 0;
}
