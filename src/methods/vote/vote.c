/* The 13-feature vote of the voting paper (see docs/papers.md).
 *
 * Twelve features are the spectrofaces of regions of the head, and the thirteenth is its texture.
 * Each votes for the person of its nearest photo, by Euclidean distance, and a strong pair that
 * agrees adds two votes. A template holds the features that vote, in order.
 *
 * The paper names only the winner. To rank everybody, a person's score is
 *
 *     votes + 1/2 for the winner + 1 / (4 + the mean over features of log(1 + distance^2))
 *
 * The last term, for the person's best photo, is at most 1/4, so it only orders equal votes. Its
 * logarithms make the features' different scales irrelevant.
 *
 * What our choices are worth, as rank-1 in percent in experiments 1 and 2:
 *
 *                         orl            yale            caltech
 *     segment=off         89.44, 89.17    98.00, 98.00   96.70, 96.23
 *     padding=off         87.78, 86.11   100.00, 98.00   96.23, 96.23
 *     lbp-counts=plain    88.61, 86.67    99.33, 97.33   97.64, 97.64
 *     offset=1            86.39, 82.78    98.67, 96.67   98.11, 96.23 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/vote/regions.h"
#include "methods/vote/rules.h"
#include "methods/vote/texture.h"
#include "methods/vote/vote.h"

typedef struct vote_state {
    spf_region_options regions; /* first, for SPF_HEAD_OPTIONS */
    spf_rule_options rule_options;
    spf_rules rules;
    spf_texture texture;
    spf_spectrum spectrum;
} vote_state;

#define FIELD(name) offsetof(vote_state, name)

static const spf_option options[] = {
    {"experiment", "the paper's features and rules: 1 all, 2 five of them, 3 without the hair's",
     SPF_OPTION_INT, FIELD(rule_options.experiment), "1", 1, 3, .values = NULL},
    {"features", "which features vote, in place of the experiment's", SPF_OPTION_TEXT,
     FIELD(rule_options.features), "auto", 0, 0, .values = "auto, or like 1+6-9+13"},
    {"pairs", "pairs of features that add two votes when they agree", SPF_OPTION_TEXT,
     FIELD(rule_options.pairs), "auto", 0, 0, .values = "auto, none, or like 6+7/8+9"},
    {"tie", "the feature that breaks ties; 0 for the experiment's", SPF_OPTION_INT,
     FIELD(rule_options.tie), "0", 0, SPF_FEATURES, .values = NULL},
    SPF_HEAD_OPTIONS,
    {"segment", "remove the background of a face that has no mask", SPF_OPTION_SWITCH,
     FIELD(regions.segment), "on", 0, 0, .values = NULL},
    {"fill", "the grey level around the face in feature 2", SPF_OPTION_INT, FIELD(regions.fill),
     "0", 0, 255, .values = NULL},
    {"lbp-size", "of the picture that feature 13 reads", SPF_OPTION_SIZE, FIELD(texture.size),
     "92x112", SPF_TEXTURE_MIN_WINDOW, SPF_TEXTURE_MAX_SIDE, .values = NULL},
    {"lbp-window", "the part of it that one histogram covers", SPF_OPTION_SIZE,
     FIELD(texture.window), "23x16", SPF_TEXTURE_MIN_WINDOW, SPF_TEXTURE_MAX_SIDE, .values = NULL},
    {"lbp-counts", "compare the histograms' square roots, or their counts as the paper does",
     SPF_OPTION_CHOICE, FIELD(texture.counts), "root", 0, 0, .values = "root|plain"},
    {0},
};

/* Only the texture, which comes last, has another size than a spectroface. */
static size_t feature_size(const vote_state *state, size_t voter)
{
    return state->rules.feature[voter] <= SPF_REGIONS ? SPF_SPECTRUM_SIZE
                                                      : spf_texture_size(&state->texture);
}

static size_t template_size(const vote_state *state)
{
    size_t size = 0;
    for (size_t i = 0; i < state->rules.voters; i++)
        size += feature_size(state, i);
    return size;
}

