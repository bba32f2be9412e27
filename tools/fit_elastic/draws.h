/* Searches in galleries drawn at random from a crowd. */
#ifndef FIT_ELASTIC_DRAWS_H
#define FIT_ELASTIC_DRAWS_H

#include "crowd.h"

typedef enum gallery_size { ONE_PERSON, FIVE_PEOPLE, HALF_THE_PEOPLE, GALLERY_SIZES } gallery_size;

typedef struct trial {
    spf_top_two standing;
    bool stranger, right; /* right: the best person is the probe's */
} trial;

typedef struct trials {
    trial *items; /* for free() */
    size_t count;
} trials;

/* Each person is enrolled with the protocol's photo, or with `any_photo` one drawn at random. */
spf_status draw_trials(trials *out, const crowd *from, gallery_size size, bool any_photo,
                       const spf_elastic_calibration *calibration);

#endif
