/* The local spectrum: the voting paper's Fourier magnitudes on a polar grid, taken in a small
 * window around every second pixel instead of over the whole face.
 *
 *     L = log(picture + 2)                          light becomes an offset
 *     D = L - G * L,   N = D / (G * |D| + floor)    ... which goes, and so does contrast
 *     S = (smooth * |N * gabor|) ^ (1/4)            for 2 wavelengths and 6 angles
 *
 * A Gabor filter with a round envelope is separable, and two angles that mirror each other are made
 * of the same four real filters. These have an even number of taps, so that the positions lie
 * between pixels and a mirrored face gives the mirrored map. Borders are reflected. */
#include "methods/elastic/spectra.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"

enum { WIDTH = SPF_PICTURE_WIDTH, HEIGHT = SPF_PICTURE_HEIGHT, STRIDE = SPF_PLANE_STRIDE };
enum { MARGIN = SPF_MAX_TAPS / 2, ODD_COLUMNS = STRIDE / 2 };

const spf_frame spf_elastic_frame = {0.86F, 1.075F, 0.46F};

static const double black_level = 2;       /* grey levels */
static const float contrast_floor = 0.02F; /* weaker detail than 2% is mostly noise */
static const double surround_sigma = 3.2;  /* of G, in pixels */
static const double fine_wavelength = 3.6; /* pixels */
static const double ring_ratio = 2.1;
static const double envelope = 0.42;    /* a wave's sigma, in wavelengths */
static const double smooth_sigma = 0.8; /* positions */
static const float gain = 200;          /* fills a byte */

/* `count` taps `spacing` apart of a Gaussian that sums to 1, times cos(frequency * t - phase). */
static spf_taps make_taps(int count, int spacing, double sigma, double frequency, double phase)
{
    spf_taps taps = {0};
    double weights[SPF_MAX_TAPS], total = 0, size = 0;
    for (int k = 0; k < count; k++) {
        double t = k - (count - 1) / 2.0, bell = exp(-t * t / (2 * sigma * sigma));
        weights[k] = bell * cos(frequency * t - phase);
        total += bell;
        size += fabs(weights[k]);
    }
    if (size < 1e-9) /* the sine of no frequency */
        return taps;
    for (taps.count = 0; taps.count < count; taps.count++) {
        taps.offset[taps.count] = (taps.count - (count - 1) / 2) * spacing;
        taps.weight[taps.count] = (float)(weights[taps.count] / total);
    }
    return taps;
}

static spf_separable make_blur(double sigma)
{
    int count = 2 * (int)(2 * sigma + 0.25) + 1;
    return (spf_separable){make_taps(count, 1, sigma, 0, 0), make_taps(count, STRIDE, sigma, 0, 0)};
}

/* Its pass along the rows reads a plane that split_columns() has written. */
static spf_separable make_wave(double wavelength, double angle, double phase)
{
    double sigma = envelope * wavelength, frequency = 2 * SPF_PI / wavelength;
    int count = SPF_MIN(2 * (int)(2 * sigma + 1), SPF_MAX_TAPS);
    spf_separable wave = {make_taps(count, 1, sigma, frequency * cos(angle), phase),
                          make_taps(count, STRIDE, sigma, frequency * sin(angle), phase)};
    for (int *offset = wave.across.offset; offset < wave.across.offset + count; offset++)
        *offset = (*offset & 1) * ODD_COLUMNS + (*offset >> 1);
    return wave;
}

void spf_filter_bank_init(spf_filter_bank *bank, spf_isa isa)
{
    bank->isa = isa;
    bank->kernels = spf_elastic_kernels_for(isa);
    for (int level = 0; level < 256; level++)
        bank->logarithm[level] = (float)log(level + black_level);
    bank->surround = make_blur(surround_sigma);
    bank->smooth = make_blur(smooth_sigma);
    for (int ring = 0; ring < SPF_RINGS; ring++)
        for (int angle = 0; angle <= SPF_ANGLES / 2; angle++)
            for (int sine = 0; sine < 2; sine++)
                bank->waves[ring][angle][sine] =
                    make_wave(fine_wavelength * pow(ring_ratio, ring), angle * SPF_PI / SPF_ANGLES,
                              sine * SPF_PI / 2);
}

