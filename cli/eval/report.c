/* The report's frame and its summary table. */
#include "eval/report.h"

#include <inttypes.h>
#include <math.h>

#include "common/command.h"
#include "common/files.h"
#include "common/plot.h"
#include "common/text.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv='Content-Security-Policy' "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<title>Spectroface evaluation</title>\n<style>\n"
    "body{margin:0 auto;max-width:1160px;padding:28px 20px;background:#f5f6f8;color:#1b1f27;"
    "font:15px/1.45 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:26px}h2{margin:36px 0 12px;font-size:20px;overflow-wrap:anywhere}"
    "h3{margin:22px 0 4px;font-size:16px}\n"
    "p,figcaption,small{color:#59616e}p{margin:6px 0 12px}\n"
    "figure,.table{margin:0;background:#fff;border:1px solid #dfe3e9;border-radius:8px;"
    "overflow:auto;break-inside:avoid;box-sizing:border-box}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:9px 14px;text-align:right;vertical-align:top}tr>:first-child{text-align:left}"
    "thead th{font-size:13px;color:#59616e;vertical-align:bottom}"
    "tbody tr{border-top:1px solid #e6e9ee}tbody th{font-weight:500;white-space:nowrap}"
    "td small{display:block;font-size:12px;font-weight:400;white-space:nowrap}"
    ".best{font-weight:700}code{overflow-wrap:anywhere}\n"
    ".key{display:inline-block;width:.65em;height:.65em;margin-right:.45em;border-radius:50%}\n"
    ".charts,.mistakes{display:grid;gap:14px}\n"
    ".charts{grid-template-columns:repeat(auto-fill,minmax(min(440px,100%),1fr))}"
    ".charts>:last-child:nth-child(odd){grid-column:1/-1;margin:auto;width:min(100%,572px)}\n"
    "svg{display:block;width:100%;height:auto}figcaption{padding:0 16px 14px;font-size:13px}\n"
    ".mistakes{grid-template-columns:repeat(auto-fill,minmax(min(270px,100%),1fr))}"
    ".mistakes figure{padding:10px 12px;font-size:12px;overflow-wrap:anywhere}"
    ".mistakes figcaption{padding:6px 0 0;font-size:11px}"
    ".mistakes b{font-size:13px}.grave{color:#b3261e}\n"
    ".faces{display:grid;grid-template-columns:repeat(3,1fr);gap:8px;margin-top:6px}"
    ".faces img{display:block;width:100%;aspect-ratio:5/6;object-fit:cover;border-radius:4px}"
    ".faces small{display:block;font-size:11px}\n"
    "</style>\n</head>\n<body>\n<h1>Spectroface evaluation</h1>\n";

enum { FIGURES = 7 };

/* One cell of the summary. A rate with no interval has NAN bounds. */
typedef struct figure {
    const char *heading;
    spf_rate rate;
    int better; /* 1 if higher is, -1 if lower */
} figure;

static figure figure_of(const spf_report *report, size_t index)
{
    const figure figures[FIGURES] = {
        {"Rank 1", report->rank1, 1},
        {"Rank 5", {report->cmc[4], NAN, NAN}, 1},
        {"Equal error rate", {report->equal_error, NAN, NAN}, -1},
        {"True accepts at 0.1% false", {spf_report_true_accept(report, 0.001), NAN, NAN}, 1},
        {"Members named", report->matched, 1},
        {"Members misnamed", report->misnamed, -1},
        {"Strangers named", report->strangers_named, -1},
    };
    return figures[index];
}

/* The best value in a column, NAN if it is empty, and how many methods have a value. */
static double best_of(size_t *known, const spf_report *const *reports, size_t count, size_t index)
{
    double best = NAN;
    *known = 0;
    for (size_t i = 0; i < count; i++) {
        figure cell = figure_of(reports[i], index);
        if (!isnan(cell.rate.value))
            ++*known;
        best = cell.better > 0 ? fmax(best, cell.rate.value) : fmin(best, cell.rate.value);
    }
    return best;
}

static void append_cell(GString *page, spf_rate rate, bool best)
{
    g_string_append(page, best ? "<td class='best'>" : "<td>");
    if (isnan(rate.value))
        g_string_append(page, "–");
    else
        g_string_append_printf(page, "%.2f%%", 100 * rate.value);
    if (!isnan(rate.low))
        g_string_append_printf(page, "<small>%.1f–%.1f</small>", 100 * rate.low, 100 * rate.high);
    g_string_append(page, "</td>");
}

static void append_method(GString *page, const spf_report *report, size_t index)
{
    g_string_append_printf(page, "<span class='key' style='background:%s'></span>",
                           plot_colour(index));
    plot_append_text(page, report->method);
}

