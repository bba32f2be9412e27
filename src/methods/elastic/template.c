/* Templates, probes and their score.
 *
 * Much of a patch is what any face has there: an eye corner, the edge of a cheek. Strangers agree
 * on that, the more so under one camera and lamp. So a template keeps of each cell x only what sets
 * it apart from the atoms a, which are the commonest patches of faces:
 *
 *     w_a        = max(0, x.a - max(x.a) + span)^2, scaled to sum to 1
 *     cell       = unit(x - discount * sum of w_a a)
 *     commonness = sum of w_a x.a
 *
 * The atoms know nothing of their place, so this holds however a user has cropped the face. */
#include "methods/elastic/template.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "methods/elastic/outline.h"
#include "methods/elastic/weights.h"

enum { ONE = SPF_UNIT * SPF_UNIT }; /* a cosine of 1 */

enum { SPAN = 8191 }; /* a cosine of about 1/2 */

static const float discount = 0.9F;
static const float handicap = 0.25F;
static const float sharpness = 2;

void spf_describer_init(spf_describer *describer, const spf_elastic_model *model, spf_isa isa)
{
    spf_filter_bank_init(&describer->bank, isa);
    describer->model = model;
    for (int pair = 0; pair < SPF_DEPTH / 2; pair++)
        for (int atom = 0; atom < SPF_ATOMS; atom++)
            for (int i = 0; i < 2; i++)
                describer->paired_atoms[pair][atom][i] = model->atoms[2 * pair + i][atom];
}

static void take_cell(spf_cell *cell, spf_vector_row *row, int column)
{
    uint8_t vector[SPF_DEPTH / 2][2];
    for (int pair = 0; pair < SPF_DEPTH / 2; pair++)
        memcpy(vector[pair], (*row)[pair][SPF_MARGIN_X + spf_cell_position(column)], 2);
    for (int k = 0; k < SPF_DEPTH; k++)
        cell->weights[k] = spf_to_weight(vector[k / 2][k % 2] - SPF_BYTE_ZERO);
    spf_cell_add_up(cell);
}

/* The w_a of one cell. */
typedef struct kinship {
    int8_t weights[SPF_ATOMS];
    int total, commonness;
} kinship;

static void find_kin(kinship *kin, const spf_describer *describer, const spf_cell *cell)
{
    int16_t cosines[SPF_ATOMS], best = INT16_MIN;
    describer->bank.kernels->likeness(cosines, describer->paired_atoms, cell);
    for (int atom = 0; atom < SPF_ATOMS; atom++)
        best = SPF_MAX(best, cosines[atom]);
    int16_t lowest = (int16_t)(best - SPAN), total = 0;
    int weighted = 0;
    for (int atom = 0; atom < SPF_ATOMS; atom++) {
        uint16_t above = (uint16_t)(SPF_MAX(cosines[atom], lowest) - lowest) >> 5;
        int16_t weight = (int16_t)((uint16_t)(above * above) >> 10);
        kin->weights[atom] = (int8_t)weight;
        total = (int16_t)(total + weight);
        weighted += weight * cosines[atom];
    }
    kin->total = total;
    kin->commonness = weighted / total;
}

static void set_apart(spf_cell *cell, const spf_describer *describer, const kinship *kin)
{
    int32_t common[SPF_DEPTH];
    describer->bank.kernels->dots(common, describer->model->atoms[0], SPF_DEPTH, kin->weights,
                                  SPF_ATOMS);
    float rest[SPF_DEPTH], share = discount / (float)kin->total;
    for (int k = 0; k < SPF_DEPTH; k++)
        rest[k] = (float)cell->weights[k] - share * (float)(common[k] - SPF_BYTE_ZERO * kin->total);
    spf_to_weights(cell->weights, rest, SPF_DEPTH, SPF_UNIT);
    spf_cell_add_up(cell);
}

