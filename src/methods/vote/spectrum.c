/* The spectroface (Lai, Yuen and Feng, Pattern Recognition 34(1), 2001).
 *
 *     b = the wavelet low band, 32 x 32, of the picture stretched to 0..255
 *     M(u, v) = | the sum of b(x, y) exp(-2 pi i (u x + v y) / 32) |
 *     S(r, a) = log(c + M(r cos a, r sin a)),  r = 0.5 .. 15,  a = 32 angles over a half turn
 *
 * M does not change when the face shifts. The second order takes S at 32 radii from 1 to 15 in
 * geometric steps, where turning and scaling the face become shifts, and takes the magnitudes of
 * that in turn.
 *
 * The papers give neither the grid nor c. A magnitude varies twice as fast as the transform does,
 * so by default M is computed at every half cycle before it is sampled, as if b were padded with
 * black to 64 x 64. Without padding, S is also unchanged by shifts that wrap around. A large c
 * keeps weak, noisy frequencies from ruling the distance. The logarithms are stored as bytes, from
 * log c to that of the largest M there can be. */
#include "methods/vote/spectrum.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"
#include "image/filter.h"
#include "image/wavelet.h"

enum { BAND = SPF_BAND, HALF = SPF_HALF_BAND, AREA = SPF_BAND_AREA };

/* u and v are in cycles, and v is not negative. */
static spf_spectrum_tap tap_at(double u, double v, int density)
{
    double x = fabs(u) * density, y = v * density;
    float right = (float)(x - floor(x)), low = (float)(y - floor(y));
    return (spf_spectrum_tap){
        {(1 - right) * (1 - low), right * (1 - low), (1 - right) * low, right * low},
        (u < 0) * AREA + (int)y * BAND + (int)x};
}

static void make_ring(spf_spectrum_tap ring[BAND], double radius, int density)
{
    for (int i = 0; i < BAND; i++)
        ring[i] = tap_at(radius * cos(i * SPF_PI / BAND), radius * sin(i * SPF_PI / BAND), density);
}

static void make_first_order(spf_spectrum *spectrum)
{
    for (int ring = 0; ring < SPF_SPECTRUM_RADII; ring++)
        make_ring(&spectrum->taps[ring * BAND], (ring + 1) / 2.0, spectrum->density);
}

/* Angles wrap around, so the second transform is read only at whole cycles across. */
static void make_second_order(spf_spectrum *spectrum)
{
    for (int ring = 0; ring < BAND; ring++)
        make_ring(&spectrum->log_polar[ring * BAND],
                  pow(SPF_SPECTRUM_RADII / 2.0, ring / (BAND - 1.0)), spectrum->density);
    for (int row = 0; row < SPF_SPECTRUM_RADII; row++)
        for (int i = 0; i < BAND; i++)
            spectrum->taps[row * BAND + i] =
                tap_at(i < HALF ? i : HALF - i, row / 2.0, spectrum->density);
}

void spf_spectrum_init(spf_spectrum *spectrum, spf_spectrum_options options, spf_isa isa)
{
    spectrum->isa = isa;
    spectrum->order = options.order;
    spectrum->density = options.padding ? 2 : 1;
    spectrum->gain = 1 / (float)options.offset;
    spectrum->scale = (float)(255 / log2(1 + 255.0 * AREA / options.offset));
    for (int x = 0; x < HALF; x++)
        for (int u = 0; u < BAND; u++) {
            double phase = 2 * SPF_PI * (x + 0.5) * u / (BAND * spectrum->density);
            spectrum->across[0][x][u] = spectrum->down[0][u][x] = (float)cos(phase);
            spectrum->across[1][x][u] = spectrum->down[1][u][x] = (float)sin(phase);
        }
    if (options.order == 1)
        make_first_order(spectrum);
    else
        make_second_order(spectrum);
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

/* out[0][v][u] is the magnitude of the band's unnormalised Fourier transform at u / density cycles
 * across and v / density down, and out[1][v][u] is that at -u / density.
 *
 * Even parts meet only cosines and odd parts only sines, so four real products of a quarter of the
 * band give the whole transform. */
static void transform(float out[2 * SPF_BAND_AREA], const spf_spectrum *spectrum,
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
    transform(magnitudes, spectrum, band);
    const spf_vote_kernels *kernels = spf_vote_kernels_for(spectrum->isa);
    kernels->sample(samples, magnitudes, taps, count);
    kernels->logarithm(out, samples, spectrum->gain, spectrum->scale, count);
}

static spf_status show_rows(const spf_observer *observer, const char *stage, const uint8_t *pixels,
                            int rows)
{
    return spf_observe(observer, stage, (spf_image){pixels, BAND, rows, BAND, SPF_PIXEL_GREY});
}

static spf_status show_band(const spf_observer *observer, const float *band)
{
    uint8_t pixels[AREA];
    for (int i = 0; i < AREA; i++)
        pixels[i] = (uint8_t)lrintf(SPF_CLAMP(band[i], 0, 255));
    return show_rows(observer, "low-band", pixels, BAND);
}

/* log(c + M) with the zero frequency in the middle. M(-u, -v) is M(u, v). */
static spf_status show_spectrum(const spf_observer *observer, const spf_spectrum *spectrum,
                                const float *band)
{
    _Alignas(SPF_ALIGN) float magnitudes[2 * AREA];
    uint8_t logs[2 * AREA], pixels[4 * AREA];
    transform(magnitudes, spectrum, band);
    spf_vote_kernels_for(spectrum->isa)
        ->logarithm(logs, magnitudes, spectrum->gain, spectrum->scale, SPF_COUNT(logs));
    int reach = HALF * spectrum->density - 1, side = 2 * reach + 1;
    for (int v = -reach; v <= reach; v++)
        for (int u = -reach; u <= reach; u++)
            pixels[(v + reach) * side + u + reach] =
                logs[(u * v < 0) * AREA + abs(v) * BAND + abs(u)];
    return spf_observe(observer, "spectrum", (spf_image){pixels, side, side, side, SPF_PIXEL_GREY});
}

spf_status spf_spectrum_describe(uint8_t out[SPF_SPECTRUM_SIZE], const spf_spectrum *spectrum,
                                 spf_image picture, const spf_observer *observer)
{
    _Alignas(SPF_ALIGN) float band[AREA];
    int levels = __builtin_ctz((unsigned)picture.width / BAND);
    SPF_TRY(spf_wavelet_low_band(band, picture, levels, spectrum->isa));

    /* The wavelet is linear, so the stretch can follow it, where there are fewer pixels. */
    spf_range range = spf_image_range(picture, spectrum->isa);
    float stretch = 255 / (float)SPF_MAX(range.high - range.low, 1);
    for (int i = 0; i < AREA; i++)
        band[i] = (band[i] - (float)range.low) * stretch;
    if (observer) {
        SPF_TRY(show_band(observer, band));
        SPF_TRY(show_spectrum(observer, spectrum, band));
    }

    if (spectrum->order == 2) {
        uint8_t first[AREA];
        log_magnitudes(first, spectrum, band, spectrum->log_polar, AREA);
        SPF_TRY(show_rows(observer, "log-polar", first, BAND));
        for (int i = 0; i < AREA; i++)
            band[i] = first[i];
    }
    log_magnitudes(out, spectrum, band, spectrum->taps, SPF_SPECTRUM_SIZE);
    return show_rows(observer, "spectroface", out, SPF_SPECTRUM_RADII);
}
