/* An import checks what it can before any change, enrols the inputs a run at a time, and only then
 * removes anybody. */
#include <spectroface/import.h>

#include "core/error.h"
#include "core/util.h"
#include "io/import/naming.h"
#include "io/import/rows.h"
#include "io/inputs/entries.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spf_person, spf_people_free)

const char *spf_outcome_name(spf_outcome outcome)
{
    static const char *const names[SPF_OUTCOME_COUNT] = {
        "enrolled", "unchanged", "renamed", "removed", "refused", "no_face", "error"};
    return (unsigned)outcome < SPF_OUTCOME_COUNT ? names[outcome] : NULL;
}

spf_import_options spf_import_defaults(void)
{
    spf_import_options options = {.find = spf_find_defaults()};
    options.find.choice = SPF_FACE_DOMINANT;
    options.find.upright = true;
    return options;
}

static spf_status report_progress(const spf_import_job *job, size_t done)
{
    const spf_runtime *runtime = &job->options.runtime;
    if (runtime->progress && !runtime->progress(runtime->user, done, job->inputs->count))
        return SPF_FAIL(SPF_ERR_CANCELLED, "interrupted");
    return SPF_OK;
}

/* One message, and not one for each row, if a roster of new people has found no photo at all. */
static spf_status check_some_photo(const spf_import_job *job, const spf_gallery_info *info)
{
    const spf_inputs *inputs = job->inputs;
    if (!inputs->state || inputs->list_count == 0 || (info->people > 0 && !inputs->unlisted))
        return SPF_OK;
    for (size_t i = 0; i < inputs->count; i++) {
        const spf_origin *origin = spf_entries_origin(inputs, i);
        if (!origin->lacks_photo || origin->cell)
            return SPF_OK;
    }
    if (!inputs->unlisted)
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%s: no column is known to hold photos; give their folder as well, or say "
                        "which with --column photo=HEADING",
                        inputs->lists[0].path);
    return SPF_FAIL(SPF_ERR_ARGUMENT,
                    "%.400s: no photo, such as %.400s, is named by a row's id or name; if the last "
                    "number counts a person's photos, add --numbered",
                    inputs->lists[0].path, inputs->first_unlisted);
}

static spf_status prepare(spf_import_job *job)
{
    spf_gallery_info info = {0};
    if (job->gallery)
        SPF_TRY(spf_gallery_describe(&info, job->gallery));
    SPF_TRY(check_some_photo(job, &info));
    const char *spec = info.photos > 0 || (job->gallery && !job->options.method)
                           ? info.method
                           : job->options.method;
    spf_method_info method;
    SPF_TRY(spf_method_check(&method, spec));
    job->options.find.detector = method.detector;
    /* The papers' methods cannot say whether two faces match. */
    return spf_naming_check(job->inputs, method.lowest_false_match > 0 ? spec : "elastic",
                            &job->options);
}

typedef struct loader {
    const spf_import_options *options;
    spf_loaded *photos;
    size_t loaded, count;
} loader;

static void *load_run(void *context)
{
    loader *self = context;
    self->loaded += spf_loaded_fill(self->photos + self->loaded, self->count - self->loaded,
                                    SIZE_MAX, &self->options->find, &self->options->runtime);
    return NULL;
}

/* Storing keeps no core busy, so the next run is loaded meanwhile if another thread may start. */
static spf_status enrol_loaded(spf_import_job *job, loader *next, size_t first)
{
    size_t end = next->loaded;
    GThread *ahead = end < next->count && job->options.runtime.threads != 1
                         ? g_thread_try_new("loader", load_run, next, NULL)
                         : NULL;
    spf_status status = spf_import_rows(job, next->photos + first, first, end - first);
    if (ahead)
        g_thread_join(ahead);
    while (first < end)
        spf_loaded_clear(&next->photos[first++]);
    return status;
}

