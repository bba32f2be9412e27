/* Reads the people and then the photos, both in order of person, and checks that they agree. */
#include "gallery/census.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/face_record.h"

typedef struct counting {
    spf_census *census;
    size_t people, photos; /* that there should be */
    int64_t *person_id;
    size_t with_photos;
} counting;

static spf_status disagree(const spf_census *census)
{
    return SPF_DAMAGED(census->store, "its lists of people and photos disagree");
}

static spf_status add_person(void *context, spf_person_row person, const char *name)
{
    counting *count = context;
    spf_census *census = count->census;
    if (census->faces.people == count->people)
        return disagree(census);
    size_t place = census->faces.people++;
    count->person_id[place] = person.id;
    if (!name)
        return SPF_OK; /* reported with a photo, by which the person can be removed */
    size_t size = strlen(name) + 1;
    census->names[place] = malloc(size);
    if (!census->names[place])
        return SPF_FAIL_MEMORY();
    memcpy(census->names[place], name, size);
    return SPF_OK;
}

static spf_status add_photo(void *context, spf_photo_row photo)
{
    counting *count = context;
    spf_census *census = count->census;
    if (count->with_photos < census->faces.people &&
        photo.person == count->person_id[count->with_photos])
        count->with_photos++;
    if (count->with_photos == 0 || photo.person != count->person_id[count->with_photos - 1] ||
        census->faces.photos == count->photos || photo.id >= census->next_id ||
        census->place[photo.id])
        return disagree(census);
    if (!census->names[count->with_photos - 1])
        return SPF_DAMAGED(census->store,
                           "the name that goes with photo %lld is altered; remove the photo",
                           (long long)photo.id);
    census->person[census->faces.photos] = (uint32_t)count->with_photos - 1;
    census->photo_id[census->faces.photos] = photo.id;
    census->place[photo.id] = (uint32_t)++census->faces.photos;
    return SPF_OK;
}

static spf_status read_face(spf_face **out, void *context, size_t photo)
{
    spf_census *census = context;
    pthread_mutex_lock(&census->reading);
    spf_status status = spf_face_fetch(out, census->store, census->photo_id[photo]);
    pthread_mutex_unlock(&census->reading);
    return status;
}

static spf_status fill(counting *count)
{
    spf_census *census = count->census;
    if (!census->names || !census->person || !census->photo_id || !census->place ||
        !count->person_id)
        return SPF_FAIL_MEMORY();
    SPF_TRY(spf_store_people(census->store, add_person, count));
    SPF_TRY(spf_store_photos(census->store, add_photo, count));
    bool whole = count->with_photos == count->people && census->faces.photos == count->photos;
    return whole ? SPF_OK : disagree(census);
}

spf_status spf_census_take(spf_census *out, spf_store *store)
{
    *out = (spf_census){.store = store, .reading = PTHREAD_MUTEX_INITIALIZER};
    counting count = {.census = out};
    SPF_TRY(spf_store_count(&count.people, &count.photos, store));
    SPF_TRY(spf_store_next_id(&out->next_id, store, SPF_RECORD_FACE));
    out->names = spf_zalloc(count.people, sizeof *out->names);
    out->person = spf_zalloc(count.photos, sizeof *out->person);
    out->photo_id = spf_zalloc(count.photos, sizeof *out->photo_id);
    out->place = spf_zalloc((size_t)out->next_id, sizeof *out->place);
    out->faces = (spf_face_source){0, 0, out->person, read_face, out};
    count.person_id = spf_zalloc(count.people, sizeof *count.person_id);
    spf_status status = fill(&count);
    free(count.person_id);
    return status;
}

void spf_census_clear(spf_census *census)
{
    for (size_t i = 0; i < census->faces.people; i++)
        free(census->names[i]);
    free(census->names);
    free(census->person);
    free(census->photo_id);
    free(census->place);
    pthread_mutex_destroy(&census->reading);
}

bool spf_census_find_photo(uint32_t *photo, const spf_census *census, int64_t id)
{
    if (id < 1 || id >= census->next_id || !census->place[id])
        return false;
    *photo = census->place[id] - 1;
    return true;
}

bool spf_census_find_person(uint32_t *person, const spf_census *census, const char *name)
{
    for (*person = 0; *person < census->faces.people; ++*person)
        if (strcmp(census->names[*person], name) == 0)
            return true;
    return false;
}