static void append_summary(GString *page, const spf_report *const *reports, size_t count)
{
    double best[FIGURES];
    size_t known[FIGURES];
    g_string_append(page,
                    "<h2>Summary</h2>\n<div class='table'><table>\n<thead><tr><th>Method</th>");
    for (size_t f = 0; f < FIGURES; f++) {
        best[f] = best_of(&known[f], reports, count, f);
        if (known[f])
            g_string_append_printf(page, "<th>%s</th>", figure_of(reports[0], f).heading);
    }
    g_string_append(page, "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < count; i++) {
        g_string_append(page, "<tr><th scope='row'>");
        append_method(page, reports[i], i);
        g_string_append(page, "</th>");
        for (size_t f = 0; f < FIGURES; f++) {
            spf_rate rate = figure_of(reports[i], f).rate;
            if (known[f])
                append_cell(page, rate, known[f] > 1 && rate.value == best[f]);
        }
        g_string_append(page, "</tr>\n");
    }
    g_string_append(page,
                    "</tbody></table></div>\n<p>Rank k is how often the right person is among the "
                    "first k. Small figures are 95% confidence intervals. Only a calibrated method "
                    "names anybody.</p>\n");
}

static spf_status append_comparison(GString *page, const spf_report *first, const spf_report *other)
{
    spf_comparison test;
    CLI_TRY(spf_report_compare(&test, first, other, SPF_SUCCESS_RANK1));
    if (test.searches == 0)
        return SPF_OK;
    g_string_append(page, "<p>At rank 1, ");
    plot_append_text(page, other->method);
    g_string_append_printf(page, " differs by %+.2f points from ", 100 * test.gain);
    plot_append_text(page, first->method);
    g_string_append_printf(page,
                           ". Of %zu searches it alone gets %zu right, and it alone %zu wrong: p = "
                           "%.2g, by a paired permutation test over people.</p>\n",
                           test.searches, test.only_second, test.only_first, test.p_value);
    return SPF_OK;
}

/* As a shell would take it again. */
static void append_command(GString *page, const spf_report *report)
{
    g_string_append(page, "<p><code>spectroface");
    for (char **word = cli_given.arguments + 1; *word; word++) {
        bool plain = g_regex_match_simple("^[-\\w./:=,+]+\\z", *word, G_REGEX_RAW, 0);
        g_autofree char *quoted = plain ? g_strdup(*word) : g_shell_quote(*word);
        g_string_append_c(page, ' ');
        plot_append_text(page, quoted);
    }
    g_string_append_printf(page, "</code>, with the seed %" PRIu64 ".</p>\n", report->seed);
}

static void append_count(GString *page, size_t count, const char *noun, const char *after)
{
    if (count)
        g_string_append_printf(page, " %zu %s%s %s.", count, noun, cli_plural(count), after);
}

static void append_protocol(GString *page, const spf_report *report)
{
    g_string_append_printf(page, "<p>%zu %s enrolled from %zu photo%s.", report->people,
                           report->people == 1 ? "person" : "people", report->enrolled,
                           cli_plural(report->enrolled));
    append_count(page, report->refused, "photo", "refused at enrolment");
    append_count(page, report->probes, "probe", "searched for");
    append_count(page, report->no_face, "probe", "missed for want of a face");
    append_count(page, report->not_enrolled, "probe", "missed as their person is not enrolled");
    append_count(page, report->strangers, "photo", "of strangers");
    if (report->runs > 1)
        append_count(page, report->runs, "random draw", "averaged; counts are of the first");
    g_string_append(page, "</p>\n");
}

spf_status eval_write_report(const char *path, const spf_report *const *reports, size_t count,
                             const eval_sets *sets)
{
    g_autoptr(GString) page = g_string_new(head);
    append_command(page, reports[0]);
    append_protocol(page, reports[0]);
    append_summary(page, reports, count);
    for (size_t i = 1; i < count; i++)
        CLI_TRY(append_comparison(page, reports[0], reports[i]));
    g_string_append(page, "<h2>Curves</h2>\n<div class='charts'>\n");
    report_curves(page, reports, count);
    g_string_append(page, "</div>\n");
    for (size_t i = 0; i < count; i++) {
        g_string_append(page, "<h2>");
        append_method(page, reports[i], i);
        g_string_append(page, "</h2>\n<div class='charts'>\n");
        report_distributions(page, reports[i]);
        g_string_append(page, "</div>\n");
        CLI_TRY(report_mistakes(page, reports[i], sets));
    }
    g_string_append_printf(page,
                           "<p style='margin-top:32px'>Written by Spectroface %s. This page holds "
                           "people's faces and names; share it with care.</p>\n</body>\n</html>\n",
                           spf_version());
    return cli_output_write(path, page);
}