/* Planes with margins all round. Each holds one picture, or two maps side by side. */
enum { PLANES = 4, PLANE_SIZE = (HEIGHT + 2 * MARGIN + 1) * STRIDE };

static float *plane_at(float *scratch, int plane)
{
    return scratch + plane * PLANE_SIZE + MARGIN * STRIDE + 2 * MARGIN;
}

static void reflect_columns(float *plane, int width, int height, int reach)
{
    for (float *row = plane; row < plane + height * STRIDE; row += STRIDE)
        for (int i = 0; i < reach; i++) {
            row[-1 - i] = row[i];
            row[width + i] = row[width - 1 - i];
        }
}

static void reflect_rows(float *plane, int width, int height, int reach)
{
    size_t size = (size_t)width * sizeof *plane;
    for (int i = 0; i < reach; i++) {
        memcpy(plane - (1 + i) * STRIDE, plane + i * STRIDE, size);
        memcpy(plane + (height + i) * STRIDE, plane + (height - 1 - i) * STRIDE, size);
    }
}

/* `dst` may be `src`. */
static void blur(const spf_filter_bank *bank, float *dst, float *src, float *spare,
                 const spf_separable *bell, int width, int height)
{
    reflect_columns(src, width, height, bell->across.count / 2);
    bank->kernels->filter(spare, src, &bell->across, width, height, 1);
    reflect_rows(spare, width, height, bell->down.count / 2);
    bank->kernels->filter(dst, spare, &bell->down, width, height, 1);
}

/* Leaves N in `out`, and uses the two other planes. */
static void even_out(const spf_filter_bank *bank, float *restrict out, float *restrict level,
                     float *spare, spf_image picture)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            out[y * STRIDE + x] = bank->logarithm[spf_image_row(picture, y)[x]];
    blur(bank, level, out, spare, &bank->surround, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int i = y * STRIDE; i < y * STRIDE + WIDTH; i++) {
            out[i] -= level[i];
            level[i] = fabsf(out[i]);
        }
    blur(bank, level, level, spare, &bank->surround, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int i = y * STRIDE; i < y * STRIDE + WIDTH; i++)
            out[i] /= level[i] + contrast_floor;
}

/* Puts the odd columns apart, so that a filter at every second pixel reads whole vectors. */
static void split_columns(float *restrict dst, float *restrict src)
{
    reflect_columns(src, WIDTH, HEIGHT, MARGIN);
    for (int y = 0; y < HEIGHT; y++, dst += STRIDE, src += STRIDE)
        for (int x = -MARGIN / 2; x < SPF_MAP_WIDTH + MARGIN / 2; x++) {
            dst[x] = src[2 * x];
            dst[ODD_COLUMNS + x] = src[2 * x + 1];
        }
}

/* Where the maps lie while the waves are applied. */
typedef struct workspace {
    float *split, *across[2], *products[4], *bands[SPF_ANGLES];
} workspace;

static void apply_waves(const spf_filter_bank *bank, const workspace *work, int ring, int angle)
{
    const spf_elastic_kernels *kernels = bank->kernels;
    const spf_separable *waves = bank->waves[ring][angle];
    for (int sine = 0; sine < 2; sine++) {
        kernels->filter(work->across[sine], work->split, &waves[sine].across, SPF_MAP_WIDTH, HEIGHT,
                        1);
        reflect_rows(work->across[sine], SPF_MAP_WIDTH, HEIGHT, waves[0].down.count / 2);
    }
    static const int across[4] = {0, 1, 1, 0}, down[4] = {0, 1, 0, 1};
    static const spf_taps none = {0};
    for (int i = 0; i < 4; i++)
        kernels->filter(work->products[i], work->across[across[i]],
                        waves[across[i]].across.count ? &waves[down[i]].down : &none, SPF_MAP_WIDTH,
                        SPF_MAP_HEIGHT, 2);
    const float *const *products = (const float *const *)work->products;
    kernels->magnitude(work->bands[angle], products, -1);
    if (spf_band_mirrored(angle) != angle)
        kernels->magnitude(work->bands[spf_band_mirrored(angle)], products, 1);
}

