/* Calibrating one model file from one photo each of some people.
 *
 * The people are dealt into sites of about 32. Every kind of condition is drawn on every portrait,
 * the same way throughout a site. A condition's pull is the mean, over a site, of what it adds to
 * each person's own direction; axes.c makes the axes from those.
 *
 * The rate table is for conditions that the axes have not seen. Each family of conditions is scored
 * with axes fitted to the other families, among the people of each site. So few pairs cannot show a
 * rate of 1 in 10,000. Each lead is therefore their median plus so many times its distance from
 * their 95th percentile, averaged over the hardest kinds. */
#include "methods/network/fit.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "face/conditions.h"
#include "methods/network/axes.h"
#include "methods/network/calibration_file.h"
#include "methods/network/network.h"

enum { SITE_PEOPLE = 32, MOST_PEOPLE = 6 * SITE_PEOPLE, ROUND = 8, HARDEST_KINDS = 6 };
enum { MOST_KINDS = 128 };

/* For rates of 1, 0.1 and so on. A normal distribution would have 0.78, 1.41, 1.88 and 2.26 from
 * the second on. These are what `london`, whose people are more alike than most, needed in
 * galleries of 1 to 50 after a fit to LFW. */
static const float widths[SPF_DECADES + 1] = {0.65F, 1.47F, 1.92F, 2.28F, 2.62F};

/* The rest of the table, as shares of the lead for 1 in 100. */
static const float usual_rival = 0.65F, close_margin = 0.15F, photo_bias = 0.035F,
                   size_credit = 0.03F;

/* A model that recognises fewer than this share of the portraits under the conditions is unfit. */
static const double least_recognised = 0.2;

/* What strangers reach under one kind. */
typedef struct spread {
    float median, width; /* from the median to the 95th percentile */
} spread;

typedef struct fit {
    const spf_embedder *embedder;
    const spf_face *faces[MOST_PEOPLE];
    size_t people, sites, kinds, size;
    size_t conditions[MOST_KINDS]; /* the number of each kind in face/conditions.h */
    size_t start;                  /* of the round of people being embedded */
    float *directions; /* [people][kinds + 1][size]; the last kind is the clear portrait */
    spf_appearance *appearances; /* [people][kinds + 1] */
    spread *spreads;             /* [kinds] */
    float *pulls;                /* [sites * kinds][size] */
    spf_network_calibration calibration;
    spf_embedding scored[MOST_PEOPLE];
    float pairs[MOST_PEOPLE * SITE_PEOPLE]; /* a site has fewer than twice SITE_PEOPLE */
} fit;

static size_t place_of(const fit *job, size_t person, size_t kind)
{
    return person * (job->kinds + 1) + kind;
}

static const char *family_of(const fit *job, size_t kind)
{
    return spf_condition_family(job->conditions[kind]);
}

static float *direction_of(const fit *job, size_t person, size_t kind)
{
    return job->directions + place_of(job, person, kind) * job->size;
}

static void embedding_of(spf_embedding *out, const fit *job, size_t person, size_t kind)
{
    memcpy(out->direction, direction_of(job, person, kind), job->size * sizeof(float));
    spf_embedding_finish(out, &job->appearances[place_of(job, person, kind)], &job->calibration);
}

static bool same_person(const spf_sample *a, const spf_sample *b)
{
    bool by_id = a->id && *a->id && b->id && *b->id;
    return strcmp(by_id ? a->id : a->name, by_id ? b->id : b->name) == 0;
}

/* Takes the first photo of each person that is fit to enrol. */
static spf_status choose_faces(fit *job, const spf_sample *samples, size_t count)
{
    const spf_sample *taken[MOST_PEOPLE];
    job->people = 0;
    for (size_t i = 0; i < count && job->people < MOST_PEOPLE; i++) {
        SPF_REQUIRE(samples[i].name);
        size_t other = 0;
        while (other < job->people && !same_person(taken[other], &samples[i]))
            other++;
        if (other < job->people || !samples[i].face ||
            spf_face_check(NULL, samples[i].face) != SPF_OK)
            continue;
        taken[job->people] = &samples[i];
        job->faces[job->people++] = samples[i].face;
    }
    if (job->people < SPF_CALIBRATION_LEAST_PEOPLE)
        return SPF_FAIL(
            SPF_ERR_ARGUMENT,
            "calibrating a model needs a clear photo of each of %d people, and these show %zu",
            SPF_CALIBRATION_LEAST_PEOPLE, job->people);
    job->sites = SPF_MAX(job->people / SITE_PEOPLE, 1);
    return SPF_OK;
}

