#include "gallery/likeness.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"

enum { MOST_PHOTOS = 8 };

/* A table is measured to one stranger in 10^4. Beyond that the tail is taken to be a Gaussian's, on
 * which the evidence grows with the square root of the decades. */
float spf_likeness_level(const spf_snapshot *snapshot, double decades)
{
    const float *leads = snapshot->method->calibration->leads;
    decades += log10(fmax(snapshot->for_pairs.factor, 1));
    double share = (sqrt(decades) - sqrt(2)) / (sqrt(4) - sqrt(2));
    return leads[2] + (float)share * (leads[4] - leads[2]);
}

/* About 19 strangers in 20 stay below this, and one photo in 20 of a person who faces the camera.
 */
bool spf_likeness_is_unlike(const spf_snapshot *snapshot, float evidence)
{
    const spf_rate_table *table = snapshot->method->calibration;
    return evidence > -INFINITY && evidence < (table->usual_rival + table->leads[1]) / 2;
}

spf_status spf_likeness_among(spf_likeness *out, const spf_snapshot *snapshot, const void *probe,
                              uint32_t from, uint32_t to)
{
    const spf_method *method = snapshot->method;
    const spf_roster *roster = &snapshot->roster;
    uint32_t photos[MOST_PHOTOS], count = SPF_MIN(to - from, (uint32_t)MOST_PHOTOS);
    for (uint32_t i = 0; i < count; i++)
        photos[i] = to - count + i;
    const void *details[MOST_PHOTOS] = {0};
    uint8_t *scratch = spf_alloc(count, method->detail_size);
    spf_status status = !scratch ? SPF_FAIL_MEMORY()
                        : method->detail_size
                            ? roster->fetch(details, scratch, roster, photos, count)
                            : SPF_OK;
    *out = (spf_likeness){.pair.evidence = -INFINITY};
    for (uint32_t i = 0; status == SPF_OK && i < count; i++) {
        spf_pair_score pair = method->class->match(
            method, probe, roster->codes + photos[i] * method->code_size, details[i]);
        if (pair.evidence > out->pair.evidence)
            *out = (spf_likeness){pair, photos[i]};
    }
    free(scratch);
    return status;
}
