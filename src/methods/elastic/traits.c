/* The traits of a face, and the test that keeps other things from matching each other. */
#include "methods/elastic/traits.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/resample.h"

/* Levels of faceness. Turned heads and loose crops lie between the first and the last, and so do
 * some walls and trees. */
static const float possible = 0.25F, likely = 0.5F, certain = 0.75F;

/* Drawings and test patterns are further from the mean face than any photo is. */
static const float furthest = 3;

/* The detector gives real faces more, and a plain oval less. */
static const float least_confidence = 0.5F;

/* Looks for a face that fills much of the crop, in a small copy with a margin. */
static spf_status detector_agrees(bool *agrees, const spf_face *face, spf_isa isa)
{
    enum { WIDTH = 56, HEIGHT = 68 };
    uint8_t pixels[WIDTH * HEIGHT];
    spf_grey small = {pixels, WIDTH, HEIGHT, WIDTH};
    spf_rect box = face->box;
    spf_rect area = {box.x - 0.15F * box.width, box.y - 0.15F * box.height, 1.3F * box.width,
                     1.3F * box.height};
    SPF_TRY(spf_resample(small, spf_grey_view(face->crop), area, isa));
    spf_find_options options = spf_find_defaults();
    options.min_size = 24;
    options.second_try = false;
    options.isa = isa;
    spf_image image = spf_grey_view(small);
    spf_detection found;
    size_t count;
    SPF_TRY(spf_detect(&found, &count, 1, &image, &options));
    *agrees = count > 0 && found.confidence >= least_confidence;
    return SPF_OK;
}

static int16_t to_trait(float value, float low, float high)
{
    return (int16_t)(SPF_CLAMP(value, low, high) * SPF_ONE);
}

/* A doubtful probe passes: what is no face cannot fit a template that is one. */
spf_status spf_traits_start(spf_traits *traits, spf_outline_reading outline, const spf_face *face,
                            bool enrolling, spf_isa isa)
{
    bool is_face =
        outline.faceness >= (face->cropped ? possible : likely) && outline.distance <= furthest;
    if (is_face && face->cropped && enrolling && outline.faceness < certain)
        SPF_TRY(detector_agrees(&is_face, face, isa));
    *traits = (spf_traits){.is_face = is_face};
    traits->of[SPF_TEXTURE] = to_trait(outline.level / 128 - 1, -1, 1);
    traits->of[SPF_ODDNESS] = to_trait(logf(outline.distance), -1, 2);
    traits->of[SPF_TIGHTNESS] = to_trait(0.5F + 2.5F * outline.tightness, 0, 1);
    return SPF_OK;
}

/* The mean cosine of each cell with its opposite mirrored. */
void spf_traits_add_symmetry(spf_traits *traits, const spf_cells *cells)
{
    enum { PAIRS = SPF_CELL_COLUMNS / 2, HALF = SPF_DEPTH / 2 };
    int sum = 0;
    for (int row = 0; row < SPF_CELL_ROWS; row++)
        for (int column = 0; column < PAIRS; column++) {
            const int8_t *left = cells->at[row][column].weights;
            const int8_t *right = cells->at[row][SPF_CELL_COLUMNS - 1 - column].weights;
            for (int k = 0; k < HALF; k++)
                sum += left[HALF + k] * right[HALF + k] - left[k] * right[k];
        }
    traits->of[SPF_SYMMETRY] = (int16_t)(sum / (SPF_CELL_ROWS * PAIRS));
}
