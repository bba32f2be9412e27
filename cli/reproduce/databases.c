/* The papers' databases and protocols, and measuring on them. */
#include "common/command.h"
#include "common/console.h"
#include "reproduce/study.h"

enum { ENROLLED_IN_A_SPLIT = 5, NOTRE_DAME_PHOTOS = 4 };

/* The voting paper's appendix A: the photo that it enrols of ORL's people 1 to 40. */
static const int orl_enrolled[] = {5,  3, 9,  7, 9, 6, 3, 3, 9, 8, 1, 2, 10, 4, 2, 2, 7, 8, 4, 2,
                                   10, 1, 10, 1, 3, 1, 1, 5, 5, 6, 4, 6, 2,  6, 6, 3, 2, 5, 5, 8};

/* Whether the protocol enrols a photo, which has `earlier` of its person before it. */
typedef bool enrols_fn(const char *path, size_t earlier);

static bool orl_enrols(const char *path, size_t earlier)
{
    (void)earlier;
    for (size_t i = 0; i < G_N_ELEMENTS(orl_enrolled); i++) {
        char file[32];
        snprintf(file, sizeof file, "/s%zu/%d.", i + 1, orl_enrolled[i]);
        if (strstr(path, file))
            return true;
    }
    return false;
}

static bool yale_enrols(const char *path, size_t earlier)
{
    (void)earlier;
    g_autofree char *file = g_path_get_basename(path);
    return strstr(file, ".normal") != NULL;
}

static bool notre_dame_enrols(const char *path, size_t earlier)
{
    (void)path;
    return earlier == 0;
}

/* Counts one more photo of this person, and returns how many came before it. */
static size_t count_photo(GHashTable *counts, const char *name)
{
    size_t *count = g_hash_table_lookup(counts, name);
    if (!count)
        g_hash_table_insert(counts, (void *)name, count = g_new0(size_t, 1));
    return (*count)++;
}

static GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

static spf_status open_database(database *data, const char *path)
{
    CLI_TRY(cli_batch_open_whole(&data->batch, (char *[]){(char *)path, NULL}));
    return cli_batch_join(data->batch);
}

static spf_status load_database(database *data, bool cropped, enrols_fn *enrols)
{
    spf_find_options find = cli_find_options(SPF_DETECTOR_CASCADE, cropped, SPF_FACE_LARGEST);
    CLI_TRY(cli_batch_samples(&data->all, data->batch, &find, true));
    size_t count = data->all.count;
    data->samples = g_new(spf_sample, 2 * count);
    data->enroll.items = data->samples;
    data->probe.items = data->samples + count;
    g_autoptr(GHashTable) counts = counts_new();
    for (size_t i = 0; i < count; i++) {
        spf_sample sample = data->all.items[i];
        if (enrols(data->batch->sample_paths[i], count_photo(counts, sample.name)))
            data->samples[data->enroll.count++] = sample;
        else
            data->samples[count + data->probe.count++] = sample;
    }
    if (data->enroll.count == 0 || data->probe.count == 0)
        return CLI_FAIL(SPF_ERR_FORMAT, "%s: the protocol finds no photos to %s", data->title,
                        data->enroll.count ? "search for" : "enrol");
    data->example = data->enroll.items[0].face;
    return SPF_OK;
}

/* Figures from another number of photos cannot be set beside the papers' without a word. */
static void expect_size(const database *data, size_t people, size_t photos)
{
    if (data->enroll.count != people || data->all.count != photos)
        cli_warn("%s has %zu photos, %zu of them to enrol, where the papers have %zu and %zu",
                 data->title, data->all.count, data->enroll.count, photos, people);
}

