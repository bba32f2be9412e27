/* An evaluation's single searches and pairs. */
#include <math.h>

#include "common/files.h"
#include "common/rows.h"
#include "eval/results.h"

static const cli_column columns[] = {
    {.key = "method"},
    {.key = "run"},
    {.key = "file"},
    {.key = "person"},
    {.key = "rank"},
    {.key = "status"},
    {.key = "name"},
    {.key = "score"},
    {.key = "stranger_rate"},
    {.key = "nearest"},
    {"id", .style = CLI_NOT_IN_TABLE},
    {"person_id", .style = CLI_NOT_IN_TABLE},
    {"nearest_id", .style = CLI_NOT_IN_TABLE},
    {0},
};

void eval_sets_clear(eval_sets *sets)
{
    for (size_t detector = 0; detector < EVAL_DETECTORS; detector++)
        for (size_t set = 0; set < EVAL_SETS; set++)
            cli_batch_free(sets->batches[detector][set]);
}

const char *eval_sample_path(const eval_sets *sets, const spf_sample *sample)
{
    for (size_t detector = 0; detector < EVAL_DETECTORS; detector++)
        for (size_t set = 0; set < EVAL_SETS && sets->batches[detector][set]; set++) {
            const cli_batch *batch = sets->batches[detector][set];
            size_t index = ((uintptr_t)sample - (uintptr_t)batch->samples) / sizeof *sample;
            if (index < batch->count)
                return batch->sample_paths[index];
        }
    g_assert_not_reached();
}

/* As a gallery spells it. */
static json_t *id_of(const spf_sample *sample)
{
    char id[SPF_ID_SIZE];
    bool known = sample && spf_id_normalise(id, sample->id) == SPF_OK && id[0];
    return cli_json_text(known ? id : NULL);
}

static json_t *trial_row(const spf_report *report, const spf_trial *trial, const eval_sets *sets)
{
    const char *nearest = trial->best ? trial->best->name : NULL;
    return CLI_ROW(
        {"method", cli_json_text(report->method)}, {"run", cli_json_count(trial->run + 1)},
        {"file", cli_json_text(eval_sample_path(sets, trial->probe))},
        {"person", cli_json_name(trial->stranger ? NULL : trial->probe->name)},
        {"rank", trial->rank ? cli_json_count(trial->rank) : json_null()},
        {"status", json_string(trial->probe->face ? spf_verdict_name(trial->verdict) : "no_face")},
        {"name", cli_json_name(trial->verdict == SPF_UNKNOWN ? NULL : nearest)},
        {"score", cli_json_score(nearest ? trial->score : NAN)},
        {"stranger_rate", cli_json_score(nearest ? trial->stranger_rate : NAN)},
        {"nearest", cli_json_name(nearest)},
        {"id", id_of(trial->verdict == SPF_UNKNOWN ? NULL : trial->best)},
        {"person_id", id_of(trial->stranger ? NULL : trial->probe)},
        {"nearest_id", id_of(trial->best)});
}

void eval_print_trials(const spf_report *const *reports, size_t count, const eval_sets *sets)
{
    cli_rows *rows = cli_rows_open(columns);
    for (size_t i = 0; i < count; i++)
        for (size_t t = 0; t < reports[i]->trial_count; t++)
            cli_rows_add(rows, trial_row(reports[i], &reports[i]->trials[t], sets));
    cli_rows_close(rows);
}

/* Spaces part the columns, so a word is percent-encoded like a URL. */
static char *encode(const char *text)
{
    return g_uri_escape_string(text, "/", false);
}

/* NAME, or NAME#ID. */
static char *identity_of(const spf_sample *sample)
{
    g_autofree char *name = encode(sample->name), *id = encode(sample->id ? sample->id : "");
    return g_strconcat(name, id[0] ? "#" : "", id, NULL);
}

/* Each line is: claimed identity, real identity, probe, score. A reader takes equal identities for
 * a genuine pair, so the two are equal only then: a person has one spelling, and no encoded name
 * starts with "?". */
static void write_pair(FILE *file, const spf_pair *pair, const eval_sets *sets)
{
    g_autofree char *claimed = identity_of(pair->enrolled);
    g_autofree char *real = identity_of(pair->same ? pair->enrolled : pair->probe);
    g_autofree char *probe = encode(eval_sample_path(sets, pair->probe));
    bool unclear = !pair->same && (!real[0] || g_str_equal(real, claimed));
    fprintf(file, "%s %s%s %s %.9g\n", claimed, unclear ? "?" : "", real, probe, pair->score);
}

spf_status eval_write_scores(const char *path, const spf_report *report, const eval_sets *sets)
{
    FILE *file;
    CLI_TRY(cli_output_open(&file, path));
    for (size_t i = 0; i < report->pair_count; i++)
        write_pair(file, &report->pairs[i], sets);
    return cli_output_close(file, path);
}