static spf_status init(spf_method *method)
{
    vote_state *state = method->state;
    const spf_head_options *head = &state->regions.head;
    SPF_TRY(spf_head_options_check(head));
    SPF_TRY(spf_rules_parse(&state->rules, &state->rule_options));
    SPF_TRY(spf_texture_init(&state->texture));
    spf_spectrum_init(&state->spectrum, head->spectrum, method->isa);
    spf_segmenter_init(&state->regions.segmenter);
    method->extra_size = SPF_FEATURES * sizeof(uint32_t);
    method->code_size = template_size(state);
    return SPF_OK;
}

size_t spf_vote_voters(int numbers[SPF_MAX_VOTERS], const spf_method *method)
{
    if (method->class != &spf_vote_class)
        return 0;
    const vote_state *state = method->state;
    for (size_t i = 0; i < state->rules.voters; i++)
        numbers[i] = state->rules.feature[i];
    return state->rules.voters;
}

static spf_status describe_texture(uint8_t *out, const spf_texture *texture, const spf_face *face,
                                   spf_isa isa)
{
    spf_grey picture;
    SPF_TRY(spf_grey_create(&picture, texture->size.width, texture->size.height));
    spf_status status = spf_head_picture(picture, face, isa);
    if (status == SPF_OK)
        status = spf_texture_describe(out, texture, spf_grey_view(picture), isa);
    free(picture.pixels);
    return status;
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    (void)detail;
    const vote_state *state = method->state;
    spf_regions regions;
    spf_status status = spf_regions_prepare(&regions, &state->regions, face, method->isa);
    for (size_t i = 0; i < state->rules.voters && status == SPF_OK; i++) {
        uint8_t *out = (uint8_t *)code + i * SPF_SPECTRUM_SIZE;
        int region = state->rules.feature[i] - 1;
        status = region < SPF_REGIONS
                     ? spf_spectrum_describe(out, &state->spectrum,
                                             spf_region_draw(&regions, region), NULL)
                     : describe_texture(out, &state->texture, face, method->isa);
    }
    spf_regions_clear(&regions);
    return status;
}

/* What one query has seen so far. */
typedef struct tally {
    uint64_t nearest[SPF_FEATURES];
    uint32_t votes[SPF_FEATURES];
    spf_hit *hits; /* [people]: the score's last term, or 0 while none of the photos was seen */
} tally;

static void compare(const spf_query *query, tally *seen, const spf_method *method,
                    const spf_roster *roster, uint32_t photo)
{
    const vote_state *state = method->state;
    const spf_vote_kernels *kernels = spf_vote_kernels_for(method->isa);
    const uint8_t *probe = query->probe, *code = roster->codes + photo * method->code_size;
    uint32_t person = roster->person[photo];
    double product = 1;
    for (size_t i = 0; i < state->rules.voters; i++) {
        size_t start = i * SPF_SPECTRUM_SIZE;
        uint64_t distance = kernels->distance(probe + start, code + start, feature_size(state, i));
        product *= (double)(1 + distance);
        if (distance < seen->nearest[i]) {
            seen->nearest[i] = distance;
            seen->votes[i] = person;
        }
    }
    float closeness = (float)(1 / (4 + log(product) / (double)state->rules.voters));
    if (closeness > seen->hits[person].score)
        seen->hits[person] = (spf_hit){person, photo, closeness};
}

static void rank(spf_query *query, const spf_rules *rules, const tally *seen, size_t people)
{
    if (query->extra)
        memcpy(query->extra, seen->votes, sizeof seen->votes);
    uint32_t winner = spf_rules_elect(rules, seen->votes);
    for (uint32_t person = 0; person < people; person++) {
        spf_hit hit = seen->hits[person];
        if (hit.score == 0)
            continue;
        hit.score +=
            (float)spf_rules_count(rules, seen->votes, person) + (person == winner ? 0.5F : 0);
        spf_ranking_offer(&query->ranking, hit);
    }
}

