/* Made-up sites: conditions and a way of cropping that all photos share. */
#ifndef FIT_ELASTIC_SITES_H
#define FIT_ELASTIC_SITES_H

#include "core/random.h"
#include "face/conditions.h"

/* One condition, moved against the face and faded. */
typedef struct layer {
    size_t kind;
    float right, down, scale, roll; /* the shifts are in boxes */
    float opacity;
} layer;

typedef struct site {
    uint64_t seed;
    layer layers[2];
    size_t layer_count;
    bool cropped; /* the user crops detected faces, to view_at(zoom) */
    double zoom;
} site;

/* Whether the fit may use a kind. The others are kept for judging it. */
bool is_fitted_kind(size_t kind);

/* One kind, as it is. */
site site_with(size_t kind, uint64_t seed);

/* One or two of the fitted kinds, often moved and faded, so that few sites are alike. */
site site_drawn(spf_random *random);

/* The face as it would be at the site. With `realign` a detected one is aligned again, as a
 * condition may pull the alignment towards itself. */
spf_status site_apply(spf_face **out, const site *at, const spf_face *face, uint64_t photo,
                      bool realign);

#endif
