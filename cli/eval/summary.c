/* An evaluation's figures. One list gives both the columns and each method's row. */
#include <math.h>

#include "common/rows.h"
#include "eval/results.h"

typedef struct summary {
    GArray *columns; /* of cli_column, ending with {0} */
    json_t *row;
} summary;

static void put(summary *s, const char *key, const char *label, unsigned style, json_t *value)
{
    json_object_set_new(s->row, key, value);
    for (size_t i = 0; i < s->columns->len; i++)
        if (g_str_equal(g_array_index(s->columns, cli_column, i).key, key))
            return;
    cli_column column = {g_intern_string(key), style, .label = g_intern_string(label)};
    g_array_append_val(s->columns, column);
}

/* A table leaves out a count of nothing. */
static void put_count(summary *s, const char *key, const char *label, size_t count)
{
    put(s, key, label, count ? 0 : CLI_NOT_IN_TABLE, cli_json_count(count));
}

static void put_fraction(summary *s, const char *key, const char *label, double fraction)
{
    put(s, key, label, CLI_PERCENT, cli_json_number(fraction));
}

static void put_rate(summary *s, const char *key, const char *label, spf_rate rate)
{
    g_autofree char *low = g_strconcat(key, "_low", NULL);
    g_autofree char *high = g_strconcat(key, "_high", NULL);
    put(s, key, label, CLI_PERCENT | CLI_INTERVAL, cli_json_number(rate.value));
    put(s, low, NULL, CLI_NOT_IN_TABLE, cli_json_number(rate.low));
    put(s, high, NULL, CLI_NOT_IN_TABLE, cli_json_number(rate.high));
}

static void put_counts(summary *s, const spf_report *report)
{
    put(s, "runs", NULL, report->runs > 1 ? 0 : CLI_NOT_IN_TABLE, cli_json_count(report->runs));
    put_count(s, "people", NULL, report->people);
    put_count(s, "enrolled", "photos enrolled", report->enrolled);
    put_count(s, "refused", "photos refused", report->refused);
    put_count(s, "probes", NULL, report->probes);
    put_count(s, "no_face", "  without a face", report->no_face);
    put_count(s, "not_enrolled", "  of people not enrolled", report->not_enrolled);
    put_count(s, "strangers", NULL, report->strangers);
}

static void put_ranks(summary *s, const spf_report *report)
{
    put_rate(s, "rank1", "rank 1", report->rank1);
    put_fraction(s, "rank1_spread", "  spread between runs",
                 report->runs > 1 ? report->rank1_spread : NAN);
    put_fraction(s, "rank5", "rank 5", report->cmc[4]);
    put_fraction(s, "rank10", "rank 10", report->cmc[9]);
    json_t *cmc = json_array();
    for (size_t k = 0; k < SPF_MAX_RANK; k++)
        json_array_append_new(cmc, cli_json_number(report->cmc[k]));
    json_object_set_new(s->row, "cmc", cmc);
}

static void put_pairs(summary *s, const spf_report *report)
{
    put_fraction(s, "eer", "equal error rate", report->equal_error);
    for (int digits = 2; digits <= 4; digits++) {
        double rate = pow(10, -digits);
        g_autofree char *key = g_strdup_printf("tar_at_far_%g", rate);
        g_autofree char *label = g_strdup_printf("true accepts at %g%% false", 100 * rate);
        put_fraction(s, key, label, spf_report_true_accept(report, rate));
    }
}

/* The open-set curve's point at which this share of strangers gets a name. */
static double identified_at(const spf_report *report, double strangers_named)
{
    double best = NAN;
    for (size_t i = 0; i < report->open_set_count; i++)
        if (report->open_set[i].false_accept <= strangers_named * (1 + 1e-9))
            best = fmax(best, report->open_set[i].true_accept);
    return best;
}

static void put_decisions(summary *s, const spf_report *report)
{
    put_fraction(s, "identified_at_0.01", "identified at 1% of strangers",
                 identified_at(report, 0.01));
    put(s, "false_match", "false-match rate set", 0, cli_json_number(report->false_match));
    put_rate(s, "matched", "  members named", report->matched);
    put_rate(s, "misnamed", "  members misnamed", report->misnamed);
    put_rate(s, "strangers_named", "  strangers named", report->strangers_named);
}

static void put_features(summary *s, const spf_report *report)
{
    for (size_t i = 0; i < report->voters; i++) {
        g_autofree char *key = g_strdup_printf("feature%d", report->voter_number[i]);
        g_autofree char *label = g_strdup_printf("feature %d alone", report->voter_number[i]);
        put_fraction(s, key, label, report->voter_rank1[i]);
    }
}

/* `first` is NULL for the first method itself. */
static spf_status put_comparison(summary *s, const char *key, const char *label,
                                 const spf_report *first, const spf_report *report,
                                 spf_success success)
{
    spf_comparison test = {.gain = NAN, .p_value = NAN};
    if (first)
        CLI_TRY(spf_report_compare(&test, first, report, success));
    g_autofree char *gain = g_strconcat(key, "_gain", NULL), *p = g_strconcat(key, "_p", NULL);
    put_fraction(s, gain, label, test.gain);
    put(s, p, "  p, by a paired test", 0, cli_json_score(test.p_value));
    return SPF_OK;
}

/* These columns come after those of every method's features. */
static spf_status put_comparisons(summary *s, const spf_report *first, const spf_report *report)
{
    put(s, "seed", NULL, report->runs > 1 ? 0 : CLI_NOT_IN_TABLE,
        cli_json_count((size_t)report->seed));
    CLI_TRY(
        put_comparison(s, "rank1", "rank 1 gained on the first", first, report, SPF_SUCCESS_RANK1));
    return put_comparison(s, "matched", "members named, gained", first, report, SPF_SUCCESS_NAMED);
}

spf_status eval_print_summary(const spf_report *const *reports, size_t count, bool features)
{
    summary s = {.columns = g_array_new(true, true, sizeof(cli_column))};
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < count; i++) {
        s.row = json_object();
        put(&s, "method", NULL, 0, cli_json_text(reports[i]->method));
        put_counts(&s, reports[i]);
        put_ranks(&s, reports[i]);
        put_pairs(&s, reports[i]);
        put_decisions(&s, reports[i]);
        if (features)
            put_features(&s, reports[i]);
        json_array_append_new(rows, s.row);
    }
    spf_status status = SPF_OK;
    for (size_t i = 0; i < count && status == SPF_OK; i++) {
        s.row = json_array_get(rows, i);
        status = put_comparisons(&s, i ? reports[0] : NULL, reports[i]);
    }
    if (status == SPF_OK)
        cli_records_print((const cli_column *)s.columns->data, json_incref(rows));
    g_array_unref(s.columns);
    return status;
}
