/* Reading back who and what is enrolled. */
#include "core/error.h"
#include "core/util.h"
#include "gallery/find.h"
#include "gallery/handle.h"

/* Whom to list, and the people or photos so far. */
typedef struct listing {
    spf_status (*choose)(struct listing *list); /* calls add() for each run of numbers */
    spf_member_fn *take;
    spf_naming wanted;
    int64_t number;
    size_t most;

    spf_transaction *transaction;
    void *items;
    size_t count, capacity;
} listing;

static void *append(listing *list, size_t size)
{
    char *items = spf_grow(list->items, &list->capacity, list->count, size);
    if (!items)
        return NULL;
    list->items = items;
    return memset(items + list->count++ * size, 0, size);
}

static spf_status take_person(void *context, const spf_person_row *person, spf_photo_row photo,
                              spf_photo_records records)
{
    (void)records;
    listing *list = context;
    spf_person *last = list->count ? (spf_person *)list->items + list->count - 1 : NULL;
    if (person->damaged)
        return SPF_NAME_DAMAGED(list->transaction, person->about.person, photo.id);
    if (!last || last->person != person->about.person) {
        if (!(last = append(list, sizeof *last)))
            return SPF_FAIL_MEMORY();
        *last = person->about;
    }
    last->photos += photo.id != 0;
    return SPF_OK;
}

/* A damaged source is left empty: it identifies nobody. */
static spf_status take_photo(void *context, const spf_person_row *person, spf_photo_row photo,
                             spf_photo_records records)
{
    listing *list = context;
    if (!photo.id)
        return SPF_OK;
    if (person->damaged)
        return SPF_NAME_DAMAGED(list->transaction, person->about.person, photo.id);
    spf_photo_info *info = append(list, sizeof *info);
    if (!info)
        return SPF_FAIL_MEMORY();
    info->photo = photo.id;
    info->person = photo.person;
    spf_span_to_text(info->name, sizeof info->name, spf_text_span(person->about.name));
    spf_span_to_text(info->id, sizeof info->id, spf_text_span(person->about.id));
    spf_span_to_text(info->source, sizeof info->source, records.source);
    return SPF_OK;
}

static spf_status add(listing *list, int64_t from, int64_t to)
{
    return spf_store_people(list->transaction, from, to,
                            (spf_record_key){.kind = SPF_RECORD_SOURCE}, list->take, list);
}

static spf_status those_after(listing *list)
{
    int64_t last = INT64_MAX;
    if (list->number == INT64_MAX)
        return SPF_OK;
    if (list->most > 0)
        SPF_TRY(spf_store_last_of_page(&last, list->transaction, list->number, list->most));
    return add(list, list->number + 1, last);
}

static spf_status the_numbered(listing *list)
{
    spf_person_row person;
    SPF_TRY(spf_store_person(&person, list->transaction, list->number));
    return add(list, list->number, list->number);
}

static spf_status the_named(listing *list)
{
    spf_person_row person;
    SPF_TRY(spf_require_person(&person, list->transaction, &list->wanted));
    return add(list, person.about.person, person.about.person);
}

static spf_status all_so_named(listing *list)
{
    spf_numbers found = {0};
    spf_status status =
        spf_store_find_people(&found, list->transaction, list->wanted.name, list->wanted.id);
    for (size_t i = 0; i < found.count && status == SPF_OK; i++)
        status = add(list, found.items[i], found.items[i]);
    free(found.items);
    return status;
}

static spf_status the_photos_owner(listing *list)
{
    spf_photo_row photo;
    SPF_TRY(spf_store_photo(&photo, list->transaction, list->number));
    return add(list, photo.person, photo.person);
}

static spf_status fill(spf_transaction *transaction, void *context)
{
    listing *list = context;
    list->transaction = transaction;
    list->count = 0;
    return list->choose(list);
}

