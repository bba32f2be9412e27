/* Holding templates, and serving details to searches. */
#include "search/index.h"

#include <string.h>
#include <sys/mman.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"

/* Enough for a few thousand people, and small beside the codes of 100,000. */
enum { DETAIL_BYTES_KEPT = 64 << 20 };

/* Room for one more detail to keep, or NULL. */
static void *claim_room(spf_index *index)
{
    size_t size = index->method->detail_size;
    if (index->cached >= DETAIL_BYTES_KEPT / size)
        return NULL;
    index->cached++;
    return spf_alloc(1, size);
}

/* Hands the detail to the index, and returns the one in force: another thread may have been first.
 */
static const void *keep(spf_index *index, size_t photo, void *detail)
{
    void *earlier = NULL;
    if (atomic_compare_exchange_strong(&index->cache[photo], &earlier, detail))
        return detail;
    free(detail);
    return earlier;
}

static spf_status fetch(const void **details, uint8_t *scratch, const spf_roster *roster,
                        const uint32_t *photos, size_t count)
{
    spf_index *index = roster->context;
    uint32_t wanted[SPF_FETCH_BATCH];
    uint8_t *into[SPF_FETCH_BATCH];
    struct {
        size_t place;
        void *room;
    } misses[SPF_FETCH_BATCH];
    size_t missed = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t photo = roster->offset + photos[i];
        details[i] = index->cache ? index->cache[photo] : spf_index_detail(index, photo);
        if (details[i])
            continue;
        void *room = claim_room(index);
        details[i] = into[missed] = room ? room : scratch + missed * index->method->detail_size;
        wanted[missed] = photo;
        misses[missed].place = i;
        misses[missed++].room = room;
    }
    spf_status status = missed ? index->read_details(into, roster->reader, wanted, missed) : SPF_OK;
    for (size_t i = 0; i < missed; i++)
        if (status == SPF_OK && misses[i].room)
            details[misses[i].place] = keep(index, wanted[i], misses[i].room);
        else
            free(misses[i].room);
    return status;
}

/* Every search reads all codes, which is a fifth faster from huge pages. It is only advice. */
static void prefer_huge_pages(uint8_t *bytes, size_t size)
{
    enum { HUGE_PAGE = 2 << 20 };
    size_t skip = -(uintptr_t)bytes % HUGE_PAGE;
    if (size >= skip + HUGE_PAGE)
        madvise(bytes + skip, (size - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

spf_status spf_index_allocate(spf_index *index, size_t people, size_t photos)
{
    size_t detail_size = index->method->detail_size;
    index->person = spf_alloc(photos, sizeof *index->person);
    index->first = spf_zalloc(people + 1, sizeof *index->first);
    index->codes = spf_alloc(photos, index->method->code_size);
    if (detail_size && index->read_details)
        index->cache = spf_zalloc(photos, sizeof *index->cache);
    else if (detail_size)
        index->details = spf_alloc(photos, detail_size);
    if (!index->person || !index->first || !index->codes ||
        (detail_size && !index->cache && !index->details))
        return SPF_FAIL_MEMORY();
    prefer_huge_pages(index->codes, photos * index->method->code_size);
    index->roster = (spf_roster){people,       photos, index->person,   index->first,
                                 index->codes, fetch,  .context = index};
    return SPF_OK;
}

spf_status spf_index_reserve(spf_index *index, const spf_face_source *faces)
{
    SPF_TRY(spf_index_allocate(index, faces->people, faces->photos));
    for (uint32_t photo = 0; photo < faces->photos; photo++) {
        index->person[photo] = faces->person[photo];
        index->first[faces->person[photo] + 1] = photo + 1;
    }
    return SPF_OK;
}

void spf_index_set(spf_index *index, size_t photo, const void *code, const void *detail)
{
    const spf_method *method = index->method;
    if (code)
        memcpy(index->codes + photo * method->code_size, code, method->code_size);
    if (detail && index->details)
        memcpy(spf_index_detail(index, photo), detail, method->detail_size);
    /* A snapshot that could not be finished may have left another photo's. */
    if (index->cache && index->cache[photo])
        free(atomic_exchange(&index->cache[photo], NULL));
}

spf_status spf_index_describe(spf_index *index, const spf_face_source *faces, size_t photo)
{
    const spf_method *method = index->method;
    void *kept = index->cache ? claim_room(index) : NULL;
    void *detail = kept || !index->cache ? kept : spf_alloc(1, method->detail_size);
    if (index->cache && !detail)
        return SPF_FAIL_MEMORY();
    spf_face *face = NULL;
    spf_status status = faces->read(&face, faces->context, photo);
    if (status == SPF_OK)
        status =
            spf_method_describe(index->codes + photo * method->code_size,
                                detail ? detail : spf_index_detail(index, photo), method, face);
    spf_face_free(face);
    if (status == SPF_OK && kept)
        keep(index, photo, kept);
    else
        free(detail);
    return status;
}

typedef struct derivation {
    spf_index *index;
    const spf_face_source *faces;
} derivation;

static spf_status describe_one(void *context, size_t photo)
{
    derivation *job = context;
    return spf_index_describe(job->index, job->faces, photo);
}

spf_status spf_index_derive(spf_index *index, const spf_face_source *faces,
                            const spf_runtime *runtime)
{
    if (faces->photos > 0)
        SPF_TRY(spf_method_fit(NULL, NULL, index->method, faces, runtime));
    SPF_TRY(spf_index_reserve(index, faces));
    return spf_parallel_for(runtime, faces->photos, describe_one, &(derivation){index, faces});
}

void spf_index_clear(spf_index *index)
{
    for (size_t photo = 0; index->cache && photo < index->roster.photos; photo++)
        free(index->cache[photo]);
    free(index->cache);
    free(index->details);
    free(index->codes);
    free(index->first);
    free(index->person);
    spf_method_free(index->method);
    memset(index, 0, sizeof *index);
}

spf_roster spf_index_first_people(const spf_index *index, size_t people)
{
    spf_roster roster = index->roster;
    roster.people = people;
    roster.photos = roster.first[people];
    return roster;
}
