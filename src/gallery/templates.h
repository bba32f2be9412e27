/* The stored templates and basis of a gallery's own method. They only save time: all of them can be
 * derived again from the faces. */
#ifndef SPF_GALLERY_TEMPLATES_H
#define SPF_GALLERY_TEMPLATES_H

#include "gallery/handle.h"

/* A template is its code followed by its detail. */
static inline size_t spf_template_size(const spf_method *method)
{
    return method->code_size + method->detail_size;
}

spf_status spf_template_put(spf_transaction *transaction, const spf_method *method, int64_t photo,
                            const uint8_t *template);

/* Gives a fitted method the stored basis. Does nothing to others. */
spf_status spf_templates_load_basis(spf_method *method, spf_transaction *transaction);

/* Erases all templates and the basis. */
spf_status spf_templates_drop(spf_transaction *transaction);

/* Makes the method the gallery's own. */
void spf_settings_adopt(spf_settings *settings, const spf_method *method);

/* For after a change: derives and stores them if they are not current, in a change of its own. If
 * that fails the first change still stands, as the message says, and searches derive them in
 * memory. */
spf_status spf_templates_refresh(spf_gallery *gallery);

#endif
