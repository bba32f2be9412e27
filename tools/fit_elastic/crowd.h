/* Labelled photos from one camera, with the fits of their pairs. */
#ifndef FIT_ELASTIC_CROWD_H
#define FIT_ELASTIC_CROWD_H

#include <spectroface/face.h>

#include "methods/elastic/rate.h"
#include "search/rate.h"

typedef struct photo {
    spf_face *face;
    size_t person;
    size_t session; /* photos are compared within one */
    bool listed;    /* the protocol enrols it */
    bool enrollable;
    spf_traits as_probe, as_template;
} photo;

/* A data set as it is, or changed so as to make strangers look alike. */
typedef enum hardship {
    PLAIN,
    BLURRED,
    OVAL,
    LOOSE,
    TIGHT,
    ONE_LAMP,
    DRAWN,
    DRAWN_SCENES
} hardship;

typedef struct recipe {
    const char *title, *set;
    bool cropped;
    hardship hardship;
} recipe;

typedef struct crowd {
    const recipe *recipe;
    photo *photos;
    size_t count, people;
    float *fits; /* [probe][template], where can_pair() */
} crowd;

enum { CROWDS = 13 };

/* Release them with crowds_clear(), also after a failure. */
spf_status crowds_load(crowd crowds[CROWDS], const char *data_folder);
void crowds_clear(crowd crowds[CROWDS]);

static inline bool can_pair(const crowd *among, size_t probe, size_t enrolled)
{
    const photo *photos = among->photos;
    return probe != enrolled && photos[enrolled].enrollable &&
           photos[probe].session == photos[enrolled].session;
}

static inline spf_pair_score likeness_in(const crowd *among, size_t probe, size_t enrolled,
                                         const spf_elastic_calibration *calibration)
{
    return spf_elastic_score(among->fits[probe * among->count + enrolled],
                             &among->photos[probe].as_probe, &among->photos[enrolled].as_template,
                             calibration);
}

#endif
