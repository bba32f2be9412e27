/* spectroface eval: measures methods on labelled photos. */
#include "common/command.h"
#include "common/console.h"
#include "common/files.h"
#include "common/gallery.h"
#include "common/text.h"
#include "eval/report.h"

enum { USUAL_SPLITS = 10 };

static struct {
    char **enroll, **probe, **strangers, **padding, **methods;
    size_t per_person, people, splits, seed;
    const char *scores, *report;
    bool features, trials, no_pairs;
} given = {.seed = 1};

static spf_status refuse(const char *reason)
{
    return CLI_FAIL(SPF_ERR_ARGUMENT, "%s; see \"spectroface eval --help\"", reason);
}

static spf_status check_arguments(char **inputs)
{
    if (inputs[0] ? given.enroll || given.probe : !given.enroll || !given.probe)
        return refuse("eval needs either INPUT, or both --enroll and --probe");
    if (given.per_person && !inputs[0])
        return refuse("--per-person splits one INPUT, so it does not go with --enroll");
    if (given.splits && !inputs[0] && !given.people)
        return refuse("with --enroll, --splits needs --people to have something to draw");
    if (given.scores && (given.no_pairs || (given.methods && given.methods[1])))
        return refuse("--scores holds the pairs of one method");
    if (given.scores && g_strcmp0(given.scores, given.report) == 0)
        return refuse("--scores and --report need a file each");
    for (char **method = given.methods; method && *method; method++)
        CLI_TRY(spf_method_check(NULL, *method));
    return SPF_OK;
}

static spf_protocol protocol_for(bool split)
{
    spf_protocol protocol = spf_protocol_defaults();
    protocol.per_person = split ? MAX(given.per_person, 1) : 0;
    protocol.people = given.people;
    if (split || given.people)
        protocol.runs = given.splits ? given.splits : USUAL_SPLITS;
    protocol.seed = given.seed;
    protocol.pairs = !given.no_pairs;
    protocol.runtime = cli_runtime();
    return protocol;
}

static size_t method_count(void)
{
    return given.methods ? g_strv_length(given.methods) : 1;
}

static const char *method_at(size_t index)
{
    return given.methods ? given.methods[index] : NULL;
}

/* The spec has been checked. */
static spf_detector detector_of(const char *method)
{
    spf_method_info info;
    return spf_method_check(&info, method) == SPF_OK ? info.detector : SPF_DETECTOR_CASCADE;
}

static spf_status open_sets(eval_sets *sets, char **inputs)
{
    char **paths[EVAL_SETS] = {inputs[0] ? inputs : given.enroll, given.probe, given.strangers,
                               given.padding};
    for (size_t i = 0; i < method_count(); i++) {
        cli_batch **batches = sets->batches[detector_of(method_at(i))];
        for (size_t set = 0; set < EVAL_SETS && !batches[set]; set++)
            CLI_TRY(cli_batch_open_whole(&batches[set], paths[set]));
    }
    return SPF_OK;
}

/* Faces are chosen as enroll does, and as for the first line of identify. */
static spf_status load_sets(spf_protocol *protocol, cli_batch **batches, spf_detector detector)
{
    spf_find_options probe = cli_find_options(detector, cli_given.cropped, SPF_FACE_LARGEST);
    spf_find_options enroll = cli_find_options(detector, cli_given.cropped, SPF_FACE_DOMINANT);
    spf_find_options padding = cli_find_options(detector, false, SPF_FACE_CENTER);
    padding.choice = SPF_FACE_CENTER;
    enroll.upright = true;
    CLI_TRY(cli_batch_samples(&protocol->enroll, batches[EVAL_ENROLL],
                              protocol->per_person ? &probe : &enroll, true));
    CLI_TRY(cli_batch_samples(&protocol->probe, batches[EVAL_PROBE], &probe, true));
    CLI_TRY(cli_batch_samples(&protocol->strangers, batches[EVAL_STRANGERS], &probe, false));
    return cli_batch_samples(&protocol->padding, batches[EVAL_PADDING], &padding, true);
}

static void warn_of_misses(const spf_report *report)
{
    if (report->refused)
        cli_warn("%zu photo%s to enrol had no face, or too poor a one", report->refused,
                 cli_plural(report->refused));
    if (report->not_enrolled)
        cli_warn("%zu probe%s of people who are not enrolled counted as misses; such photos belong "
                 "in --strangers",
                 report->not_enrolled, cli_plural(report->not_enrolled));
}

