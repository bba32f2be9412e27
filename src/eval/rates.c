/* Rank-k, decision rates, curves and the equal error rate.
 *
 * A curve's threshold for a false-accept rate f is the score of impostor number floor(f n) + 1 of
 * n, from the top, and only higher scores pass. So no more than f of the impostors ever do. */
#include "eval/rates.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"

spf_rate spf_rate_of(size_t hits, size_t tries, size_t photos)
{
    if (tries == 0)
        return (spf_rate){NAN, NAN, NAN};
    const double z = 1.959964;
    double p = (double)hits / (double)tries, w = z * z / (double)SPF_MIN(tries, photos);
    double centre = (p + w / 2) / (1 + w), reach = sqrt(p * (1 - p) * w + w * w / 4) / (1 + w);
    return (spf_rate){p, fmin(fmax(centre - reach, 0), p), fmax(fmin(centre + reach, 1), p)};
}

static void count_first_run(spf_report *report)
{
    for (size_t i = 0; i < report->trial_count && report->trials[i].run == 0; i++) {
        const spf_trial *trial = &report->trials[i];
        report->strangers += trial->stranger;
        report->probes += !trial->stranger;
        report->no_face += !trial->stranger && !trial->probe->face;
        report->not_enrolled += !trial->stranger && !trial->own;
    }
}

static double spread_between_runs(const spf_report *report)
{
    double sum = 0, squares = 0, runs = 0;
    for (size_t run = 0, i = 0; run < report->runs; run++) {
        double probes = 0, hits = 0;
        for (; i < report->trial_count && report->trials[i].run == run; i++) {
            probes += !report->trials[i].stranger;
            hits += report->trials[i].rank == 1;
        }
        if (probes > 0) {
            sum += hits / probes;
            squares += hits / probes * hits / probes;
            runs++;
        }
    }
    return runs > 1 ? sqrt(fmax(squares - sum * sum / runs, 0) / (runs - 1)) : 0;
}

static void count_answers(spf_report *report, const spf_protocol *protocol)
{
    size_t at_rank[SPF_MAX_RANK + 1] = {0}, strangers = 0, matched = 0, misnamed = 0, named = 0;
    for (size_t i = 0; i < report->trial_count; i++) {
        const spf_trial *trial = &report->trials[i];
        at_rank[trial->rank]++;
        strangers += trial->stranger;
        if (trial->verdict == SPF_MATCH)
            ++*(trial->stranger ? &named : trial->rank == 1 ? &matched : &misnamed);
    }
    size_t probes = report->trial_count - strangers, within = 0;
    size_t photos = protocol->per_person ? protocol->enroll.count : protocol->probe.count;
    for (size_t k = 0; k < SPF_MAX_RANK; k++)
        report->cmc[k] = spf_rate_of(within += at_rank[k + 1], probes, photos).value;
    report->rank1 = spf_rate_of(at_rank[1], probes, photos);
    report->rank1_spread = spread_between_runs(report);

    bool decides = !isnan(report->false_match);
    report->matched = spf_rate_of(matched, decides ? probes : 0, photos);
    report->misnamed = spf_rate_of(misnamed, decides ? probes : 0, photos);
    report->strangers_named =
        spf_rate_of(named, decides ? strangers : 0,
                    protocol->strangers.count + (protocol->people ? photos : 0));
}

/* Genuine and impostor scores share one array, from its two ends. */
typedef struct scores {
    double *genuine, *impostor;
    size_t genuines, impostors;
} scores;

static spf_status reserve(scores *out, size_t count)
{
    double *room = spf_alloc(count, sizeof *room);
    if (!room)
        return SPF_FAIL_MEMORY();
    *out = (scores){room, room + count, 0, 0};
    return SPF_OK;
}

static void add(scores *all, bool genuine, double score)
{
    if (genuine) {
        all->genuine[all->genuines++] = score;
    } else {
        *--all->impostor = score;
        all->impostors++;
    }
}

static int highest_first(const void *a, const void *b)
{
    return SPF_ORDER(*(const double *)b, *(const double *)a);
}

/* Sorts the scores and returns the number of points. */
static size_t trace(spf_point *curve, const scores *all)
{
    qsort(all->genuine, all->genuines, sizeof(double), highest_first);
    qsort(all->impostor, all->impostors, sizeof(double), highest_first);
    size_t count = 0, passed = 0;
    for (int k = 0; k < SPF_CURVE_POINTS && all->genuines > 0; k++) {
        double rate = pow(10, (k - (SPF_CURVE_POINTS - 1)) / 10.0);
        size_t allowed = (size_t)(rate * (double)all->impostors + 1e-6);
        if (allowed == 0)
            continue;
        double threshold = allowed < all->impostors ? all->impostor[allowed] : -INFINITY;
        while (passed < all->genuines && all->genuine[passed] > threshold)
            passed++;
        curve[count++] = (spf_point){threshold, rate, (double)passed / (double)all->genuines};
    }
    return count;
}

/* Lowers the threshold until false accepts overtake false rejects, and interpolates that step. */
static double equal_error(const scores *sorted)
{
    size_t genuine = 0, impostor = 0;
    double rejected = 1, accepted = 0;
    while (genuine < sorted->genuines && impostor < sorted->impostors) {
        double threshold = fmax(sorted->genuine[genuine], sorted->impostor[impostor]);
        while (genuine < sorted->genuines && sorted->genuine[genuine] >= threshold)
            genuine++;
        while (impostor < sorted->impostors && sorted->impostor[impostor] >= threshold)
            impostor++;
        double gap = rejected - accepted, before = accepted;
        rejected = 1 - (double)genuine / (double)sorted->genuines;
        accepted = (double)impostor / (double)sorted->impostors;
        if (accepted >= rejected)
            return before + (accepted - before) * gap / (gap + accepted - rejected);
    }
    return NAN;
}

static spf_status measure_pairs(spf_report *report)
{
    scores all;
    SPF_TRY(reserve(&all, report->pair_count));
    for (size_t i = 0; i < report->pair_count; i++)
        add(&all, report->pairs[i].same, report->pairs[i].score);
    report->roc_count = trace(report->roc, &all);
    report->equal_error = equal_error(&all);
    free(all.genuine);
    return SPF_OK;
}

static spf_status measure_open_set(spf_report *report)
{
    bool calibrated = !isnan(report->false_match);
    scores all;
    SPF_TRY(reserve(&all, report->trial_count));
    for (size_t i = 0; i < report->trial_count; i++) {
        const spf_trial *trial = &report->trials[i];
        bool can_pass = trial->best && !trial->contested && (trial->stranger || trial->rank == 1);
        double evidence = calibrated ? -trial->stranger_rate : trial->score;
        add(&all, !trial->stranger, can_pass ? evidence : -INFINITY);
    }
    report->open_set_count = trace(report->open_set, &all);
    for (size_t i = 0; calibrated && i < report->open_set_count; i++)
        report->open_set[i].threshold = fmin(-report->open_set[i].threshold, 1);
    free(all.genuine);
    return SPF_OK;
}

spf_status spf_report_measure(spf_report *report, const spf_protocol *protocol)
{
    count_first_run(report);
    count_answers(report, protocol);
    SPF_TRY(measure_pairs(report));
    return measure_open_set(report);
}

double spf_report_true_accept(const spf_report *report, double false_accept)
{
    double share = NAN;
    for (size_t i = 0; report && i < report->roc_count; i++)
        if (report->roc[i].false_accept <= false_accept * 1.000001)
            share = report->roc[i].true_accept;
    return share;
}
