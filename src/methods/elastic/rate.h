/* From the fit of a pair to its score, and from the best two to a stranger rate. */
#ifndef SPF_ELASTIC_RATE_H
#define SPF_ELASTIC_RATE_H

#include "methods/elastic/traits.h"

enum { SPF_DECADES = 4 };

/* tools/fit_elastic makes these. */
typedef struct spf_elastic_calibration {
    float allowances[SPF_TRAITS];
    float usual_rival;            /* the evidence that one stranger in ten reaches */
    float leads[SPF_DECADES + 1]; /* ascending: [k] has a stranger rate of 10^-k */
} spf_elastic_calibration;

extern const spf_elastic_calibration spf_elastic_calibrated;

/* Nothing in it depends on who else is enrolled. */
typedef struct spf_likeness {
    float score;    /* ranks the people */
    float evidence; /* decides whether the first is a match */
    bool of_faces;  /* both pictures show a face */
} spf_likeness;

spf_likeness spf_likeness_of(float fit, const spf_traits *probe, const spf_traits *enrolled,
                             const spf_elastic_calibration *calibration);

/* A person's likeness, from that of the best of so many photos. */
spf_likeness spf_likeness_among(spf_likeness best, size_t photos);

/* The two people with the best scores so far. */
typedef struct spf_standing {
    spf_likeness best, rival;
} spf_standing;

spf_standing spf_standing_empty(void);

/* Of equal scores the one offered first wins. */
void spf_standing_offer(spf_standing *standing, spf_likeness person);

/* How far the best evidence is above what the rival's accounts for. */
float spf_standing_lead(const spf_standing *standing, const spf_elastic_calibration *calibration);

double spf_standing_rate(const spf_standing *standing, const spf_elastic_calibration *calibration);

/* Whether the rival would be a match too, and fits about as well. */
bool spf_standing_contested(const spf_standing *standing,
                            const spf_elastic_calibration *calibration);

#endif