/* A part may be matched mirrored, so it shares its commonness with its opposite. */
static void pool_commonness(spf_traits *traits, int cells[SPF_CELL_ROWS][SPF_CELL_COLUMNS])
{
    for (int part = 0; part < SPF_PARTS; part++) {
        int sum = 0;
        for (int i = 0; i < 4; i++) {
            const int *row = cells[part / SPF_PART_COLUMNS + i / 2];
            int column = part % SPF_PART_COLUMNS + i % 2;
            sum += row[column] + row[SPF_CELL_COLUMNS - 1 - column];
        }
        traits->commonness[part] = (int16_t)(sum / 8);
    }
}

/* The steps that a template and a probe share. */
static spf_status survey(spf_spectra *spectra, int8_t code[SPF_CODE_SIZE], spf_traits *traits,
                         const spf_describer *describer, const spf_face *face)
{
    const spf_elastic_kernels *kernels = describer->bank.kernels;
    SPF_TRY(spf_spectra_of_face(spectra, &describer->bank, face));
    uint8_t outline[SPF_OUTLINE_SIZE];
    spf_outline_pool(outline, spectra);
    spf_outline_encode(code, kernels, describer->model, outline);
    traits->faceness = (int16_t)spf_outline_faceness(kernels, describer->model, outline);
    return SPF_OK;
}

spf_status spf_elastic_describe(uint8_t code[SPF_CODE_SIZE], spf_elastic_detail *detail,
                                const spf_describer *describer, const spf_face *face)
{
    const spf_elastic_kernels *kernels = describer->bank.kernels;
    spf_spectra spectra;
    int8_t signed_code[SPF_CODE_SIZE];
    SPF_TRY(survey(&spectra, signed_code, &detail->traits, describer, face));
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        code[i] = (uint8_t)(signed_code[i] + SPF_BYTE_ZERO);

    int commonness[SPF_CELL_ROWS][SPF_CELL_COLUMNS];
    for (int row = 0; row < SPF_CELL_ROWS; row++) {
        spf_vector_row vectors;
        kernels->project(&vectors, (const spf_spectra_row *)spectra.rows + spf_cell_position(row),
                         &describer->model->projection);
        for (int column = 0; column < SPF_CELL_COLUMNS; column++) {
            spf_cell *cell = &detail->cells.at[row][column];
            kinship kin;
            take_cell(cell, &vectors, column);
            find_kin(&kin, describer, cell);
            set_apart(cell, describer, &kin);
            commonness[row][column] = kin.commonness;
        }
    }
    pool_commonness(&detail->traits, commonness);
    return SPF_OK;
}

spf_status spf_elastic_prepare(spf_elastic_probe *probe, const spf_describer *describer,
                               const spf_face *face)
{
    const spf_elastic_kernels *kernels = describer->bank.kernels;
    spf_spectra spectra;
    SPF_TRY(survey(&spectra, probe->code, &probe->traits, describer, face));

    memset(&probe->map, SPF_BYTE_ZERO, sizeof probe->map);
    spf_vector_row *rows = probe->map.rows + SPF_MARGIN_Y;
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        kernels->project(rows + y, (const spf_spectra_row *)spectra.rows + y,
                         &describer->model->projection);

    int commonness[SPF_CELL_ROWS][SPF_CELL_COLUMNS];
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        for (int column = 0; column < SPF_CELL_COLUMNS; column++) {
            spf_cell cell;
            kinship kin;
            take_cell(&cell, rows + spf_cell_position(row), column);
            find_kin(&kin, describer, &cell);
            commonness[row][column] = kin.commonness;
        }
    pool_commonness(&probe->traits, commonness);
    return SPF_OK;
}

void spf_elastic_evidence(float out[SPF_PARTS], const spf_describer *describer,
                          const spf_elastic_probe *probe, const spf_elastic_detail *detail)
{
    int16_t parts[SPF_PARTS];
    describer->bank.kernels->match(parts, &probe->map, &detail->cells);
    for (int part = 0; part < SPF_PARTS; part++) {
        int common = probe->traits.commonness[part] + detail->traits.commonness[part];
        out[part] = ((float)parts[part] - handicap * (float)common) / ONE;
    }
}

float spf_elastic_score(const float evidence[SPF_PARTS])
{
    float sum = 0;
    for (int part = 0; part < SPF_PARTS; part++)
        sum += expf(sharpness * evidence[part]);
    return logf(sum / SPF_PARTS) / sharpness;
}
