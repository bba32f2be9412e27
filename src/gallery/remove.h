/* Changes that take photos away from a person. */
#ifndef SPF_GALLERY_REMOVE_H
#define SPF_GALLERY_REMOVE_H

#include "gallery/handle.h"
#include "store/people.h"

/* Like spf_gallery_write(). A basis that was fitted to the photos as they were goes in the same
 * change, and is fitted anew afterwards. */
spf_status spf_gallery_regroup(spf_gallery *gallery, spf_work_fn *work, void *context);

/* For such a change. See spf_gallery_merge(). */
spf_status spf_merge_into(spf_transaction *transaction, const spf_person_row *person,
                          spf_person_row *into);

#endif
