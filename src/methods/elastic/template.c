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
#include "methods/elastic/weights.h"

enum { SPAN = 8191 }; /* a cosine of about 1/2 */

static const float discount = 0.75F;

void spf_describer_init(spf_describer *describer, const spf_elastic_model *model, spf_isa isa)
{
    spf_filter_bank_init(&describer->bank, isa);
    describer->scan = spf_dots_kernels_for(isa);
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
typedef struct near_atoms {
    int8_t weights[SPF_ATOMS];
    int total, commonness;
} near_atoms;

static void find_near_atoms(near_atoms *near, const spf_describer *describer, const spf_cell *cell)
{
    int16_t cosines[SPF_ATOMS], best = INT16_MIN;
    describer->bank.kernels->atom_cosines(cosines, describer->paired_atoms, cell);
    for (int atom = 0; atom < SPF_ATOMS; atom++)
        best = SPF_MAX(best, cosines[atom]);
    int16_t lowest = (int16_t)(best - SPAN), total = 0;
    int weighted = 0;
    for (int atom = 0; atom < SPF_ATOMS; atom++) {
        uint16_t above = (uint16_t)(SPF_MAX(cosines[atom], lowest) - lowest) >> 5;
        int16_t weight = (int16_t)((uint16_t)(above * above) >> 10);
        near->weights[atom] = (int8_t)weight;
        total = (int16_t)(total + weight);
        weighted += weight * cosines[atom];
    }
    near->total = total;
    near->commonness = weighted / total;
}

static void subtract_atoms(spf_cell *out, const spf_cell *cell, const near_atoms *near,
                           const spf_describer *describer)
{
    int32_t common[SPF_DEPTH];
    describer->scan->dots(common, (const uint8_t *)describer->model->atoms, SPF_DEPTH,
                          near->weights, SPF_ATOMS);
    float rest[SPF_DEPTH], share = discount / (float)near->total;
    for (int k = 0; k < SPF_DEPTH; k++)
        rest[k] =
            (float)cell->weights[k] - share * (float)(common[k] - SPF_BYTE_ZERO * near->total);
    spf_to_weights(out->weights, rest, SPF_DEPTH, SPF_UNIT);
    spf_cell_add_up(out);
}

/* Completes a survey that has its cells. `distinct`, if not NULL, gets a template's cells. */
static void compare_with_atoms(spf_survey *survey, spf_cells *distinct,
                               const spf_describer *describer)
{
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        for (int column = 0; column < SPF_CELL_COLUMNS; column++) {
            const spf_cell *cell = &survey->cells.at[row][column];
            near_atoms near;
            find_near_atoms(&near, describer, cell);
            survey->commonness[row][column] = near.commonness;
            if (distinct)
                subtract_atoms(&distinct->at[row][column], cell, &near, describer);
        }
}

static spf_status start_survey(spf_survey *survey, int8_t code[SPF_CODE_SIZE],
                               const spf_describer *describer, const spf_face *face)
{
    spf_grey picture = {(uint8_t *)survey->picture, SPF_PICTURE_WIDTH, SPF_PICTURE_HEIGHT,
                        SPF_PICTURE_WIDTH};
    SPF_TRY(spf_face_frame(picture, face, spf_elastic_frame, describer->bank.isa));
    SPF_TRY(spf_spectra_of_picture(&survey->spectra, &describer->bank, spf_grey_view(picture)));
    survey->whole = spf_elastic_encode(code, describer->scan, describer->model, &survey->spectra);
    survey->cropped = face->cropped;
    return SPF_OK;
}

static void project_row(spf_vector_row *out, const spf_describer *describer,
                        const spf_spectra *spectra, int y)
{
    describer->bank.kernels->project(out, spectra->rows + y, &describer->model->projection);
}

spf_status spf_elastic_survey(spf_survey *survey, uint8_t code[SPF_CODE_SIZE], spf_cells *cells,
                              const spf_describer *describer, const spf_face *face)
{
    int8_t signed_code[SPF_CODE_SIZE];
    SPF_TRY(start_survey(survey, signed_code, describer, face));
    for (int i = 0; i < SPF_CODE_SIZE; i++)
        code[i] = (uint8_t)(signed_code[i] + SPF_BYTE_ZERO);
    for (int row = 0; row < SPF_CELL_ROWS; row++) {
        spf_vector_row vectors;
        project_row(&vectors, describer, &survey->spectra, spf_cell_position(row));
        take_cells(survey->cells.at[row], &vectors);
    }
    compare_with_atoms(survey, cells, describer);
    return SPF_OK;
}

spf_status spf_elastic_describe(uint8_t code[SPF_CODE_SIZE], spf_elastic_detail *detail,
                                const spf_describer *describer, const spf_face *face)
{
    spf_survey survey;
    SPF_TRY(spf_elastic_survey(&survey, code, &detail->cells, describer, face));
    spf_traits_measure(&detail->traits, &survey, describer->bank.kernels);
    spf_status checked = detail->traits.is_face ? SPF_OK : spf_face_check(NULL, face);
    detail->traits.is_enrollable = checked == SPF_OK;
    return checked == SPF_ERR_FACE ? SPF_OK : checked;
}

spf_status spf_elastic_prepare(spf_elastic_probe *probe, const spf_describer *describer,
                               const spf_face *face)
{
    spf_survey survey;
    SPF_TRY(start_survey(&survey, probe->code, describer, face));
    memset(&probe->map, SPF_BYTE_ZERO, sizeof probe->map);
    spf_vector_row *rows = probe->map.rows + SPF_MARGIN_Y;
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        project_row(rows + y, describer, &survey.spectra, y);
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        take_cells(survey.cells.at[row], rows + spf_cell_position(row));
    compare_with_atoms(&survey, NULL, describer);
    spf_traits_measure(&probe->traits, &survey, describer->bank.kernels);
    return SPF_OK;
}

spf_part_fits spf_elastic_fit(const spf_describer *describer, const spf_elastic_probe *probe,
                              const spf_elastic_detail *detail)
{
    spf_part_fits fits;
    describer->bank.kernels->match(&fits, &probe->map, &detail->cells);
    return fits;
}
