/* Reading the details of templates while a search runs. */
#ifndef SPF_GALLERY_DETAILS_H
#define SPF_GALLERY_DETAILS_H

#include "gallery/handle.h"

typedef struct spf_detail_source {
    spf_gallery *gallery;
    const spf_settings *settings; /* as they were when the search's codes were loaded */
    const spf_method *method;
    const uint32_t *photo_ids;
} spf_detail_source;

/* An index's `read_details`, given a spf_detail_source. SPF_ERR_NOT_FOUND: one of the photos has
 * been removed meanwhile. SPF_ERR_DAMAGED also if the gallery has been replaced. */
spf_status spf_read_details(uint8_t *const *out, void *source, const uint32_t *photos,
                            size_t count);

#endif
