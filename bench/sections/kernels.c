/* The hottest kernels against what this machine does at best: the cascade, which is most of finding
 * a face; the projection, which is part of describing it; and the elastic match, which is most of
 * a search. Only useful work is counted. */
#include "methods/elastic/kernels.h"
#include "core/random.h"
#include "detect/cascade/kernels.h"
#include "detect/cascade/pyramid.h"
#include "peak.h"
#include "sections.h"

enum { WINDOWS = 64 };

/* A CPU without vector kernels has no peaks to measure. */
const bench_peaks bench_peaks_scalar = {0};

typedef struct inputs {
    _Alignas(SPF_ALIGN) uint8_t bytes[BENCH_PEAK_BYTES];
    _Alignas(SPF_ALIGN) spf_vector_map map;
    _Alignas(SPF_ALIGN) spf_cells cells;
    _Alignas(SPF_ALIGN) spf_spectra spectra;
    _Alignas(SPF_ALIGN) spf_projection projection;
    spf_window windows[WINDOWS];
    bench_peak_fn *peak;
    double peak_count;
} inputs;

static void run_peak(void *context, size_t item)
{
    (void)item;
    inputs *in = context;
    uint8_t sink[SPF_ALIGN];
    in->peak_count = in->peak(sink, in->bytes);
}

static double peak_rate(inputs *in, bench_peak_fn *peak)
{
    in->peak = peak;
    double seconds = bench_repeat((bench_job){run_peak, in, 100}).seconds;
    return in->peak_count / seconds;
}

static void run_cascade(void *context, size_t item)
{
    (void)item;
    uint8_t depth[WINDOWS];
    spf_cascade_kernels_for(SPF_ISA_BEST)
        ->judge(depth, ((inputs *)context)->windows, WINDOWS, 0, SPF_CASCADE_STAGES);
}

static void run_project(void *context, size_t item)
{
    inputs *in = context;
    size_t row = item % SPF_MAP_HEIGHT;
    spf_elastic_kernels_for(SPF_ISA_BEST)
        ->project(&in->map.rows[row + SPF_MARGIN_Y], &in->spectra.rows[row], &in->projection);
}

static void run_match(void *context, size_t item)
{
    (void)item;
    const inputs *in = context;
    spf_part_fits fits;
    spf_elastic_kernels_for(SPF_ISA_BEST)->match(&fits, &in->map, &in->cells);
}

/* A window that passes every stage, so that the work is known. Its pixels are kept. */
static spf_window face_window(void)
{
    spf_pyramid pyramid;
    BENCH_OK(
        spf_pyramid_build(&pyramid, spf_face_image(bench_detected(0)), (spf_scope){60, 200, 0, 0}));
    for (int i = 0; i < pyramid.count; i++) {
        spf_grey level = pyramid.levels[i].image;
        for (int y = 0; y + SPF_WINDOW <= level.height; y++)
            for (int x = 0; x + SPF_WINDOW <= level.width; x++) {
                spf_window window = {spf_grey_row(level, y) + x, (size_t)level.stride};
                uint8_t depth;
                spf_cascade_kernels_scalar.judge(&depth, &window, 1, 0, SPF_CASCADE_STAGES);
                if (depth == SPF_CASCADE_STAGES)
                    return window;
            }
    }
    bench_fail("kernels", "no window is a face");
}

/* For one vector of windows: each rectangle's four corners, and a tree's seven constants. */
static int cascade_loads(void)
{
    int loads = 0;
    for (int i = 0; i < spf_cascade_stages[SPF_CASCADE_STAGES - 1].end_tree; i++) {
        const spf_haar_tree *tree = &spf_cascade_trees[i];
        loads += 4 * (4 + tree->root.has_second_part + tree->child.has_second_part) + 7;
    }
    return loads;
}

static void show(const char *kernel, bench_job job, double count, const char *unit, double peak)
{
    bench_time time = bench_repeat(job);
    double rate = count / time.seconds;
    bench_row("%s | %s | %s | %.1f | %.1f | %.0f%%", kernel, bench_show_time(time), unit,
              rate / 1e9, peak / 1e9, 100 * rate / peak);
}

void bench_kernels(void)
{
    const bench_peaks *peaks = bench_peaks_for(SPF_ISA_BEST);
    if (!peaks->loads)
        return;
    static inputs in;
    spf_random random = {1};
    for (size_t i = 0; i < offsetof(inputs, windows); i++)
        ((uint8_t *)&in)[i] = (uint8_t)spf_random_below(&random, SPF_WEIGHT_LIMIT);
    in.windows[0] = face_window();
    for (size_t i = 1; i < WINDOWS; i++)
        in.windows[i] = in.windows[0];

    double products = fmax(peak_rate(&in, peaks->products[0]), peak_rate(&in, peaks->products[1]));
    bench_table("The hottest kernels",
                "Kernel | Time | Limited by | Billions a second | The machine's best | Share");
    show("Cascade, 64 windows through every stage", (bench_job){run_cascade, &in, 50},
         cascade_loads() * 2.0 * WINDOWS / peaks->vector_bytes, "vector loads",
         peak_rate(&in, peaks->loads));
    show("Projection, one row of patches", (bench_job){run_project, &in, 40 * SPF_MAP_HEIGHT},
         SPF_MAP_WIDTH * SPF_PATCH_VALUES * SPF_DEPTH, "byte multiply-adds", products);
    show("Elastic match, one pair of faces", (bench_job){run_match, &in, 100},
         2 * SPF_CELL_ROWS * SPF_CELL_COLUMNS * SPF_WINDOW_WIDTH * SPF_WINDOW_HEIGHT * SPF_DEPTH,
         "byte multiply-adds", products);
}