static spf_status draw_condition(spf_planes dst, const uint8_t *clear, size_t kind, size_t site,
                                 size_t person)
{
    enum { SIDE = SPF_PORTRAIT_SIDE, AREA = SIDE * SIDE };
    uint8_t pixels[AREA][3];
    for (size_t i = 0; i < AREA; i++)
        for (size_t channel = 0; channel < 3; channel++)
            pixels[i][channel] = clear[channel * AREA + i];
    spf_canvas canvas = {pixels[0], SIDE, SIDE, (ptrdiff_t)3 * SIDE, SPF_PIXEL_RGB};
    SPF_TRY(spf_condition_draw(canvas, kind, spf_portrait_pose, site, person));
    spf_image drawn = {canvas.pixels, SIDE, SIDE, canvas.stride, canvas.format};
    return spf_planes_resample(dst, drawn, spf_image_rect(drawn), SPF_ISA_BEST);
}

static spf_status embed_person(void *context, size_t index)
{
    const fit *job = context;
    size_t person = job->start + index;
    uint8_t clear[SPF_PORTRAIT_BYTES], pixels[SPF_PORTRAIT_BYTES];
    spf_planes portrait = spf_planes_over(clear, SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE);
    spf_planes drawn = spf_planes_over(pixels, SPF_PORTRAIT_SIDE, SPF_PORTRAIT_SIDE);
    spf_pose pose;
    SPF_TRY(spf_embedder_cut(portrait, &pose, job->embedder, job->faces[person]));
    for (size_t kind = 0; kind <= job->kinds; kind++) {
        if (kind < job->kinds)
            SPF_TRY(
                draw_condition(drawn, clear, job->conditions[kind], person % job->sites, person));
        SPF_TRY(spf_embedder_run(direction_of(job, person, kind),
                                 &job->appearances[place_of(job, person, kind)], job->embedder,
                                 kind < job->kinds ? drawn : portrait));
    }
    return SPF_OK;
}

static void measure_pull(float *pull, const fit *job, size_t site, size_t kind)
{
    /* A few conditions leave nothing of a face, and would otherwise take all the axes. */
    const float longest = 0.35F;
    size_t people = 0;
    memset(pull, 0, job->size * sizeof *pull);
    for (size_t person = site; person < job->people; person += job->sites, people++) {
        const float *drawn = direction_of(job, person, kind);
        const float *clear = direction_of(job, person, job->kinds);
        float own = spf_dot(drawn, clear, job->size);
        for (size_t i = 0; i < job->size; i++)
            pull[i] += drawn[i] - own * clear[i];
    }
    float length = fminf(spf_normalise(pull, job->size) / (float)people, longest);
    for (size_t i = 0; i < job->size; i++)
        pull[i] *= length;
}

/* `left_out` is a family of conditions, or "". */
static void fit_axes(fit *job, const char *left_out)
{
    size_t count = 0;
    for (size_t kind = 0; kind < job->kinds; kind++)
        for (size_t site = 0; site < job->sites; site++)
            if (strcmp(family_of(job, kind), left_out) != 0)
                measure_pull(job->pulls + count++ * job->size, job, site, kind);
    spf_axes_fit(&job->calibration, job->pulls, count);
}

static int ascending(const void *a, const void *b)
{
    return SPF_ORDER(*(const float *)a, *(const float *)b);
}

static int wider_first(const void *left, const void *right)
{
    const spread *a = left, *b = right;
    return SPF_ORDER(b->median + 2 * b->width, a->median + 2 * a->width);
}

/* Evidence below 0 counts as 0, since large allowances would only widen the spread downwards. */
static spread measure_spread(fit *job, size_t kind)
{
    size_t count = 0;
    for (size_t a = 0; a < job->people; a++) {
        embedding_of(&job->scored[a], job, a, kind);
        for (size_t b = a % job->sites; b < a; b += job->sites) {
            spf_pair_score pair =
                spf_embedding_score(&job->scored[a], &job->scored[b], job->size, &job->calibration);
            job->pairs[count++] = pair.reason == SPF_REASON_NONE ? pair.evidence : 0;
        }
    }
    qsort(job->pairs, count, sizeof *job->pairs, ascending);
    float median = fmaxf(job->pairs[count / 2], 0);
    return (spread){median, fmaxf(job->pairs[count - count / 20] - median, 0)};
}

static void fit_usual(fit *job)
{
    float lengths[MOST_PEOPLE];
    for (size_t person = 0; person < job->people; person++) {
        const spf_appearance *clear = &job->appearances[place_of(job, person, job->kinds)];
        lengths[person] = clear->length;
        for (int i = 0; i < SPF_SHADING_SIZE; i++)
            job->calibration.usual_shading[i] += (float)clear->shading[i] / (float)job->people;
    }
    qsort(lengths, job->people, sizeof *lengths, ascending);
    job->calibration.usual_length = lengths[job->people / 2];
}

