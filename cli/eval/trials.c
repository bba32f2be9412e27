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
    {0},
};

void eval_sets_clear(eval_sets *sets)
{
    cli_batch_free(sets->enroll);
    cli_batch_free(sets->probe);
    cli_batch_free(sets->strangers);
    cli_batch_free(sets->padding);
}

const char *eval_sample_path(const eval_sets *sets, const spf_sample *sample)
{
    const cli_batch *batches[] = {sets->enroll, sets->probe, sets->strangers, sets->padding};
    for (size_t i = 0; i < G_N_ELEMENTS(batches); i++) {
        size_t index = ((uintptr_t)sample - (uintptr_t)batches[i]->samples) / sizeof *sample;
        if (index < batches[i]->count)
            return batches[i]->sample_paths[index];
    }
    g_assert_not_reached();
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
        {"nearest", cli_json_name(nearest)});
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
static void write_word(FILE *file, const char *text)
{
    g_autofree char *word = g_uri_escape_string(text, "/", false);
    fprintf(file, "%s ", word);
}

/* Each line is: claimed identity, real identity, probe, score. A reader takes equal identities for
 * a genuine pair, so the two are equal only then: a name has one spelling, and no encoded name
 * starts with "?". */
spf_status eval_write_scores(const char *path, const spf_report *report, const eval_sets *sets)
{
    FILE *file;
    CLI_TRY(cli_output_open(&file, path));
    for (const spf_pair *pair = report->pairs; pair < report->pairs + report->pair_count; pair++) {
        const char *claimed = pair->enrolled->name, *real = pair->probe->name;
        write_word(file, claimed);
        if (!pair->same && (!real[0] || g_str_equal(real, claimed)))
            fputc('?', file);
        write_word(file, pair->same ? claimed : real);
        write_word(file, eval_sample_path(sets, pair->probe));
        fprintf(file, "%.9g\n", pair->score);
    }
    return cli_output_close(file, path);
}
