/* A photo's records never change, so they may be read from a later state of the same gallery. */
#include "gallery/details.h"

#include "core/error.h"
#include "core/util.h"
#include "store/history.h"
#include "store/people.h"

_Static_assert((int)SPF_FETCH_BATCH <= (int)SPF_SQL_PARAMETERS, "one statement reads them all");

typedef struct reading {
    const spf_detail_source *source;
    uint8_t *const *out;
    size_t count;
    int64_t ids[SPF_FETCH_BATCH];
    bool found[SPF_FETCH_BATCH];
    spf_face *faces[SPF_FETCH_BATCH]; /* for those that must be derived */
} reading;

static spf_status copy_detail(void *context, int64_t id, spf_span detail)
{
    reading *job = context;
    for (size_t i = 0; i < job->count; i++)
        if (job->ids[i] == id && detail.size == job->source->method->detail_size) {
            memcpy(job->out[i], detail.data, detail.size);
            job->found[i] = true;
        }
    return SPF_OK;
}

static spf_status read_stored(spf_transaction *transaction, void *context)
{
    reading *job = context;
    bool follows;
    SPF_TRY(spf_store_follows(&follows, NULL, transaction, job->source->settings));
    if (!follows)
        return SPF_FAIL(SPF_ERR_DAMAGED, "%s was replaced during a search", transaction->label);
    spf_record_key key = {SPF_RECORD_DETAIL, 0, spf_method_stamp(job->source->method)};
    SPF_TRY(spf_store_get_many(transaction, key, job->ids, job->count, copy_detail, job));
    for (size_t i = 0; i < job->count; i++) {
        spf_photo_row photo;
        if (job->found[i] || job->faces[i])
            continue;
        SPF_TRY(spf_store_photo(&photo, transaction, job->ids[i]));
        SPF_TRY(spf_store_face(&job->faces[i], transaction, job->ids[i]));
    }
    return SPF_OK;
}

static spf_status derive(void *detail, const spf_method *method, const spf_face *face)
{
    void *code = spf_alloc(1, method->code_size);
    spf_status status = code ? spf_method_describe(code, detail, method, face) : SPF_FAIL_MEMORY();
    free(code);
    return status;
}

spf_status spf_read_details(uint8_t *const *out, void *source, const uint32_t *photos, size_t count)
{
    reading job = {source, out, .count = count};
    for (size_t i = 0; i < count; i++)
        job.ids[i] = job.source->photo_ids[photos[i]];
    spf_status status = spf_gallery_read(job.source->gallery, read_stored, &job);
    for (size_t i = 0; i < count; i++) {
        if (status == SPF_OK && job.faces[i])
            status = derive(out[i], job.source->method, job.faces[i]);
        spf_face_free(job.faces[i]);
    }
    return status;
}
