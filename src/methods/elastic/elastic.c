/* Elastic matching of local spectra: the project's own method.
 *
 * It keeps two ideas of the voting paper, Fourier magnitudes on a polar grid and many regions that
 * each have a say, and makes them local, movable and soft:
 *
 *     spectra.c   a small spectrum at every second pixel
 *     template.c  patches of spectra, whitened to unit vectors; parts of an enrolled face look for
 *                 their best place in the probe, as they are and mirrored, and the mean of their
 *                 cosines is the pair's fit
 *     code.c      a compact code of the whole face, which picks the shortlist
 *     occlusion.c how much of each part is not the face's own
 *     traits.c    what else in a picture raises the fit of any two people
 *     evidence.c  from the fits and traits to a score and a decision
 *
 * Matching local Gabor magnitudes at movable nodes goes back to Lades and others, "Distortion
 * invariant object recognition in the dynamic link architecture", 1993. Here there is no graph to
 * optimise: every move is tried, in 8-bit arithmetic. */
#include "methods/elastic/elastic.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/elastic/evidence.h"
#include "methods/elastic/template.h"

typedef struct spf_elastic {
    spf_describer describer;
    int shortlist; /* the option */
} spf_elastic;

static const spf_option options[] = {
    {"shortlist",
     "people to match in full among up to 100, and as many more for each tenfold; 0 for everybody",
     SPF_OPTION_INT, offsetof(spf_elastic, shortlist), "20", 0, 100000, .same_templates = true},
    {0}};

static spf_status init(spf_method *method)
{
    spf_elastic *state = method->state;
    if (state->shortlist == 1)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "elastic: shortlist must be 0, or at least 2, since a "
                                          "match is judged against the runner-up");
    return SPF_OK;
}

static spf_status open_method(spf_method *method)
{
    spf_elastic *state = method->state;
    spf_describer_init(&state->describer, &spf_elastic_fitted, method->isa);
    method->shortlist = (size_t)state->shortlist;
    method->calibration = &spf_elastic_calibrated.table;
    method->code_size = SPF_CODE_SIZE;
    method->detail_size = sizeof(spf_elastic_detail);
    method->probe_size = sizeof(spf_elastic_probe);
    return SPF_OK;
}

static spf_status describe(void *code, void *detail, const spf_method *method, const spf_face *face)
{
    const spf_elastic *state = method->state;
    return spf_elastic_describe(code, detail, &state->describer, face);
}

static spf_status prepare(void *probe, const spf_method *method, const spf_face *face)
{
    const spf_elastic *state = method->state;
    return spf_elastic_prepare(probe, &state->describer, face);
}

static void scan(int32_t *out, const spf_method *method, const void *probe, const uint8_t *codes,
                 size_t count)
{
    const spf_elastic *state = method->state;
    const spf_elastic_probe *face = probe;
    state->describer.scan->dots(out, codes, count, face->code, SPF_CODE_SIZE);
}

static bool same_code(const int8_t *probe, const uint8_t *enrolled)
{
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        if (probe[i] + SPF_BYTE_ZERO != enrolled[i])
            return false;
    return true;
}

/* An equal code means the enrolled picture itself, which matches however little of it is face. */
static spf_pair_score match(const spf_method *method, const void *probe, const void *code,
                            const void *detail)
{
    const spf_elastic *state = method->state;
    const spf_elastic_probe *face = probe;
    const spf_elastic_detail *enrolled = detail;
    spf_part_fits fits = spf_elastic_fit(&state->describer, face, enrolled);
    spf_elastic_pair pair = spf_elastic_pair_of(&fits, &face->traits, &enrolled->traits);
    if (enrolled->traits.is_enrollable && same_code(face->code, code))
        return (spf_pair_score){pair.score, 1, SPF_REASON_NONE};
    return spf_elastic_score(&pair, &spf_elastic_calibrated);
}

/* A part speaks for somebody from the first of these, and with full strength from the second. */
static const float faint_fit = 0.4F, full_fit = 0.75F;

/* The square between the centres of the part's cells. */
static spf_region region_of(int part, spf_rect area)
{
    float width = area.width / SPF_CELL_COLUMNS, height = area.height / SPF_CELL_ROWS;
    int row = part / SPF_PART_COLUMNS, column = part % SPF_PART_COLUMNS;
    return (spf_region){.x = area.x + width * ((float)column + 0.5F),
                        .y = area.y + height * ((float)row + 0.5F),
                        .width = width,
                        .height = height,
                        .candidate = -1};
}

static spf_status explain(spf_explanation *out, const spf_method *method, const spf_roster *roster,
                          const spf_query *query, const spf_face *face)
{
    const spf_elastic *state = method->state;
    float best[SPF_PARTS];
    out->count = SPF_PARTS;
    for (int part = 0; part < SPF_PARTS; part++) {
        out->regions[part] = region_of(part, spf_face_area(face, spf_elastic_frame));
        best[part] = faint_fit;
    }
    for (size_t place = 0; place < query->ranking.count; place++) {
        _Alignas(SPF_ALIGN) uint8_t scratch[sizeof(spf_elastic_detail) + SPF_ALIGN];
        const void *detail;
        SPF_TRY(roster->fetch(&detail, scratch, roster, &query->ranking.hits[place].photo, 1));
        spf_part_fits fits = spf_elastic_fit(&state->describer, query->probe, detail);
        for (int part = 0; part < SPF_PARTS; part++)
            if (spf_part_fit(&fits, part) > best[part]) {
                best[part] = spf_part_fit(&fits, part);
                out->regions[part].candidate = (int)place;
                out->regions[part].strength =
                    fminf(1, (best[part] - faint_fit) / (full_fit - faint_fit));
            }
    }
    return SPF_OK;
}

const spf_method_class spf_elastic_class = {
    .info = {"elastic", "elastic matching of local spectra, with a calibrated decision", 3, 1e-4,
             SPF_DETECTOR_CASCADE},
    .options = options,
    .state_size = sizeof(spf_elastic),
    .init = init,
    .open = open_method,
    .describe = describe,
    .prepare = prepare,
    .scan = scan,
    .match = match,
    .explain = explain,
};
