/* A calibrated method says how often a stranger would score as high as the best candidate, in a
 * gallery of this size. That is a match if the rate is at most the false-match rate asked for and
 * no runner-up contests it.
 *
 * A site's correction multiplies that rate, so it follows the gallery's size as the rate does. It
 * is fitted to searches by the site's own strangers. It tightens until they pass at half the rate
 * asked for, which leaves room for strangers not yet seen. It loosens only as far as those searches
 * show, with 95% confidence, that the rate is still kept (a one-sided binomial tolerance bound).
 * That takes them for independent, which one person's photos are not, so loosening is capped. */
#include "search/decision.h"

#include <math.h>
#include <string.h>

#include "core/error.h"

static const double highest_false_match = 0.5, doubt = 0.05, loosest_factor = 0.25;

spf_status spf_rule_make_calibrated(spf_rule *out, const spf_method *method, double false_match,
                                    double preset)
{
    const spf_method_info *info = &method->class->info;
    *out = (spf_rule){.false_match = false_match == 0 ? preset : false_match};
    if (!method->calibration)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s has no calibrated threshold; %s has", method->spec,
                        spf_method_default());
    if (!(out->false_match >= info->lowest_false_match && out->false_match <= highest_false_match))
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "the calibration of %s supports false-match rates from %g to %g, not %g",
                        info->name, info->lowest_false_match, highest_false_match, false_match);
    return SPF_OK;
}

spf_status spf_rule_make(spf_rule *out, const spf_method *method, double false_match, double preset)
{
    if (false_match != 0 || method->calibration)
        return spf_rule_make_calibrated(out, method, false_match, preset);
    *out = (spf_rule){.false_match = NAN};
    return SPF_OK;
}

double spf_correction_apply(spf_correction site, double stranger_rate)
{
    if (site.factor == 0 || stranger_rate >= 1)
        return stranger_rate;
    /* Loosening was shown to be safe at the fitted rate, and says nothing about stricter ones. */
    return fmin(1, fmax(site.factor * stranger_rate, fmin(stranger_rate, site.false_match)));
}

spf_answer spf_decide(const spf_rule *rule, const spf_query *query)
{
    spf_answer answer = {SPF_UNKNOWN, NAN, rule->false_match, query->contested,
                         .reason = SPF_REASON_NONE};
    bool calibrated = !isnan(rule->false_match);
    if (calibrated)
        answer.stranger_rate = spf_correction_apply(rule->site, query->stranger_rate);
    if (query->ranking.count == 0)
        answer.reason = SPF_REASON_NOBODY_ENROLLED;
    else if (!calibrated || rule->closed_set)
        answer.verdict = SPF_NEAREST;
    else if (query->best.reason != SPF_REASON_NONE)
        answer.reason = query->best.reason;
    else if (query->contested)
        answer.reason = SPF_REASON_CONTESTED;
    else if (answer.stranger_rate <= rule->false_match)
        answer.verdict = SPF_MATCH;
    else
        answer.reason = SPF_REASON_UNLIKE;
    return answer;
}

size_t spf_correction_trials_needed(double false_match)
{
    return (size_t)ceil(log(doubt) / log1p(-false_match));
}

/* The largest m for which `trials` tries at this rate give fewer than m passes only with a chance
 * of `doubt`. A threshold just short of the m-th stranger is then safe. */
static size_t surely_passing(size_t trials, double rate)
{
    double log_chance = (double)trials * log1p(-rate), total = exp(log_chance);
    size_t m = 0;
    for (; total <= doubt && m < trials; total += exp(log_chance)) {
        m++;
        log_chance += log((double)(trials - m + 1) / (double)m * rate / (1 - rate));
    }
    return m;
}

spf_correction spf_correction_fit(const double *rates, size_t count, double false_match,
                                  bool may_loosen)
{
    const double just_short = 0.999;
    double threshold = false_match;
    size_t sure = may_loosen ? surely_passing(count, false_match) : 0;
    size_t expected = (size_t)((double)count * false_match);
    if (sure > 0 && rates[sure - 1] * just_short > threshold)
        threshold = rates[sure - 1] * just_short;
    else if (rates[expected] <= threshold)
        threshold = rates[expected / 2] * just_short;
    return (spf_correction){fmax(false_match / threshold, loosest_factor), false_match};
}