static void store_ring(spf_spectra *out, const spf_filter_bank *bank, const workspace *work,
                       int ring)
{
    for (int angle = 0; angle < SPF_ANGLES; angle++)
        blur(bank, work->bands[angle], work->bands[angle], work->across[0], &bank->smooth,
             SPF_MAP_WIDTH, SPF_MAP_HEIGHT);
    for (int y = 0; y < SPF_MAP_HEIGHT; y++)
        for (int angle = 0; angle < SPF_ANGLES; angle += 2)
            bank->kernels->compress(
                out->rows[SPF_PATCH_STEP + y][(ring * SPF_ANGLES + angle) / 2] + SPF_PATCH_STEP,
                work->bands[angle] + y * STRIDE, work->bands[angle + 1] + y * STRIDE, gain);
}

static void repeat_border(spf_spectra *spectra)
{
    enum { FIRST = SPF_PATCH_STEP, RIGHT = FIRST + SPF_MAP_WIDTH - 1 };
    enum { BOTTOM = FIRST + SPF_MAP_HEIGHT - 1 };
    for (int y = FIRST; y <= BOTTOM; y++)
        for (int pair = 0; pair < SPF_BANDS / 2; pair++)
            for (int i = 1; i <= SPF_PATCH_STEP; i++) {
                memcpy(spectra->rows[y][pair][FIRST - i], spectra->rows[y][pair][FIRST], 2);
                memcpy(spectra->rows[y][pair][RIGHT + i], spectra->rows[y][pair][RIGHT], 2);
            }
    for (int i = 1; i <= SPF_PATCH_STEP; i++) {
        memcpy(spectra->rows[FIRST - i], spectra->rows[FIRST], sizeof(spf_spectra_row));
        memcpy(spectra->rows[BOTTOM + i], spectra->rows[BOTTOM], sizeof(spf_spectra_row));
    }
}

/* Map number `index` of those that fit, two by two, from the third plane on. */
static float *map_at(float *scratch, int index)
{
    return plane_at(scratch, 2) + index / 2 * SPF_MAP_HEIGHT * STRIDE + index % 2 * ODD_COLUMNS;
}

spf_status spf_spectra_of_picture(spf_spectra *out, const spf_filter_bank *bank, spf_image picture)
{
    float *scratch = spf_alloc(PLANES * PLANE_SIZE + SPF_MAP_HEIGHT * STRIDE, sizeof *scratch);
    if (!scratch)
        return SPF_FAIL_MEMORY();
    float *first = plane_at(scratch, 0), *second = plane_at(scratch, 1);
    even_out(bank, first, second, plane_at(scratch, 2), picture);
    split_columns(second, first);

    workspace work = {.split = second, .across = {first, first + ODD_COLUMNS}};
    for (int i = 0; i < 4; i++)
        work.products[i] = map_at(scratch, i);
    for (int i = 0; i < SPF_ANGLES; i++)
        work.bands[i] = map_at(scratch, 4 + i);
    for (int ring = 0; ring < SPF_RINGS; ring++) {
        for (int angle = 0; angle <= SPF_ANGLES / 2; angle++)
            apply_waves(bank, &work, ring, angle);
        store_ring(out, bank, &work, ring);
    }
    repeat_border(out);
    free(scratch);
    return SPF_OK;
}
