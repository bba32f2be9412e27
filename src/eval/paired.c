/* A paired test between two methods: the sign-flip permutation test, with the person as its unit.
 *
 * One person's photos succeed and fail together, and further runs reuse them, so searches are not
 * independent, as McNemar's test would need. Let d be, for each person, the searches that only the
 * second method got right less those that only the first did. If neither is better, each d is as
 * likely to have the other sign, and
 *
 *     p = the chance that |the sum of +-d| is at least |the sum of d|
 *
 * With one search for each person that is McNemar's exact test. Where the exact distribution would
 * take long, the normal one with the same variance, the sum of d^2, stands in. */
#include <math.h>
#include <spectroface/eval.h>

#include "core/error.h"
#include "core/util.h"

static const double most_exact_steps = 1e8;

static bool is_right(const spf_trial *trial, spf_success success)
{
    return trial->rank == 1 && (success == SPF_SUCCESS_RANK1 || trial->verdict == SPF_MATCH);
}

static int order_of(const spf_trial *a, const spf_trial *b)
{
    return a->run != b->run ? SPF_ORDER(a->run, b->run) : SPF_ORDER(a->photo, b->photo);
}

/* Walks the searches for members that both reports have. */
static void tally(spf_comparison *out, double *d, const spf_report *first, const spf_report *second,
                  spf_success success)
{
    const spf_trial *b = second->trials, *end = b + second->trial_count;
    for (const spf_trial *a = first->trials; a < first->trials + first->trial_count; a++) {
        while (b < end && order_of(b, a) < 0)
            b++;
        if (b == end || order_of(a, b) != 0 || a->stranger || b->stranger)
            continue;
        int gain = is_right(b, success) - is_right(a, success);
        out->searches++;
        out->only_first += gain < 0;
        out->only_second += gain > 0;
        d[a->person] += gain;
    }
}

/* chance[k] becomes the chance that the |d| with a plus sign add up to k, of at most `total`. */
static spf_status exact_tail(double *out, const double *d, size_t people, size_t total, size_t sum)
{
    double *chance = spf_zalloc(total + 1, sizeof *chance);
    if (!chance)
        return SPF_FAIL_MEMORY();
    chance[0] = 1;
    for (size_t person = 0; person < people; person++) {
        size_t step = (size_t)fabs(d[person]);
        for (size_t k = total + 1; step > 0 && k-- > 0;)
            chance[k] = (chance[k] + (k >= step ? chance[k - step] : 0)) / 2;
    }
    double tail = 0;
    for (size_t k = 0; k <= (total - sum) / 2; k++)
        tail += chance[k];
    free(chance);
    *out = fmin(2 * tail, 1);
    return SPF_OK;
}

static spf_status test_signs(double *out, const double *d, size_t people)
{
    double sum = 0, total = 0, squares = 0, differing = 0;
    for (size_t person = 0; person < people; person++) {
        sum += d[person];
        total += fabs(d[person]);
        squares += d[person] * d[person];
        differing += d[person] != 0;
    }
    if (differing * total <= most_exact_steps)
        return exact_tail(out, d, people, (size_t)total, (size_t)fabs(sum));
    *out = erfc(fabs(sum) / sqrt(2 * squares));
    return SPF_OK;
}

spf_status spf_report_compare(spf_comparison *out, const spf_report *first,
                              const spf_report *second, spf_success success)
{
    SPF_REQUIRE(out && first && second && (unsigned)success <= SPF_SUCCESS_NAMED);
    *out = (spf_comparison){.gain = NAN, .p_value = NAN};
    if (first->protocol_hash != second->protocol_hash)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%s and %s were not measured on the same photos, splits and seed",
                        first->method, second->method);
    if (success == SPF_SUCCESS_NAMED && (isnan(first->false_match) || isnan(second->false_match)))
        return SPF_OK;
    size_t people = 0;
    for (size_t i = 0; i < first->trial_count; i++)
        people = SPF_MAX(people, first->trials[i].person + 1);
    double *d = spf_zalloc(people, sizeof *d);
    if (!d)
        return SPF_FAIL_MEMORY();
    tally(out, d, first, second, success);
    spf_status status = SPF_OK;
    if (out->searches > 0) {
        out->gain = ((double)out->only_second - (double)out->only_first) / (double)out->searches;
        status = test_signs(&out->p_value, d, people);
    }
    free(d);
    return status;
}