static spf_status evaluate(GPtrArray *reports, eval_sets *sets, bool split)
{
    spf_protocol protocols[EVAL_DETECTORS];
    for (spf_detector detector = 0; (int)detector < EVAL_DETECTORS; detector++) {
        protocols[detector] = protocol_for(split);
        if (sets->batches[detector][EVAL_ENROLL])
            CLI_TRY(load_sets(&protocols[detector], sets->batches[detector], detector));
    }
    for (size_t i = 0; i < method_count(); i++) {
        const char *method = method_at(i);
        spf_protocol *protocol = &protocols[detector_of(method)];
        /* In a comparison, the rate is for those methods that have a threshold. */
        protocol->false_match =
            method_count() > 1 && !cli_method_is_calibrated(method) ? 0 : cli_given.false_match;
        spf_report *report;
        CLI_TRY(cli_may_continue());
        cli_progress_start("Evaluating", 0);
        CLI_TRY(spf_evaluate(&report, method, protocol));
        g_ptr_array_add(reports, report);
    }
    warn_of_misses(reports->pdata[0]);
    return SPF_OK;
}

static spf_status run(char **inputs)
{
    CLI_TRY(check_arguments(inputs));
    g_auto(eval_sets) sets = {0};
    CLI_TRY(open_sets(&sets, inputs));
    if (given.scores)
        CLI_TRY(cli_output_check(given.scores));
    if (given.report)
        CLI_TRY(cli_output_check(given.report));

    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)spf_report_free);
    CLI_TRY(evaluate(list, &sets, inputs[0] != NULL));
    const spf_report *const *reports = (const spf_report *const *)list->pdata;
    if (given.trials)
        eval_print_trials(reports, list->len, &sets);
    else
        CLI_TRY(eval_print_summary(reports, list->len, given.features));
    if (given.report)
        CLI_TRY(eval_write_report(given.report, reports, list->len, &sets));
    return given.scores ? eval_write_scores(given.scores, reports[0], &sets) : SPF_OK;
}

static const cli_option options[] = {
    {"enroll", "INPUT", "The photos to enrol", CLI_TEXTS, .target = &given.enroll},
    {"probe", "INPUT", "The photos to search for, with their true names", CLI_TEXTS,
     .target = &given.probe},
    {"strangers", "INPUT", "Photos of people who are not enrolled, for open-set rates", CLI_TEXTS,
     .target = &given.strangers},
    {"padding", "INPUT",
     "Further people to enrol, to enlarge the gallery; always taken by their photo's central face",
     CLI_TEXTS, .target = &given.padding},
    {"per-person", "N",
     "Enrol N random photos of each person, and search for the rest (default: 1)", CLI_COUNT,
     &given.per_person, 1, G_MAXINT},
    {"people", "N", "Enrol only N random people; the others are strangers", CLI_COUNT,
     &given.people, 1, G_MAXINT},
    {"splits", "R", "Average over R random draws (default: 10)", CLI_COUNT, &given.splits, 1,
     100000},
    {"seed", "S", "Seeds the draws (default: 1)", CLI_COUNT, &given.seed, 0, G_MAXSIZE},
    {"method", "SPEC", "A method to measure; repeat it to test others against the first", CLI_TEXTS,
     .target = &given.methods},
    CLI_OPTION_FALSE_MATCH(
        "Decide at this rate (default: " G_STRINGIFY(SPF_IDENTIFY_FALSE_MATCH) ")"),
    {"features", NULL, "Add each feature's own accuracy, for a method that votes", CLI_FLAG,
     .target = &given.features},
    {"trials", NULL, "Print each search instead of the summary", CLI_FLAG, .target = &given.trials},
    {"scores", "FILE", "Write the score of each pair, in bob's four-column format", CLI_TEXT,
     .target = &given.scores},
    {"report", "FILE", "Write an HTML page with curves, scores and the worst mistakes", CLI_TEXT,
     .target = &given.report},
    {"no-pairs", NULL, "Save time: leave out the equal error rate and true accepts", CLI_FLAG,
     .target = &given.no_pairs},
    CLI_OPTION_CROPPED,
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_MIN_SIZE,
    {0},
};

const cli_command cli_eval = {
    .name = "eval",
    .usage = "--enroll INPUT --probe INPUT\nINPUT... [--per-person N] [--splits R]",
    .summary = "Measure methods on photos of known people",
    .details = "The first form gives the answers of enroll followed by identify. The second splits "
               "one set at random, again and again, and gives the means. Neither writes a "
               "gallery.\n"
               "It prints how often the right person is first (rank 1) or among the first few, the "
               "error rates of pairs, and for a calibrated method how often members are named or "
               "misnamed, and strangers named. Brackets hold 95% confidence intervals. A probe in "
               "which no "
               "face is found counts as a miss.",
    .examples = "spectroface eval --enroll staff/ --probe door/ --strangers visitors/\n"
                "spectroface eval orl/ --cropped --per-person 5 --method pca --method lda\n"
                "spectroface eval orl/ --cropped --people 20 --splits 20 --format jsonl",
    .options = options,
    .most = CLI_MANY,
    .run = run,
};
