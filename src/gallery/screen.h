/* Refusing, or warning of, new photos that would spoil later searches. */
#ifndef SPF_GALLERY_SCREEN_H
#define SPF_GALLERY_SCREEN_H

#include "gallery/handle.h"
#include "gallery/newcomer.h"

/* Judges the newcomers that are wanted, in order, with the handle's method. It sets their status,
 * reason and `namesake_fits`. Their templates, if any, are of the method with this stamp. */
spf_status spf_newcomers_screen(spf_newcomer *newcomers, size_t count, spf_gallery *gallery,
                                uint64_t stamp);

#endif
