/* Telling a live face from a print or a screen. */
#ifndef SPF_TRACK_LIVENESS_H
#define SPF_TRACK_LIVENESS_H

#include "models/model.h"
#include "track/view.h"

/* Starts as all zero. */
typedef struct spf_liveness_check {
    const spf_model *model; /* NULL until the first face in colour */
    const char *gap;        /* why faces are not being checked, or NULL */
    bool impossible;        /* for as long as the tracker lasts */
} spf_liveness_check;

/* Loads nothing. */
void spf_liveness_start(spf_liveness_check *check, const spf_tracker_options *options);

typedef enum spf_live_sample {
    SPF_SAMPLE_UNCHECKED,
    SPF_SAMPLE_LIVE,
    SPF_SAMPLE_UNSURE, /* it may not give a name, and counts for nothing */
    SPF_SAMPLE_SPOOF
} spf_live_sample;

/* Judges the face in one frame. */
spf_status spf_liveness_sample(spf_live_sample *out, spf_liveness_check *check,
                               spf_input_frame *frame, spf_rect box);

/* The latest samples of a visit. Starts as all zero. */
typedef struct spf_live_history {
    unsigned passed; /* a bit for each, the latest lowest */
    int count;
} spf_live_history;

void spf_live_history_add(spf_live_history *history, bool passed);

/* Adds the samples of `later`, in their order. */
void spf_live_history_append(spf_live_history *history, spf_live_history later);

/* By a majority, where a tie is no. */
spf_liveness spf_live_history_verdict(spf_live_history history);

/* Whether there are enough samples, and at most one of them disagrees. */
bool spf_live_history_is_settled(spf_live_history history);

static inline bool spf_is_sure_spoof(spf_live_history history)
{
    return spf_live_history_verdict(history) == SPF_LIVE_NO && spf_live_history_is_settled(history);
}

#endif
