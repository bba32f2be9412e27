/* The stored templates and basis of a gallery's own method. They only save time: all of them can be
 * derived again from the faces. */
#ifndef SPF_GALLERY_TEMPLATES_H
#define SPF_GALLERY_TEMPLATES_H

#include "gallery/handle.h"

/* The key of one of the method's records. */
spf_record_key spf_template_key(const spf_method *method, spf_record_kind kind, int64_t id);

/* Whether the stored templates are this method's, and cover every photo. */
bool spf_templates_current(const spf_settings *settings, const spf_method *method);

/* A template is its code followed by its detail. */
static inline size_t spf_template_size(const spf_method *method)
{
    return method->code_size + method->detail_size;
}

spf_status spf_template_put(spf_store *store, const spf_method *method, int64_t photo,
                            const uint8_t *template);

/* Gets a code or a detail, which must have the method's size. */
spf_status spf_template_get(spf_span *out, spf_store *store, const spf_method *method,
                            spf_record_kind kind, int64_t photo);

/* Gives a fitted method the stored basis. Does nothing to others. */
spf_status spf_templates_load_basis(spf_method *method, spf_store *store);

/* Erases all templates and the basis. */
spf_status spf_templates_drop(spf_transaction *transaction);

/* Derives and stores them if they are not current, in a change of its own. If that fails, the
 * change that called for it still stands, and readers derive them in memory or say why not. */
void spf_templates_refresh(spf_gallery *gallery);

#endif
