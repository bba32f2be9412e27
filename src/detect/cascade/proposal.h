/* What the steps of detection hand to each other: places where the cascade saw a face. */
#ifndef SPF_CASCADE_PROPOSAL_H
#define SPF_CASCADE_PROPOSAL_H

#include "detect/cascade/pyramid.h"
#include "detect/detector.h"

#define SPF_NEAR_SUPPORT (1.0F / 64)

typedef struct spf_proposal {
    spf_pose pose;
    float
        support; /* how many windows passed every stage, plus SPF_NEAR_SUPPORT for each near miss */
    float weight; /* for averaging poses, where near misses count for more */
} spf_proposal;

/* Starts as all zero. Release with free(items), also after a failure. */
typedef struct spf_proposals {
    spf_proposal *items;
    size_t count, capacity;
} spf_proposals;

spf_status spf_proposals_add(spf_proposals *list, spf_proposal proposal);

/* Makes `mean` the weighted mean of both poses, and adds up their support and weight. */
void spf_proposal_merge(spf_proposal *mean, spf_proposal other);

/* Adds one proposal for each group of windows that overlap, best supported first. Reorders
 * `windows`. */
spf_status spf_proposals_group(spf_proposals *out, spf_proposals *windows);

/* Runs the cascade over a grey photo and adds the groups that it finds to an empty list, sorted. */
spf_status spf_scan(spf_proposals *out, spf_image photo, spf_scope scope);

/* Looks at a proposal again, mirrored and turned both ways, and merges in what that shows. */
spf_status spf_proposal_rescan(spf_proposal *proposal, spf_image photo, spf_isa isa);

/* How much a scan is trusted. */
typedef struct spf_thresholds {
    float least; /* the support that makes a proposal worth a second scan */
    float extra; /* added to the support that a sure face needs */
} spf_thresholds;

/* The faces of one photo. Starts as all zero; release with free(sure.items). */
typedef struct spf_findings {
    spf_proposals sure; /* no two overlap */
    spf_proposal
        doubtful; /* the best weaker one that covers the photo's middle, as a subject does */
} spf_findings;

/* Adds a sure face, unless it repeats one. SPF_ERR_LIMIT: too many. */
spf_status spf_findings_keep(spf_findings *found, spf_proposal face);

/* Scans a grey photo and adds the faces that are confirmed. */
spf_status spf_findings_add(spf_findings *found, spf_image photo, spf_scope scope,
                            spf_thresholds thresholds);

/* For a photo in which that found nothing: looks for a large face that is cut off by the photo's
 * edge, badly lit or tilted. */
spf_status spf_findings_retry(spf_findings *found, spf_image photo, spf_scope scope);

#endif
