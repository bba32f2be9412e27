/* Running a protocol: all its runs, gathered into one report. */
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "eval/cache.h"
#include "eval/custom.h"
#include "eval/rates.h"
#include "eval/run.h"
#include "methods/vote/vote.h"

enum { MOST_RUNS = 100000, RUNS_A_THREAD = 5 };

spf_protocol spf_protocol_defaults(void)
{
    return (spf_protocol){.runs = 1, .seed = 1, .pairs = true};
}

void spf_report_free(spf_report *report)
{
    if (!report)
        return;
    free(report->trials);
    free(report->pairs);
    free(report);
}

typedef struct job {
    const char *spec;
    const spf_custom_method *custom; /* in place of `spec` */
    spf_method *method; /* describes the report, and keeps any model loaded between runs */
    spf_method *cached; /* NULL, or the method of every run */
    spf_report *report;
    spf_labels labels;
    spf_rule rule;
    spf_run *runs;
    size_t done;
    spf_runtime runtime; /* of each run */
} job;

static spf_status create_method(spf_method **out, const job *work)
{
    return work->custom ? spf_custom_method_create(out, work->custom, work->runtime.isa)
                        : spf_method_create(out, work->spec, work->runtime.isa);
}

static spf_status perform_run(void *context, size_t index)
{
    job *work = context;
    size_t number = work->done + index;
    spf_method *method = work->cached ? spf_method_retain(work->cached) : NULL;
    if (!method)
        SPF_TRY(create_method(&method, work));
    return spf_run_perform(&work->runs[number], method, &work->rule, &work->labels, number,
                           &work->runtime);
}

/* Several runs go side by side, since much of a fit is serial. A single one uses all threads. */
static spf_status perform_runs(job *work, const spf_protocol *protocol)
{
    size_t round = spf_parallel_width(&protocol->runtime) * RUNS_A_THREAD;
    if (protocol->runs == 1)
        return perform_run(work, 0);
    work->runtime.progress = NULL;
    while (work->done < protocol->runs) {
        size_t count = SPF_MIN(round, protocol->runs - work->done);
        SPF_TRY(spf_parallel_for(&protocol->runtime, count, perform_run, work));
        work->done += count;
        SPF_TRY(spf_progress(&protocol->runtime, work->done, protocol->runs));
    }
    return SPF_OK;
}

static spf_status gather(spf_report *report, const spf_run *runs)
{
    size_t trials = 0, pairs = 0, probes = 0;
    for (const spf_run *run = runs; run < runs + report->runs; run++) {
        trials += run->trial_count;
        pairs += run->pair_count;
    }
    report->trials = spf_zalloc(trials, sizeof *report->trials);
    report->pairs = spf_zalloc(pairs, sizeof *report->pairs);
    if (!report->trials || !report->pairs)
        return SPF_FAIL_MEMORY();
    for (const spf_run *run = runs; run < runs + report->runs; run++) {
        for (size_t i = 0; i < run->trial_count; i++) {
            report->trials[report->trial_count++] = run->trials[i];
            probes += !run->trials[i].stranger;
        }
        for (size_t i = 0; i < run->pair_count; i++)
            report->pairs[report->pair_count++] = run->pairs[i];
    }
    for (size_t v = 0; v < report->voters; v++) {
        size_t hits = 0;
        for (const spf_run *run = runs; run < runs + report->runs; run++)
            hits += run->voter_hits[v];
        report->voter_rank1[v] = spf_rate_of(hits, probes, probes).value;
    }
    report->people = runs->people;
    report->enrolled = runs->enrolled;
    report->refused = runs->refused;
    return SPF_OK;
}

static spf_status fill_report(job *work, const spf_protocol *protocol)
{
    SPF_TRY(create_method(&work->method, work));
    SPF_TRY(
        spf_rule_make(&work->rule, work->method, protocol->false_match, SPF_IDENTIFY_FALSE_MATCH));
    SPF_TRY(spf_labels_create(&work->labels, protocol));
    spf_report *report = work->report;
    memcpy(report->method, work->method->spec, sizeof report->method);
    report->voters = spf_vote_voters(report->voter_number, work->method);
    report->runs = protocol->runs;
    report->false_match = work->rule.false_match;
    report->seed = protocol->seed;
    report->protocol_hash = spf_labels_hash(&work->labels);
    if (spf_method_can_cache(work->method))
        SPF_TRY(spf_cached_method_create(&work->cached, work->method, protocol));
    SPF_TRY(perform_runs(work, protocol));
    SPF_TRY(gather(report, work->runs));
    return spf_report_measure(report, protocol);
}

static bool is_sound(spf_samples samples)
{
    return samples.items || samples.count == 0;
}

static spf_status check_protocol(const spf_protocol *protocol)
{
    SPF_REQUIRE(protocol && is_sound(protocol->enroll) && is_sound(protocol->probe) &&
                is_sound(protocol->strangers) && is_sound(protocol->padding));
    SPF_REQUIRE(protocol->per_person == 0 || protocol->probe.count == 0);
    SPF_TRY(spf_runtime_check(&protocol->runtime));
    if (protocol->runs < 1 || protocol->runs > MOST_RUNS)
        return SPF_FAIL(SPF_ERR_LIMIT, "an evaluation has 1 to %d runs, not %zu", MOST_RUNS,
                        protocol->runs);
    return SPF_OK;
}

/* `work` names the method. */
static spf_status evaluate(spf_report **out, job work, const spf_protocol *protocol)
{
    work.runtime = protocol->runtime;
    work.report = calloc(1, sizeof *work.report);
    work.runs = calloc(protocol->runs, sizeof *work.runs);
    spf_status status = work.report && work.runs ? fill_report(&work, protocol) : SPF_FAIL_MEMORY();
    for (size_t i = 0; work.runs && i < protocol->runs; i++) {
        free(work.runs[i].trials);
        free(work.runs[i].pairs);
    }
    free(work.runs);
    spf_method_free(work.cached);
    spf_method_free(work.method);
    spf_labels_clear(&work.labels);
    if (status == SPF_OK)
        *out = work.report;
    else
        spf_report_free(work.report);
    return status;
}

spf_status spf_evaluate(spf_report **out, const char *method, const spf_protocol *protocol)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_TRY(check_protocol(protocol));
    return evaluate(out, (job){.spec = method}, protocol);
}

spf_status spf_evaluate_custom(spf_report **out, const spf_custom_method *method,
                               const spf_protocol *protocol)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(method && method->name && method->describe);
    SPF_TRY(check_protocol(protocol));
    spf_protocol serial = *protocol;
    serial.runtime.threads = 1;
    return evaluate(out, (job){.custom = method}, &serial);
}
