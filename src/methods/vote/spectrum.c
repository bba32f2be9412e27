/* The spectroface (Lai, Yuen and Feng, Pattern Recognition 34(1), 2001).
 *
 *     b = the wavelet low band, 32 x 32, of the picture stretched to 0..255
 *     M(u, v) = | the sum of b(x, y) exp(-2 pi i (u x + v y) / 32) |
 *     S(r, a) = log(c + M(r cos a, r sin a)),  r = 0.5 .. 15,  a = 32 angles over a half turn
 *
 * M does not change when the face shifts. The second order takes S at 32 radii in geometric steps,
 * where turning and scaling the face become shifts, and takes the magnitudes of that in turn.
 *
 * The papers give neither the grid nor c. M is computed at every half cycle before it is sampled,
 * since a magnitude varies twice as fast as the transform does. A large c keeps weak, noisy
 * frequencies from ruling the distance. The logarithms are stored as bytes, from log c to that of
 * the largest M there can be. */
#include "methods/vote/spectrum.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/filter.h"
#include "image/wavelet.h"

enum { BAND = SPF_BAND, HALF = SPF_HALF_BAND, AREA = SPF_BAND_AREA };

/* u and v are in half cycles, and v is not negative. */
static spf_spectrum_tap tap_at(double u, double v)
{
    int column = (int)fabs(u), row = (int)v;
    float right = (float)(fabs(u) - column), low = (float)(v - row);
    return (spf_spectrum_tap){
        (u < 0) * AREA + row * BAND + column,
        {(1 - right) * (1 - low), right * (1 - low), (1 - right) * low, right * low}};
}

static void make_ring(spf_spectrum_tap ring[BAND], double radius)
{
    for (int i = 0; i < BAND; i++)
        ring[i] = tap_at(radius * cos(i * SPF_PI / BAND), radius * sin(i * SPF_PI / BAND));
}

/* Angles wrap around, so the second transform is read only at whole cycles across. */
static void make_second_order(spf_spectrum *spectrum)
{
    const double innermost = 2, outermost = SPF_SPECTRUM_RADII;
    for (int ring = 0; ring < BAND; ring++)
        make_ring(&spectrum->log_polar[ring * BAND],
                  innermost * pow(outermost / innermost, ring / (BAND - 1.0)));
    for (int v = 0; v < SPF_SPECTRUM_RADII; v++)
        for (int i = 0; i < BAND; i++)
            spectrum->taps[v * BAND + i] = tap_at(i < HALF ? 2 * i : 2 * (HALF - i), v);
}

void spf_spectrum_init(spf_spectrum *spectrum, int order, int offset, spf_isa isa)
{
    spectrum->isa = isa;
    spectrum->order = order;
    spectrum->gain = 1 / (float)offset;
    spectrum->scale = (float)(255 / log2(1 + 255.0 * AREA / offset));
    for (int x = 0; x < HALF; x++)
        for (int u = 0; u < BAND; u++) {
            double phase = (x + 0.5) * u * SPF_PI / BAND;
            spectrum->across[0][x][u] = spectrum->down[0][u][x] = (float)cos(phase);
            spectrum->across[1][x][u] = spectrum->down[1][u][x] = (float)sin(phase);
        }
    if (order == 2)
        make_second_order(spectrum);
    else
        for (int ring = 0; ring < SPF_SPECTRUM_RADII; ring++)
            make_ring(&spectrum->taps[ring * BAND], ring + 1);
}

/* The band's even and odd parts about its middle: parts[odd across][odd down][y][x]. */
static void fold(float parts[restrict 2][2][HALF][HALF], const float *restrict band)
{
    for (int y = 0; y < HALF; y++) {
        const float *low = band + (HALF + y) * BAND + HALF,
                    *high = band + (HALF - 1 - y) * BAND + HALF;
        for (int x = 0; x < HALF; x++) {
            float even_right = low[x] + high[x], even_left = low[-1 - x] + high[-1 - x];
            float odd_right = low[x] - high[x], odd_left = low[-1 - x] - high[-1 - x];
            parts[0][0][y][x] = even_right + even_left;
            parts[1][0][y][x] = even_right - even_left;
            parts[0][1][y][x] = odd_right + odd_left;
            parts[1][1][y][x] = odd_right - odd_left;
        }
    }
}

/* Even parts meet only cosines and odd parts only sines, so four real products of a quarter of the
 * band give the whole transform. */
void spf_spectrum_transform(float out[2 * SPF_BAND_AREA], const spf_spectrum *spectrum,
                            const float band[SPF_BAND_AREA])
{
    const spf_vote_kernels *kernels = spf_vote_kernels_for(spectrum->isa);
    _Alignas(SPF_ALIGN) float parts[2][2][HALF][HALF], rows[HALF * BAND], sums[4 * AREA];
    fold(parts, band);
    for (int across = 0; across < 2; across++)
        for (int down = 0; down < 2; down++) {
            kernels->multiply(rows, (const float *)parts[across][down],
                              (const float *)spectrum->across[across], HALF);
            kernels->multiply(sums + (2 * across + down) * AREA,
                              (const float *)spectrum->down[down], rows, BAND);
        }
    kernels->magnitudes(out, sums);
}

static void log_magnitudes(uint8_t *out, const spf_spectrum *spectrum, const float *band,
                           const spf_spectrum_tap *taps, size_t count)
{
    _Alignas(SPF_ALIGN) float magnitudes[2 * AREA], samples[AREA];
    spf_spectrum_transform(magnitudes, spectrum, band);
    for (size_t i = 0; i < count; i++) {
        const float *m = magnitudes + taps[i].place, *w = taps[i].weights;
        samples[i] = (m[0] * w[0] + m[BAND] * w[2]) + (m[1] * w[1] + m[BAND + 1] * w[3]);
    }
    spf_vote_kernels_for(spectrum->isa)
        ->logarithm(out, samples, spectrum->gain, spectrum->scale, count);
}

spf_status spf_spectrum_describe(uint8_t out[SPF_SPECTRUM_SIZE], const spf_spectrum *spectrum,
                                 spf_image picture)
{
    _Alignas(SPF_ALIGN) float band[AREA];
    int levels = __builtin_ctz((unsigned)picture.width / BAND);
    SPF_TRY(spf_wavelet_low_band(band, picture, levels, spectrum->isa));

    /* The wavelet is linear, so the stretch can follow it, where there are fewer pixels. */
    spf_range range = spf_image_range(picture, spectrum->isa);
    float stretch = 255 / (float)SPF_MAX(range.high - range.low, 1);
    for (int i = 0; i < AREA; i++)
        band[i] = (band[i] - (float)range.low) * stretch;

    if (spectrum->order == 2) {
        uint8_t first[AREA];
        log_magnitudes(first, spectrum, band, spectrum->log_polar, AREA);
        for (int i = 0; i < AREA; i++)
            band[i] = first[i];
    }
    log_magnitudes(out, spectrum, band, spectrum->taps, SPF_SPECTRUM_SIZE);
    return SPF_OK;
}