static spf_rate_table fit_table(fit *job)
{
    spf_rate_table table = {.rival_share = 0.8F, .rival_by_score = 1};
    /* Until the leads are known, no pair is taken for obscured because its evidence is low. */
    job->calibration.table.leads[1] = -INFINITY;
    for (size_t kind = 0; kind < job->kinds; kind++) {
        const char *family = family_of(job, kind);
        if (kind == 0 || strcmp(family, family_of(job, kind - 1)) != 0)
            fit_axes(job, family);
        job->spreads[kind] = measure_spread(job, kind);
    }
    qsort(job->spreads, job->kinds, sizeof *job->spreads, wider_first);
    for (const spread *hard = job->spreads; hard < job->spreads + HARDEST_KINDS; hard++)
        for (int k = 0; k <= SPF_DECADES; k++)
            table.leads[k] += (hard->median + widths[k] * hard->width) / HARDEST_KINDS;
    table.usual_rival = usual_rival * table.leads[2];
    table.close_margin = close_margin * table.leads[2];
    table.photo_bias = photo_bias * table.leads[2];
    table.size_credit = size_credit * table.leads[2];
    return table;
}

static double share_recognised(const fit *job)
{
    size_t recognised = 0;
    for (size_t person = 0; person < job->people; person++) {
        spf_embedding clear, drawn;
        embedding_of(&clear, job, person, job->kinds);
        for (size_t kind = 0; kind < job->kinds; kind++) {
            embedding_of(&drawn, job, person, kind);
            spf_pair_score pair = spf_embedding_score(&clear, &drawn, job->size, &job->calibration);
            recognised +=
                pair.reason == SPF_REASON_NONE && pair.evidence >= job->calibration.table.leads[2];
        }
    }
    return (double)recognised / (double)(job->people * job->kinds);
}

static spf_status run(spf_model_fit *out, fit *job, const spf_runtime *runtime)
{
    job->directions = spf_alloc(place_of(job, job->people, 0), job->size * sizeof(float));
    job->appearances = spf_alloc(place_of(job, job->people, 0), sizeof(spf_appearance));
    job->pulls = spf_alloc(job->sites * job->kinds, job->size * sizeof(float));
    job->spreads = spf_alloc(job->kinds, sizeof *job->spreads);
    if (!job->spreads || !job->directions || !job->appearances || !job->pulls)
        return SPF_FAIL_MEMORY();
    for (size_t count; job->start < job->people; job->start += count) {
        count = SPF_MIN(job->people - job->start, ROUND * spf_parallel_width(runtime));
        SPF_TRY(spf_parallel_for(runtime, count, embed_person, job));
        SPF_TRY(spf_progress(runtime, job->start + count, job->people));
    }
    job->calibration.dimensions = job->size;
    fit_usual(job);
    job->calibration.table = fit_table(job);
    fit_axes(job, "");
    *out = (spf_model_fit){job->people, job->kinds, job->calibration.table.leads[2],
                           .recognised = share_recognised(job)};
    if (out->recognised < least_recognised || out->threshold <= 0)
        return SPF_FAIL(
            SPF_ERR_ARGUMENT,
            "%s cannot tell these people apart; if it takes pixels from -1 to 1, add the "
            "option pixels=signed",
            job->embedder->model->path);
    return spf_calibration_save(out->path, &job->calibration, job->embedder);
}

static spf_status calibrate(spf_model_fit *out, spf_method *method, const spf_sample *samples,
                            size_t count, const char *unseen, const spf_runtime *runtime)
{
    if (method->class != &spf_network_class)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s has no model to calibrate", method->spec);
    spf_network *state = method->state;
    SPF_TRY(spf_network_open_model(state, method->isa));
    fit *job = calloc(1, sizeof *job);
    if (!job)
        return SPF_FAIL_MEMORY();
    job->embedder = &state->embedder;
    for (size_t kind = 0; kind < spf_condition_count() && job->kinds < MOST_KINDS; kind++)
        if (!strstr(unseen, spf_condition_family(kind)))
            job->conditions[job->kinds++] = kind;
    job->size = state->embedder.dimensions;
    spf_status status = job->kinds < HARDEST_KINDS
                            ? SPF_FAIL(SPF_ERR_ARGUMENT, "too few conditions are left")
                            : choose_faces(job, samples, count);
    if (status == SPF_OK)
        status = run(out, job, runtime);
    free(job->spreads);
    free(job->pulls);
    free(job->appearances);
    free(job->directions);
    free(job);
    return status;
}

spf_status spf_network_fit(spf_model_fit *out, const char *spec, const spf_sample *samples,
                           size_t count, const char *unseen, const spf_runtime *runtime)
{
    SPF_REQUIRE(out && (samples || count == 0));
    spf_runtime chosen = runtime ? *runtime : (spf_runtime){0};
    SPF_TRY(spf_runtime_check(&chosen));
    spf_method *method;
    SPF_TRY(spf_method_parse(&method, spec ? spec : spf_network_class.info.name, chosen.isa));
    spf_status status = calibrate(out, method, samples, count, unseen, &chosen);
    spf_method_free(method);
    return status;
}

spf_status spf_model_calibrate(spf_model_fit *out, const char *spec, const spf_sample *samples,
                               size_t count, const spf_runtime *runtime)
{
    return spf_network_fit(out, spec, samples, count, "", runtime);
}
