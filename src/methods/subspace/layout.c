/* Circulant stacking (Zhu and Sung, section 3.3) cuts a face into L x L tiles T_0 ... T_(P-1), row
 * by row, with P = L^2. Block (i, j) of the stacked face is T_((j - i) mod P):
 *
 *     0 1        0 1 2 3
 *     2 3   ->   3 0 1 2
 *                2 3 0 1
 *                1 2 3 0
 *
 * The first column of blocks has each pixel once, and column j is the first one rotated down by j
 * tiles. So only the first is kept, and no stacked face is built. With L = 1 it is the face. */
#include "methods/subspace/layout.h"

#include "core/error.h"
#include "core/util.h"

/* From the hairline to the chin and from cheek to cheek: background would take up components. */
static const spf_frame face_frame = {0.8F, 1.0F, 0.48F};

static void fill_tables(const spf_layout *layout, int stack)
{
    int tiles = stack * stack, length = layout->stacked.height;
    int width = layout->face.width / stack, height = layout->face.height / stack; /* of a tile */
    for (int x = 0; x < width; x++)
        for (int y = 0; y < length; y++) {
            int entry = x * length + y, tile = (tiles - y / height) % tiles;
            int row = tile / stack * height + y % height, column = tile % stack * width + x;
            layout->pixel[entry] = (uint32_t)(row * layout->face.width + column);
            for (int j = 0; j < tiles; j++)
                layout->stack[(j * width + x) * length + (y + j * height) % length] =
                    (uint32_t)entry;
        }
}

spf_status spf_layout_create(spf_layout *out, spf_size face, int stack, bool as_vector, spf_isa isa)
{
    spf_size stacked = {face.width * stack, face.height * stack};
    if (face.width % stack || face.height % stack)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "stack=%d must divide both sides of size=%dx%d", stack,
                        face.width, face.height);
    if (stacked.width > SPF_STACK_SIDE || stacked.height > SPF_STACK_SIDE)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "stack=%d times a side of size=%dx%d is over %d", stack,
                        face.width, face.height, SPF_STACK_SIDE);
    size_t pixels = (size_t)face.width * (size_t)face.height, tiles = (size_t)stack * (size_t)stack;
    spf_shape matrix = {(size_t)(face.width / stack), (size_t)stacked.height, tiles};
    *out = (spf_layout){.face = face,
                        .stacked = stacked,
                        .pixels = pixels,
                        .pixel = spf_alloc((1 + tiles) * pixels, sizeof *out->pixel),
                        .shape = as_vector ? (spf_shape){1, pixels, 1} : matrix,
                        .isa = isa};
    if (!out->pixel)
        return SPF_FAIL_MEMORY();
    out->stack = out->pixel + pixels;
    fill_tables(out, stack);
    return SPF_OK;
}

spf_status spf_layout_read(float *out, const spf_layout *layout, const spf_face *face)
{
    spf_grey grey;
    SPF_TRY(spf_grey_create(&grey, layout->face.width, layout->face.height));
    spf_status status = spf_face_frame(grey, face, face_frame, layout->isa);
    for (size_t i = 0; status == SPF_OK && i < layout->pixels; i++)
        out[i] = grey.pixels[layout->pixel[i]];
    free(grey.pixels);
    return status;
}
