/* What the steps of detection hand to each other: places where the cascade saw a face. */
#ifndef SPF_DETECT_SIGHTING_H
#define SPF_DETECT_SIGHTING_H

#include "core/error.h"
#include "detect/pyramid.h"
#include "face/face.h"
#include "image/resample.h"

#define SPF_FAIL_CROWD() SPF_FAIL(SPF_ERR_LIMIT, "the photo has more than %d faces", SPF_MAX_FACES)

#define SPF_NEAR_SUPPORT (1.0F / 64)

typedef struct spf_sighting {
    spf_pose pose;
    float
        support; /* how many windows passed every stage, plus SPF_NEAR_SUPPORT for each near miss */
    float weight; /* for averaging poses, where near misses count for more */
} spf_sighting;

/* Starts as all zero. Release with free(items), also after a failure. */
typedef struct spf_sightings {
    spf_sighting *items;
    size_t count, capacity;
} spf_sightings;

spf_status spf_sightings_add(spf_sightings *list, spf_sighting sighting);

/* Makes `mean` the weighted mean of both poses, and adds up their support and weight. */
void spf_sighting_merge(spf_sighting *mean, spf_sighting other);

/* The pose under a similarity. If that mirrors, the pose must be upright. */
spf_pose spf_pose_map(spf_pose pose, spf_affine map);

/* Adds one sighting for each group of windows that overlap, best supported first. Reorders
 * `windows`. */
spf_status spf_sightings_group(spf_sightings *out, spf_sightings *windows);

/* Runs the cascade over a grey photo and adds the groups that it finds to an empty list, sorted. */
spf_status spf_scan(spf_sightings *out, spf_image photo, spf_scope scope);

/* Looks at a sighting again, mirrored and turned both ways, and merges in what that shows. */
spf_status spf_look_again(spf_sighting *sighting, spf_image photo, spf_isa isa);

/* How much a scan is trusted. */
typedef struct spf_bar {
    float least; /* the support that makes a sighting worth a second look */
    float extra; /* added to the support that a sure face needs */
} spf_bar;

/* The faces of one photo. Starts as all zero; release with free(sure.items). */
typedef struct spf_finds {
    spf_sightings sure; /* no two overlap */
    spf_sighting
        doubtful; /* the best weaker one that covers the photo's middle, as a subject does */
} spf_finds;

/* Adds a sure face, unless it repeats one. SPF_ERR_LIMIT: too many. */
spf_status spf_finds_keep(spf_finds *finds, spf_sighting face);

/* Scans a grey photo and adds the faces that are confirmed. */
spf_status spf_finds_add(spf_finds *finds, spf_image photo, spf_scope scope, spf_bar bar);

/* For a photo in which that found nothing: looks for a large face that is cut off by the photo's
 * edge, badly lit or tilted. */
spf_status spf_finds_retry(spf_finds *finds, spf_image photo, spf_scope scope);

#endif
