/* The spectroface of the whole head alone (see spectrum.c), with nothing segmented unless the user
 * gives a mask. A person's score is minus the Euclidean distance to their nearest photo. */
#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/vote/head.h"
#include "methods/vote/vote.h"

typedef struct spectroface_state {
    spf_head_options head; /* first, for SPF_HEAD_OPTIONS */
    spf_spectrum spectrum;
} spectroface_state;

static const spf_option options[] = {SPF_HEAD_OPTIONS, {0}};

static spf_status init(spf_method *method)
{
    spectroface_state *state = method->state;
    spf_spectrum_init(&state->spectrum, state->head.spectrum, method->isa);
    method->code_size = SPF_SPECTRUM_SIZE;
    return spf_head_options_check(&state->head);
}

/* Writes the spectroface, and shows each stage to `observer` unless that is NULL. */
static spf_status transform(uint8_t *out, spf_grey head, const spf_method *method,
                            const spf_face *face, const spf_observer *observer)
{
    const spectroface_state *state = method->state;
    SPF_TRY(spf_head_picture(head, face, method->isa));
    SPF_TRY(spf_observe(observer, "head", spf_grey_view(head)));
    if (state->head.normalise)
        SPF_TRY(spf_normalise_windows(head, spf_grey_view(head), state->head.window, method->isa));
    SPF_TRY(spf_observe(observer, "normalised", spf_grey_view(head)));
    return spf_spectrum_describe(out, &state->spectrum, spf_grey_view(head), observer);
}

static spf_status describe_observed(uint8_t *out, const spf_method *method, const spf_face *face,
                                    const spf_observer *observer)
{
    const spectroface_state *state = method->state;
    spf_grey head;
    SPF_TRY(spf_grey_create(&head, spf_head_side(&state->head), spf_head_side(&state->head)));
    spf_status status = transform(out, head, method, face, observer);
    free(head.pixels);
    return status;
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    (void)detail;
    return describe_observed(code, method, face, NULL);
}

static spf_status illustrate(const spf_method *method, const spf_face_source *faces,
                             const spf_face *face, spf_picture_fn *receive, void *user)
{
    (void)faces;
    uint8_t code[SPF_SPECTRUM_SIZE];
    return describe_observed(code, method, face, &(spf_observer){receive, user});
}

static spf_status export_features(spf_array *out, const spf_method *method, const void *code)
{
    (void)method;
    return spf_array_from_bytes(out, code, SPF_SPECTRUM_SIZE);
}

static void offer_person(spf_query *query, const spf_vote_kernels *kernels,
                         const spf_roster *roster, uint32_t person)
{
    uint64_t least = UINT64_MAX;
    uint32_t nearest = 0;
    for (uint32_t photo = roster->first[person]; photo < roster->first[person + 1]; photo++) {
        if (spf_query_skips(query, roster, photo))
            continue;
        const uint8_t *code = roster->codes + (size_t)photo * SPF_SPECTRUM_SIZE;
        uint64_t distance = kernels->distance(query->probe, code, SPF_SPECTRUM_SIZE);
        if (distance < least) {
            least = distance;
            nearest = photo;
        }
    }
    if (least != UINT64_MAX)
        spf_ranking_offer(&query->ranking, (spf_hit){person, nearest, 0 - sqrtf((float)least)});
}

static spf_status search(spf_query *queries, size_t count, const spf_method *method,
                         const spf_roster *roster)
{
    const spf_vote_kernels *kernels = spf_vote_kernels_for(method->isa);
    for (uint32_t person = 0; person < roster->people; person++)
        for (size_t q = 0; q < count; q++)
            offer_person(&queries[q], kernels, roster, person);
    return SPF_OK;
}

const spf_method_class spf_spectroface_class = {
    .info = {"spectroface", "Fourier magnitudes of the wavelet low band (Lai, Yuen and Feng)",
             .version = 1},
    .options = options,
    .state_size = sizeof(spectroface_state),
    .init = init,
    .describe = describe,
    .search = search,
    .illustrate = illustrate,
    .features = export_features,
};
