/* The twelve regions whose spectrofaces are features 1 to 12. They are counted from 0 here. */
#ifndef SPF_METHODS_VOTE_REGIONS_H
#define SPF_METHODS_VOTE_REGIONS_H

#include "methods/vote/head.h"

enum { SPF_REGIONS = 12 };

typedef enum spf_plane {
    SPF_PLANE_RESIZED,
    SPF_PLANE_NORMALISED,
    SPF_PLANE_GAUSSIAN,
    SPF_PLANE_MEDIAN,
    SPF_PLANE_MEDIAN_CONTOURS,
    SPF_PLANE_GAUSSIAN_CONTOURS,
    SPF_PLANE_HEAD, /* the three masks */
    SPF_PLANE_FACE,
    SPF_PLANE_HAIR,
    SPF_PLANE_REGION, /* the one last drawn */
    SPF_PLANES
} spf_plane;

typedef struct spf_region_options {
    spf_head_options head;
    bool segment; /* off: keep the background of a face that has no mask of its own */
    int fill;     /* around the face in the second region */
    spf_segmenter segmenter;
} spf_region_options;

/* The filtered copies of one head. */
typedef struct spf_regions {
    spf_grey planes[SPF_PLANES];
    uint8_t fill;
    spf_isa isa;
} spf_regions;

/* Release *out with spf_regions_clear(), also after a failure. */
spf_status spf_regions_prepare(spf_regions *out, const spf_region_options *options,
                               const spf_face *face, spf_isa isa);
void spf_regions_clear(spf_regions *regions);

/* The picture lasts until the next one is drawn. */
spf_image spf_region_draw(spf_regions *regions, int region);

const char *spf_region_label(int region);

/* Roughly where the region lies, if the head fills `head`. */
spf_rect spf_region_area(int region, spf_rect head);

#endif