static spf_status search(spf_query *queries, size_t count, const spf_method *method,
                         const spf_roster *roster)
{
    const vote_state *state = method->state;
    spf_hit *hits = spf_zalloc(count * roster->people, sizeof *hits);
    if (!hits)
        return SPF_FAIL_MEMORY();
    tally tallies[SPF_QUERY_BATCH] = {0};
    for (size_t q = 0; q < count; q++) {
        tallies[q].hits = hits + q * roster->people;
        for (size_t i = 0; i < SPF_FEATURES; i++)
            tallies[q].nearest[i] = UINT64_MAX;
    }
    for (uint32_t photo = 0; photo < roster->photos; photo++)
        for (size_t q = 0; q < count; q++)
            if (!spf_query_skips(&queries[q], roster, photo))
                compare(&queries[q], &tallies[q], method, roster, photo);
    for (size_t q = 0; q < count; q++)
        rank(&queries[q], &state->rules, &tallies[q], roster->people);
    free(hits);
    return SPF_OK;
}

static int place_in(const spf_ranking *ranking, uint32_t person)
{
    for (size_t i = 0; i < ranking->count; i++)
        if (ranking->hits[i].person == person)
            return (int)i;
    return -1;
}

static spf_status explain(spf_explanation *out, const spf_method *method, const spf_roster *roster,
                          const spf_query *query, const spf_face *face)
{
    (void)roster;
    const vote_state *state = method->state;
    spf_rect head = spf_head_area(face);
    out->count = state->rules.voters;
    for (size_t i = 0; i < state->rules.voters; i++) {
        int region = state->rules.feature[i] - 1;
        spf_rect area = region < SPF_REGIONS ? spf_region_area(region, head) : head;
        out->regions[i] = (spf_region){area.x,
                                       area.y,
                                       area.width,
                                       area.height,
                                       place_in(&query->ranking, spf_vote_choices(query)[i]),
                                       1,
                                       ""};
        snprintf(out->regions[i].label, sizeof out->regions[i].label, "%s",
                 region < SPF_REGIONS ? spf_region_label(region) : "texture");
    }
    return SPF_OK;
}

static spf_status send_pictures(spf_regions *regions, bool normalised, spf_picture_fn *receive,
                                void *user)
{
    spf_image picture = spf_grey_view(regions->planes[SPF_PLANE_RESIZED]);
    SPF_TRY(receive(user, "normalisation", 0, &picture));
    if (normalised)
        picture = spf_grey_view(regions->planes[SPF_PLANE_NORMALISED]);
    SPF_TRY(receive(user, "normalisation", 1, &picture));
    for (int region = 0; region < SPF_REGIONS; region++) {
        spf_region_draw(regions, region);
        spf_grey drawn = regions->planes[SPF_PLANE_REGION];
        spf_stretch(drawn, regions->isa);
        picture = spf_grey_view(drawn);
        SPF_TRY(receive(user, "region", region + 1, &picture));
    }
    return SPF_OK;
}

static spf_status illustrate(const spf_method *method, const spf_face_source *faces,
                             const spf_face *face, spf_picture_fn *receive, void *user)
{
    (void)faces;
    const vote_state *state = method->state;
    spf_regions regions;
    spf_status status = spf_regions_prepare(&regions, &state->regions, face, method->isa);
    if (status == SPF_OK)
        status = send_pictures(&regions, state->regions.head.normalise, receive, user);
    spf_regions_clear(&regions);
    return status;
}

static spf_status export_features(spf_array *out, const spf_method *method, const void *code)
{
    return spf_array_from_bytes(out, code, template_size(method->state));
}

const spf_method_class spf_vote_class = {
    .info = {"vote", "12 spectrofaces and a texture feature vote (the voting paper)", .version = 1},
    .options = options,
    .state_size = sizeof(vote_state),
    .init = init,
    .describe = describe,
    .search = search,
    .explain = explain,
    .illustrate = illustrate,
    .features = export_features,
};