/* A dry run takes all the inputs as one batch, since the gallery learns nothing of earlier ones. */
static spf_status enrol(spf_import_job *job, spf_loaded *photos)
{
    loader next = {&job->options, photos, .count = job->inputs->count};
    for (size_t first = 0; first < next.count;) {
        SPF_TRY(report_progress(job, job->options.dry_run ? next.loaded : first));
        if (next.loaded == first || job->options.dry_run)
            load_run(&next);
        size_t end = next.loaded;
        if (job->options.dry_run && end < next.count)
            continue;
        SPF_TRY(enrol_loaded(job, &next, first));
        first = end;
    }
    return SPF_OK;
}

static spf_status enrol_inputs(spf_import_job *job)
{
    size_t count = job->inputs->count;
    spf_loaded *photos = g_new0(spf_loaded, count);
    for (size_t i = 0; i < count; i++)
        photos[i].input = job->inputs->items[i];
    spf_status status = enrol(job, photos);
    for (size_t i = 0; i < count; i++)
        spf_loaded_clear(&photos[i]);
    g_free(photos);
    return status;
}

/* A list that was cut off between two lines looks whole, and shows only by how many it lacks. */
static bool may_remove(const spf_import_job *job, size_t removals, size_t people)
{
    const spf_import_options *options = &job->options;
    bool many = 2 * removals > people || (removals > 2 && 10 * removals > people);
    bool doubtful = removals > 0 && job->inputs->state && job->inputs->state->may_be_cut_off;
    return job->totals.failed == 0 &&
           (!(many || doubtful) ||
            (options->confirm && options->confirm(options->user, removals, people)));
}

static spf_status remove_person(spf_import_job *job, const spf_person *person)
{
    SPF_TRY(report_progress(job, job->inputs->count));
    spf_status status =
        job->options.dry_run ? SPF_OK : spf_gallery_remove_person(job->gallery, person->person);
    if (status != SPF_OK)
        return status == SPF_ERR_NOT_FOUND ? SPF_OK : status;
    spf_change change = {SPF_OUTCOME_REMOVED, .name = person->name,
                         .id = *person->id ? person->id : NULL, .person = person->person};
    return spf_import_report(job, &change, 1);
}

static spf_status remove_unlisted(spf_import_job *job, spf_person *people, size_t count)
{
    size_t unlisted = 0;
    for (size_t i = 0; i < count; i++)
        if (!g_hash_table_contains(job->listed, &people[i].person))
            people[unlisted++] = people[i];
    if (!may_remove(job, unlisted, count)) {
        job->totals.spared = unlisted;
        return SPF_OK;
    }
    for (size_t i = 0; i < unlisted; i++)
        SPF_TRY(remove_person(job, &people[i]));
    return SPF_OK;
}

static spf_status run(spf_import_job *job)
{
    SPF_TRY(prepare(job));
    /* Listed beforehand, so that whoever is enrolled elsewhere meanwhile stays. */
    g_autoptr(spf_person) people = NULL;
    size_t count = 0;
    if (job->options.sync && job->gallery)
        SPF_TRY(spf_gallery_people(&people, &count, job->gallery, 0, 0));
    SPF_TRY(enrol_inputs(job));
    return remove_unlisted(job, people, count);
}

spf_status spf_import(spf_import_totals *out, spf_gallery *gallery, const spf_inputs *inputs,
                      const spf_import_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_import_totals){0};
    SPF_REQUIRE(inputs && inputs->count > 0 && (!inputs->state || inputs->state->joined));
    SPF_REQUIRE(gallery || (options && options->create));
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; inputs->list_count > 0 && i < inputs->count; i++)
        g_hash_table_add(names, (char *)inputs->items[i].name);
    spf_import_job job = {gallery, inputs, options ? *options : spf_import_defaults(),
                          .listed = listed, .names = names};
    spf_status status = run(&job);
    *out = job.totals;
    return status;
}