static int by_number(const void *left, const void *right)
{
    const char *a = ((const spf_sample *)left)->name, *b = ((const spf_sample *)right)->name;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

static spf_status load_orl(database *data, const char *path)
{
    CLI_TRY(open_database(data, path));
    CLI_TRY(load_database(data, true, orl_enrols));
    /* The paper gives a tie to the first person, and a folder lists s10 before s2. */
    qsort(data->samples, data->enroll.count, sizeof *data->samples, by_number);
    expect_size(data, G_N_ELEMENTS(orl_enrolled), 400);
    return SPF_OK;
}

/* Yale's files are named PERSON.CONDITION, in some copies with .gif after that. */
static spf_status load_yale(database *data, const char *path)
{
    CLI_TRY(open_database(data, path));
    for (size_t i = 0; i < data->batch->count; i++) {
        spf_input *input = &data->batch->photos[i].input;
        g_autofree char *file = g_path_get_basename(input->path);
        input->name = g_intern_string(g_strdelimit(file, ".", '\0'));
    }
    CLI_TRY(load_database(data, false, yale_enrols));
    expect_size(data, 15, 165);
    /* A side light shows what normalisation does. */
    for (size_t i = data->all.count; i-- > 0;)
        if (strstr(data->batch->sample_paths[i], ".leftlight"))
            data->example = data->all.items[i].face;
    return SPF_OK;
}

spf_status study_load(study *work, const char *data, bool yale)
{
    work->databases[STUDY_YALE].title = "Yale";
    work->databases[STUDY_ORL].title = "ORL";
    work->databases[STUDY_NOTRE_DAME].title = "Notre Dame";
    if (!g_file_test(data, G_FILE_TEST_IS_DIR))
        return CLI_FAIL(SPF_ERR_NOT_FOUND, "%s: there is no such folder", data);
    g_autofree char *orl_path = g_build_filename(data, "orl", NULL);
    g_autofree char *yale_path = g_build_filename(data, "yale", NULL);
    if (g_file_test(orl_path, G_FILE_TEST_EXISTS))
        CLI_TRY(load_orl(&work->databases[STUDY_ORL], orl_path));
    else
        cli_warn("%s is missing, so ORL is skipped; \"make data\" fetches it", orl_path);
    if (yale && g_file_test(yale_path, G_FILE_TEST_EXISTS))
        return load_yale(&work->databases[STUDY_YALE], yale_path);
    if (yale)
        cli_warn("%s is missing, so Yale is skipped", yale_path);
    return SPF_OK;
}

spf_status study_load_notre_dame(study *work, const char *input)
{
    database *data = &work->databases[STUDY_NOTRE_DAME];
    CLI_TRY(open_database(data, input));
    cli_batch *batch = data->batch;
    g_autoptr(GHashTable) counts = counts_new();
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (count_photo(counts, batch->photos[i].input.name) < NOTRE_DAME_PHOTOS)
            batch->photos[kept++] = batch->photos[i];
    batch->count = kept;
    return load_database(data, cli_given.cropped, notre_dame_enrols);
}

void study_clear(study *work)
{
    cli_rows_close(work->rows);
    for (size_t i = 0; i < STUDY_DATABASES; i++) {
        cli_batch_free(work->databases[i].batch);
        g_free(work->databases[i].samples);
    }
}

spf_status study_measure(result *out, result voters[SPF_MAX_VOTERS], const database *data,
                         size_t splits, const char *format, ...)
{
    *out = (result){.ours = NAN, .spread = NAN};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->method, sizeof out->method, format, arguments);
    va_end(arguments);
    for (size_t i = 0; voters && i < SPF_MAX_VOTERS; i++)
        voters[i] = *out;
    if (data->all.count == 0)
        return SPF_OK;

    spf_protocol protocol = spf_protocol_defaults();
    protocol.enroll = splits ? data->all : data->enroll;
    protocol.probe = splits ? (spf_samples){0} : data->probe;
    protocol.per_person = splits ? ENROLLED_IN_A_SPLIT : 0;
    protocol.runs = MAX(splits, 1);
    protocol.pairs = false;
    protocol.runtime = cli_runtime();
    g_autoptr(spf_report) report = NULL;
    CLI_TRY(cli_may_continue());
    cli_progress_start(g_intern_string(out->method), 0);
    CLI_TRY(spf_evaluate(&report, out->method, &protocol));
    cli_progress_start(NULL, 0);

    out->ours = 100 * report->rank1.value;
    out->spread = splits > 1 ? 100 * report->rank1_spread : NAN;
    for (size_t i = 0; voters && i < report->voters; i++)
        voters[report->voter_number[i]].ours = 100 * report->voter_rank1[i];
    return SPF_OK;
}
