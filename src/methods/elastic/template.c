/* Templates and probes. Both project each patch of spectra to a whitened unit vector. A probe keeps
 * that of every position, and a template those of a grid of cells.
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

enum { SPAN = 8191 }; /* a cosine of about 1/2 */

static const float discount = 0.75F;

void spf_describer_init(spf_describer *describer, const spf_elastic_model *model, spf_isa isa)
{
    spf_filter_bank_init(&describer->bank, isa);
    describer->model = model;
    for (int pair = 0; pair < SPF_DEPTH / 2; pair++)
        for (int atom = 0; atom < SPF_ATOMS; atom++)
            for (int i = 0; i < 2; i++)
                describer->paired_atoms[pair][atom][i] = model->atoms[2 * pair + i][atom];
}

static void take_cells(spf_cell cells[SPF_CELL_COLUMNS], spf_vector_row *row)
{
    for (int column = 0; column < SPF_CELL_COLUMNS; column++) {
        uint8_t vector[SPF_DEPTH];
        for (int k = 0; k < SPF_DEPTH; k += 2)
            memcpy(vector + k, (*row)[k / 2][SPF_MARGIN_X + spf_cell_position(column)], 2);
        for (int k = 0; k < SPF_DEPTH; k++)
            cells[column].weights[k] = spf_to_weight(vector[k] - SPF_BYTE_ZERO);
        spf_cell_add_up(&cells[column]);
    }
}

/* The w_a of one cell, not yet scaled: 63 for the nearest atom. */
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

/* Returns the commonness that the cell had. */
static int set_apart(spf_cell *cell, const spf_describer *describer)
{
    kinship kin;
    find_kin(&kin, describer, cell);
    int32_t common[SPF_DEPTH];
    describer->bank.kernels->dots(common, (const uint8_t *)describer->model->atoms, SPF_DEPTH,
                                  kin.weights, SPF_ATOMS);
    float rest[SPF_DEPTH], share = discount / (float)kin.total;
    for (int k = 0; k < SPF_DEPTH; k++)
        rest[k] = (float)cell->weights[k] - share * (float)(common[k] - SPF_BYTE_ZERO * kin.total);
    spf_to_weights(cell->weights, rest, SPF_DEPTH, SPF_UNIT);
    spf_cell_add_up(cell);
    return kin.commonness;
}

/* The steps that a template and a probe share. */
static spf_status survey(spf_spectra *spectra, int8_t code[SPF_CODE_SIZE], spf_traits *traits,
                         const spf_describer *describer, const spf_face *face, bool enrolling)
{
    SPF_TRY(spf_spectra_of_face(spectra, &describer->bank, face));
    spf_outline_reading outline =
        spf_outline_encode(code, describer->bank.kernels, describer->model, spectra);
    return spf_traits_start(traits, outline, face, enrolling, describer->bank.isa);
}

static void project_row(spf_vector_row *out, const spf_describer *describer,
                        const spf_spectra *spectra, int y)
{
    describer->bank.kernels->project(out, spectra->rows + y, &describer->model->projection);
}

spf_status spf_elastic_describe(uint8_t code[SPF_CODE_SIZE], spf_elastic_detail *detail,
                                const spf_describer *describer, const spf_face *face)
{
    spf_spectra spectra;
    int8_t signed_code[SPF_CODE_SIZE];
    SPF_TRY(survey(&spectra, signed_code, &detail->traits, describer, face, true));
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        code[i] = (uint8_t)(signed_code[i] + SPF_BYTE_ZERO);

    for (int row = 0; row < SPF_CELL_ROWS; row++) {
        spf_vector_row vectors;
        project_row(&vectors, describer, &spectra, spf_cell_position(row));
        take_cells(detail->cells.at[row], &vectors);
    }
    spf_traits_add_symmetry(&detail->traits, &detail->cells);

    int commonness = 0;
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        for (int column = 0; column < SPF_CELL_COLUMNS; column++)
            commonness += set_apart(&detail->cells.at[row][column], describer);
    detail->traits.of[SPF_COMMONNESS] = (int16_t)(commonness / (SPF_CELL_ROWS * SPF_CELL_COLUMNS));
    return SPF_OK;
}

spf_status spf_elastic_prepare(spf_elastic_probe *probe, const spf_describer *describer,
                               const spf_face *face)
{
    spf_spectra spectra;
    SPF_TRY(survey(&spectra, probe->code, &probe->traits, describer, face, false));
    memset(&probe->map, SPF_BYTE_ZERO, sizeof probe->map);
    spf_vector_row *rows = probe->map.rows + SPF_MARGIN_Y;
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        project_row(rows + y, describer, &spectra, y);

    spf_cells cells;
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        take_cells(cells.at[row], rows + spf_cell_position(row));
    spf_traits_add_symmetry(&probe->traits, &cells);
    return SPF_OK;
}

/* The brows count twice as much as the chin, which moves with the mouth. */
enum { TOP_ROW_WEIGHT = 16, MEAN_ROW_WEIGHT = TOP_ROW_WEIGHT - SPF_PART_ROWS / 2 };

float spf_elastic_fit(float part_fits[SPF_PARTS], const spf_describer *describer,
                      const spf_elastic_probe *probe, const spf_elastic_detail *detail)
{
    int16_t parts[SPF_PARTS];
    describer->bank.kernels->match(parts, &probe->map, &detail->cells);
    int sum = 0;
    for (int part = 0; part < SPF_PARTS; part++) {
        sum += parts[part] * (TOP_ROW_WEIGHT - part / SPF_PART_COLUMNS);
        if (part_fits)
            part_fits[part] = (float)parts[part] / SPF_ONE;
    }
    return (float)sum / (SPF_PARTS * MEAN_ROW_WEIGHT * SPF_ONE);
}