/* Gives the items, for free(), or after a failure NULL and 0. */
static void *deliver(spf_status *status, size_t *count, spf_gallery *gallery, listing *list)
{
    if (*status == SPF_OK)
        *status = gallery ? spf_gallery_read(gallery, fill, list)
                          : SPF_FAIL(SPF_ERR_ARGUMENT, "listing needs a gallery");
    *count = *status == SPF_OK ? list->count : 0;
    if (*status == SPF_OK)
        return list->items;
    free(list->items);
    return NULL;
}

spf_status spf_gallery_people(spf_person **out, size_t *count, spf_gallery *gallery, int64_t after,
                              size_t most)
{
    SPF_REQUIRE(out && count);
    spf_status status = SPF_OK;
    listing list = {those_after, take_person, .number = after, .most = most};
    *out = deliver(&status, count, gallery, &list);
    return status;
}

spf_status spf_gallery_people_with(spf_person **out, size_t *count, spf_gallery *gallery,
                                   const char *name, const char *id)
{
    SPF_REQUIRE(out && count);
    listing list = {all_so_named, .take = take_person};
    spf_status status = spf_naming_make(&list.wanted, id && *id ? NULL : name, id);
    *out = deliver(&status, count, gallery, &list);
    return status;
}

void spf_people_free(spf_person *people)
{
    free(people);
}

static spf_status one_person(spf_person *out, spf_status status, spf_gallery *gallery,
                             listing *list)
{
    size_t count;
    spf_person *people = deliver(&status, &count, gallery, list);
    *out = count ? *people : (spf_person){0};
    free(people);
    return status;
}

spf_status spf_gallery_find(spf_person *out, spf_gallery *gallery, const char *name, const char *id)
{
    SPF_REQUIRE(out);
    listing list = {the_named, .take = take_person};
    return one_person(out, spf_naming_make(&list.wanted, id && *id ? NULL : name, id), gallery,
                      &list);
}

spf_status spf_gallery_person(spf_person *out, spf_gallery *gallery, int64_t person)
{
    SPF_REQUIRE(out);
    return one_person(out, SPF_OK, gallery,
                      &(listing){the_numbered, take_person, .number = person});
}

spf_status spf_gallery_list(spf_photo_info **out, size_t *count, spf_gallery *gallery,
                            const char *name)
{
    SPF_REQUIRE(out && count);
    listing list = {name ? the_named : those_after, .take = take_photo};
    spf_status status = name ? spf_naming_make(&list.wanted, name, NULL) : SPF_OK;
    *out = deliver(&status, count, gallery, &list);
    return status;
}

spf_status spf_gallery_photos(spf_photo_info **out, size_t *count, spf_gallery *gallery,
                              int64_t person)
{
    SPF_REQUIRE(out && count);
    spf_status status = SPF_OK;
    *out = deliver(&status, count, gallery, &(listing){the_numbered, take_photo, .number = person});
    return status;
}

void spf_photo_list_free(spf_photo_info *list)
{
    free(list);
}

spf_status spf_gallery_photo(spf_photo_info *out, spf_gallery *gallery, int64_t photo)
{
    SPF_REQUIRE(out);
    size_t count;
    spf_status status = SPF_OK;
    spf_photo_info *photos = deliver(&status, &count, gallery,
                                     &(listing){the_photos_owner, take_photo, .number = photo});
    *out = (spf_photo_info){0};
    for (size_t i = 0; i < count; i++)
        if (photos[i].photo == photo)
            *out = photos[i];
    free(photos);
    return status;
}

typedef struct face_reading {
    int64_t photo;
    spf_face *face;
} face_reading;

static spf_status read_face(spf_transaction *transaction, void *context)
{
    face_reading *job = context;
    spf_photo_row row;
    SPF_TRY(spf_store_photo(&row, transaction, job->photo));
    return spf_store_face(&job->face, transaction, job->photo);
}

spf_status spf_gallery_face(spf_face **out, spf_gallery *gallery, int64_t photo)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(gallery);
    face_reading job = {photo, NULL};
    SPF_TRY(spf_gallery_read(gallery, read_face, &job));
    *out = job.face;
    return SPF_OK;
}
