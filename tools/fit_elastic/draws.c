#include "draws.h"

#include "core/error.h"
#include "core/random.h"

enum { DRAWS = 200 };

/* Walks the photos in a random order, and enrols the first that may be of each new person. */
static size_t draw_gallery(size_t *gallery, size_t wanted, const crowd *from, bool any_photo,
                           spf_random *random)
{
    for (size_t i = 0; i < from->count; i++) {
        size_t other = spf_random_below(random, i + 1);
        gallery[i] = other < i ? gallery[other] : i;
        gallery[other] = i;
    }
    size_t count = 0;
    for (size_t i = 0; i < from->count && count < wanted; i++) {
        const photo *next = &from->photos[gallery[i]];
        bool takes = any_photo ? next->enrollable : next->listed;
        for (size_t j = 0; j < count && takes; j++)
            takes = from->photos[gallery[j]].person != next->person &&
                    from->photos[gallery[j]].session == next->session;
        if (takes)
            gallery[count++] = gallery[i];
    }
    return count;
}

/* False if the photo is enrolled, or of another session. */
static bool search(trial *out, const crowd *from, size_t probe, const size_t *gallery, size_t count,
                   const spf_elastic_calibration *calibration)
{
    *out = (trial){spf_top_two_empty(), true, false};
    for (size_t i = 0; i < count; i++) {
        if (!can_pair(from, probe, gallery[i]))
            return false;
        spf_pair_score likeness = likeness_in(from, probe, gallery[i], calibration);
        bool own = from->photos[gallery[i]].person == from->photos[probe].person;
        out->stranger &= !own;
        out->right = likeness.score > out->standing.best.score ? own : out->right;
        spf_top_two_offer(&out->standing, likeness);
    }
    return count > 0;
}

spf_status draw_trials(trials *out, const crowd *from, gallery_size size, bool any_photo,
                       const spf_elastic_calibration *calibration)
{
    size_t wanted = size == ONE_PERSON ? 1 : size == FIVE_PEOPLE ? 5 : from->people / 2;
    bool one_lamp = from->recipe->hardship == ONE_LAMP;
    size_t draws = one_lamp ? 20 * DRAWS : DRAWS; /* each has so few probes */
    size_t *gallery = spf_alloc(from->count, sizeof *gallery);
    *out = (trials){spf_alloc(draws * (one_lamp ? from->people : from->count), sizeof(trial)), 0};
    if (!gallery || !out->items) {
        free(gallery);
        free(out->items);
        return SPF_FAIL_MEMORY();
    }
    spf_random random = {1};
    for (size_t draw = 0; draw < draws; draw++) {
        size_t count = draw_gallery(gallery, wanted, from, any_photo, &random);
        for (size_t probe = 0; probe < from->count; probe++) {
            trial one;
            if ((any_photo || !from->photos[probe].listed) &&
                search(&one, from, probe, gallery, count, calibration))
                out->items[out->count++] = one;
        }
    }
    free(gallery);
    return SPF_OK;
}
