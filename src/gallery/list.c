/* Reading back who and what is enrolled. */
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/census.h"
#include "gallery/face_record.h"
#include "gallery/handle.h"

typedef struct listing {
    spf_census census;
    spf_photo_info *photos;
    size_t from, to; /* the census's photos that are listed */
} listing;

/* A damaged label is left empty: it identifies nobody. */
static void note_source(void *context, int64_t id, spf_span source)
{
    listing *list = context;
    uint32_t photo;
    if (spf_census_find_photo(&photo, &list->census, id) && photo >= list->from && photo < list->to)
        memcpy(list->photos[photo - list->from].source, source.data,
               SPF_MIN(source.size, SPF_NAME_SIZE - 1));
}

static spf_status narrow_to(listing *list, const spf_gallery *gallery, const char *name)
{
    char spelling[SPF_NAME_SIZE];
    uint32_t person;
    SPF_TRY(spf_name_normalise(spelling, name));
    if (!spf_census_find_person(&person, &list->census, spelling))
        return spf_gallery_lacks(gallery, spelling);
    while (list->census.person[list->from] != person)
        list->from++;
    while (list->census.person[list->to - 1] != person)
        list->to--;
    return SPF_OK;
}

static spf_status fill(listing *list, const spf_transaction *transaction, const char *name)
{
    spf_census *census = &list->census;
    SPF_TRY(spf_census_take(census, transaction->store));
    list->to = census->faces.photos;
    if (name)
        SPF_TRY(narrow_to(list, transaction->gallery, name));
    list->photos = spf_zalloc(list->to - list->from, sizeof *list->photos);
    if (!list->photos)
        return SPF_FAIL_MEMORY();
    for (size_t photo = list->from; photo < list->to; photo++) {
        spf_photo_info *info = &list->photos[photo - list->from];
        info->photo = census->photo_id[photo];
        snprintf(info->name, sizeof info->name, "%s", census->names[census->person[photo]]);
    }
    return spf_store_scan(transaction->store, (spf_record_key){.kind = SPF_RECORD_SOURCE},
                          note_source, list);
}

spf_status spf_gallery_list(spf_photo_info **out, size_t *count, spf_gallery *gallery,
                            const char *name)
{
    SPF_REQUIRE(out && count);
    *out = NULL;
    *count = 0;
    SPF_REQUIRE(gallery);
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, false));
    listing list = {0};
    spf_status status = spf_transaction_end(&transaction, fill(&list, &transaction, name));
    spf_census_clear(&list.census);
    if (status != SPF_OK) {
        free(list.photos);
        return status;
    }
    *out = list.photos;
    *count = list.to - list.from;
    return SPF_OK;
}

void spf_photo_list_free(spf_photo_info *list)
{
    free(list);
}

spf_status spf_gallery_face(spf_face **out, spf_gallery *gallery, int64_t photo)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(gallery);
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, false));
    spf_photo_row row;
    spf_face *face = NULL;
    spf_status status = spf_transaction_photo(&row, &transaction, photo);
    if (status == SPF_OK)
        status = spf_face_fetch(&face, transaction.store, photo);
    status = spf_transaction_end(&transaction, status);
    if (status == SPF_OK)
        *out = face;
    else
        spf_face_free(face);
    return status;
}
