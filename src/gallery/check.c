/* Verifying a whole gallery. Templates that are marked as out of date are no damage. */
#include "core/error.h"
#include "core/parallel.h"
#include "gallery/census.h"
#include "gallery/face_record.h"
#include "gallery/templates.h"

static spf_status check_photo(spf_store *store, const spf_method *derived_by, int64_t photo)
{
    spf_face *face;
    spf_span bytes;
    SPF_TRY(spf_face_fetch(&face, store, photo));
    spf_face_free(face);
    SPF_TRY(spf_store_get(&bytes, store, (spf_record_key){SPF_RECORD_SOURCE, photo, 0}));
    if (derived_by)
        SPF_TRY(spf_template_get(&bytes, store, derived_by, SPF_RECORD_CODE, photo));
    if (derived_by && derived_by->detail_size)
        SPF_TRY(spf_template_get(&bytes, store, derived_by, SPF_RECORD_DETAIL, photo));
    return SPF_OK;
}

static spf_status check_records(const spf_transaction *transaction, const spf_census *census,
                                spf_method *method)
{
    size_t photos = census->faces.photos;
    bool derived = photos > 0 && spf_templates_current(&transaction->settings, method);
    if (derived)
        SPF_TRY(spf_templates_load_basis(method, transaction->store));
    for (size_t i = 0; i < photos; i++) {
        SPF_TRY(check_photo(transaction->store, derived ? method : NULL, census->photo_id[i]));
        SPF_TRY(spf_progress(&transaction->gallery->runtime, i + 1, photos));
    }
    return SPF_OK;
}

static spf_status check(const spf_transaction *transaction)
{
    SPF_TRY(spf_store_check(transaction->store));
    spf_method *method;
    SPF_TRY(spf_transaction_method(&method, transaction));
    spf_census census;
    spf_status status = spf_census_take(&census, transaction->store);
    if (status == SPF_OK)
        status = check_records(transaction, &census, method);
    spf_census_clear(&census);
    spf_method_free(method);
    return status;
}

spf_status spf_gallery_check(spf_gallery *gallery)
{
    SPF_REQUIRE(gallery);
    spf_transaction transaction;
    SPF_TRY(spf_transaction_begin(&transaction, gallery, false));
    return spf_transaction_end(&transaction, check(&transaction));
}
