/* The report's curves and histograms. */
#include <math.h>

#include "common/plot.h"
#include "eval/report.h"

enum { BINS = 48 };
enum { BLUE, RED, GREEN };

static void finish_figure(GString *page, plot *chart, const char *caption)
{
    g_string_append(page, "<figure>");
    plot_write(page, chart);
    plot_free(chart);
    g_string_append_printf(page, "<figcaption>%s</figcaption></figure>\n", caption);
}

static void draw_cmc(GString *page, const spf_report *const *reports, size_t count)
{
    size_t ranks = CLAMP(reports[0]->people, 2, SPF_MAX_RANK);
    plot *chart = plot_new("Cumulative match (CMC)",
                           (plot_axis){"Rank", .min = 1, .max = (double)ranks, .whole = true},
                           (plot_axis){"Right person at this rank or better", "%", .cap = 100});
    for (size_t i = 0; i < count; i++) {
        plot_add_series(chart, reports[i]->method, i, PLOT_DOTS);
        for (size_t k = 0; k < ranks; k++)
            plot_add_point(chart, (double)k + 1, 100 * reports[i]->cmc[k], 0);
    }
    finish_figure(page, chart, "How far down the list of candidates one must look.");
}

/* A curve of true against false accepts, of pairs or of searches. */
typedef struct trade_off {
    const char *title, *false_accepts, *true_accepts, *caption;
    bool of_pairs;
} trade_off;

static const trade_off trade_offs[] = {
    {"Verification (ROC)", "Pairs of different people accepted", "Pairs of one person accepted",
     "One photo against one person, as the threshold moves.", true},
    {"Open-set identification", "Strangers given a name", "Members given their own name",
     "One photo against everybody, as the threshold moves.", false},
};

static void draw_trade_off(GString *page, const trade_off *kind, const spf_report *const *reports,
                           size_t count)
{
    plot *chart = NULL;
    for (size_t i = 0; i < count; i++) {
        const spf_point *curve = kind->of_pairs ? reports[i]->roc : reports[i]->open_set;
        size_t points = kind->of_pairs ? reports[i]->roc_count : reports[i]->open_set_count;
        if (points < 2)
            continue;
        if (!chart) /* All methods meet the same impostors, so their curves start together. */
            chart = plot_new(kind->title,
                             (plot_axis){kind->false_accepts, "%", 100 * curve[0].false_accept, 100,
                                         .logarithmic = true},
                             (plot_axis){kind->true_accepts, "%", .cap = 100});
        plot_add_series(chart, reports[i]->method, i, PLOT_LINE);
        for (size_t k = 0; k < points; k++)
            plot_add_point(chart, 100 * curve[k].false_accept, 100 * curve[k].true_accept, 0);
    }
    if (chart)
        finish_figure(page, chart, kind->caption);
}

void report_curves(GString *page, const spf_report *const *reports, size_t count)
{
    draw_cmc(page, reports, count);
    for (size_t i = 0; i < G_N_ELEMENTS(trade_offs); i++)
        draw_trade_off(page, &trade_offs[i], reports, count);
}

/* Values of up to three kinds, each drawn as shares of its own total. */
typedef struct histogram {
    double low, high;
    double counts[3][BINS], totals[3];
} histogram;

static void histogram_add(histogram *bins, size_t kind, double value)
{
    double place = BINS * (value - bins->low) / (bins->high - bins->low);
    bins->counts[kind][place > 0 ? (size_t)MIN(place, BINS - 1) : 0]++;
    bins->totals[kind]++;
}

static void histogram_draw(plot *chart, const histogram *bins, size_t kind, const char *label)
{
    if (bins->totals[kind] == 0)
        return;
    g_autofree char *counted = g_strdup_printf("%s (%.0f)", label, bins->totals[kind]);
    plot_add_series(chart, counted, kind, PLOT_AREA);
    double width = (bins->high - bins->low) / BINS;
    for (int i = 0; i < BINS; i++)
        for (int edge = i; edge <= i + 1; edge++)
            plot_add_point(chart, bins->low + edge * width,
                           100 * bins->counts[kind][i] / bins->totals[kind], 0);
}

static plot *histogram_plot(const char *title, const char *axis, const histogram *bins)
{
    return plot_new(title, (plot_axis){axis, .min = bins->low, .max = bins->high},
                    (plot_axis){"Share of its kind", .unit = "%"});
}

/* Marks the score that lets the verification rate through, or the nearest that can be measured. */
static void mark_pair_threshold(plot *chart, const spf_report *report)
{
    for (size_t i = 0; i < report->roc_count; i++)
        if (report->roc[i].false_accept >= SPF_VERIFY_FALSE_MATCH * 0.999) {
            g_autofree char *label =
                g_strdup_printf("%.2g%% false accepts", 100 * report->roc[i].false_accept);
            plot_mark(chart, report->roc[i].threshold, label);
            return;
        }
}

static void draw_pair_scores(GString *page, const spf_report *report)
{
    histogram bins = {.low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < report->pair_count; i++) {
        bins.low = fmin(bins.low, report->pairs[i].score);
        bins.high = fmax(bins.high, report->pairs[i].score);
    }
    if (!(bins.low < bins.high))
        return;
    for (size_t i = 0; i < report->pair_count; i++)
        histogram_add(&bins, report->pairs[i].same ? BLUE : RED, report->pairs[i].score);
    plot *chart = histogram_plot("Scores of pairs", "Score", &bins);
    histogram_draw(chart, &bins, BLUE, "same person");
    histogram_draw(chart, &bins, RED, "different people");
    mark_pair_threshold(chart, report);
    finish_figure(
        page, chart,
        "Each probe against each person. The dashed threshold is measured on these pairs.");
}

/* What a search is decided by: the stranger rate in powers of ten, or else the best score. */
static double evidence(const spf_report *report, const spf_trial *trial)
{
    const double least_rate = 1e-8;
    return isnan(report->false_match) ? trial->score
                                      : -log10(fmax(trial->stranger_rate, least_rate));
}

static void draw_search_scores(GString *page, const spf_report *report)
{
    bool calibrated = !isnan(report->false_match);
    double threshold = -log10(report->false_match);
    histogram bins = {.low = calibrated ? 0 : INFINITY, .high = threshold + 1};
    const spf_trial *end = report->trials + report->trial_count;
    for (const spf_trial *trial = report->trials; trial < end; trial++)
        if (trial->best) {
            bins.low = fmin(bins.low, evidence(report, trial));
            bins.high = fmax(bins.high, evidence(report, trial));
        }
    if (!(bins.low < bins.high))
        return;
    for (const spf_trial *trial = report->trials; trial < end; trial++)
        if (trial->best)
            histogram_add(&bins,
                          trial->stranger    ? RED
                          : trial->rank == 1 ? BLUE
                                             : GREEN,
                          evidence(report, trial));

    plot *chart = histogram_plot(
        "Best candidates",
        calibrated ? "n, where 1 stranger in 10ⁿ would score this high" : "Score", &bins);
    histogram_draw(chart, &bins, BLUE, "right person");
    histogram_draw(chart, &bins, GREEN, "wrong person");
    histogram_draw(chart, &bins, RED, "strangers");
    g_autofree char *label = g_strdup_printf("threshold, %g%%", 100 * report->false_match);
    plot_mark(chart, threshold, label);
    finish_figure(page, chart,
                  calibrated ? "Right of the method's threshold a search gives a name, unless two "
                               "people fit about equally."
                             : "This method has no threshold: it always gives the nearest person.");
}

void report_distributions(GString *page, const spf_report *report)
{
    draw_pair_scores(page, report);
    draw_search_scores(page, report);
}
