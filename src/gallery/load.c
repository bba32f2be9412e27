/* Codes are read at once, and details as searches ask for them, but see wants_all_details().
 * Whatever is missing, out of date, damaged or another method's is derived from the faces instead.
 *
 * After a change, whoever it touched is marked as removed and, unless they are gone, appended anew.
 * The entries are copied only when they are full, or when a fifth of them is removed. */
#include "gallery/load.h"

#include "core/error.h"
#include "core/util.h"
#include "gallery/faces.h"
#include "gallery/templates.h"
#include "store/history.h"
#include "store/people.h"

typedef struct loading {
    spf_snapshot *snapshot;
    spf_transaction *transaction;
    spf_method *method;
    size_t people, photos; /* that the gallery has */
    spf_numbers touched;
    uint64_t stamp;      /* of the codes that can be used, or 0 */
    spf_numbers missing; /* the places of photos that have no such code */
    size_t people_seen;
    int64_t last_seen;
    spf_stored_faces faces;
} loading;

/* Asking a server for details costs a search further round trips, so they are loaded with the codes
 * while they are small or few. */
static bool wants_all_details(const loading *job)
{
    enum { SMALL_DETAIL = 256, FEW_BYTES = 8 << 20 };
    size_t size = job->method->detail_size;
    const spf_entries *before = job->snapshot->entries;
    return job->transaction->connection->backend->remote && (!before || before->index.details) &&
           (size <= SMALL_DETAIL || job->photos <= FEW_BYTES / size);
}

static bool has_size(spf_span record, size_t size)
{
    return record.data && record.size == size;
}

static spf_status add_member(void *context, const spf_person_row *person, spf_photo_row photo,
                             spf_photo_records records)
{
    loading *job = context;
    spf_snapshot *snapshot = job->snapshot;
    bool is_new = person->about.person != job->last_seen;
    job->last_seen = person->about.person;
    job->people_seen += is_new;
    if (!photo.id)
        return SPF_OK;
    if (person->damaged)
        return SPF_NAME_DAMAGED(job->transaction, photo.person, photo.id);
    if (!spf_entries_have_room(snapshot->entries, &snapshot->roster, is_new, 1) ||
        (!is_new && snapshot->roster.people == 0))
        return SPF_LISTS_DISAGREE(job->transaction);
    if (is_new)
        SPF_TRY(spf_entries_add_person(snapshot->entries, &snapshot->roster, person->about.person,
                                       person->about.name, person->about.id));
    bool usable = job->stamp && has_size(records.code, snapshot->method->code_size) &&
                  (!snapshot->entries->index.details ||
                   has_size(records.detail, snapshot->method->detail_size));
    if (!usable)
        SPF_TRY(spf_numbers_add(&job->missing, (int64_t)snapshot->roster.photos));
    spf_entries_add_photo(snapshot->entries, &snapshot->roster, photo.id,
                          usable ? records.code.data : NULL, usable ? records.detail.data : NULL);
    snapshot->photos++;
    return SPF_OK;
}

static spf_status add_people(loading *job, int64_t from, int64_t to)
{
    spf_record_kind kind =
        job->snapshot->entries->index.details ? SPF_RECORD_DETAIL : SPF_RECORD_CODE;
    return spf_store_people(job->transaction, from, to, (spf_record_key){kind, 0, job->stamp},
                            add_member, job);
}

static void point_at_faces(loading *job)
{
    const spf_snapshot *snapshot = job->snapshot;
    const spf_roster *roster = &snapshot->roster;
    spf_stored_faces_init(&job->faces, job->transaction, roster->people, roster->photos,
                          roster->person, snapshot->entries->photo_ids);
}

static spf_status describe_missing(void *context, size_t index)
{
    loading *job = context;
    return spf_index_describe(&job->snapshot->entries->index, &job->faces.source,
                              (size_t)job->missing.items[index]);
}

/* Moves the people who are not removed to new entries, which have room for so many in all. */
static spf_status move_to_new_entries(loading *job, spf_method *method, size_t people)
{
    spf_snapshot *snapshot = job->snapshot;
    spf_entries *entries;
    SPF_TRY(spf_entries_create(&entries, method, people, job->photos, wants_all_details(job)));
    spf_roster roster = spf_entries_empty_roster(entries);
    spf_status status = spf_entries_add_all(entries, &roster, snapshot->entries, &snapshot->roster);
    spf_entries_release(snapshot->entries);
    snapshot->entries = entries;
    snapshot->roster = roster;
    snapshot->method = method;
    return status;
}

/* A fitted method's codes have no size until it is fitted, which takes the list of photos. */
static spf_status fit_in_memory(loading *job)
{
    point_at_faces(job);
    SPF_TRY(spf_method_fit(NULL, NULL, job->method, &job->faces.source,
                           &job->snapshot->gallery->runtime));
    spf_index *index = &job->snapshot->entries->index;
    free(index->codes);
    index->codes = spf_alloc(index->roster.photos, job->method->code_size);
    job->snapshot->roster.codes = index->roster.codes = index->codes;
    return index->codes ? SPF_OK : SPF_FAIL_MEMORY();
}

static spf_status load_everybody(loading *job)
{
    spf_status status = job->stamp && job->photos > 0
                            ? spf_templates_load_basis(job->method, job->transaction)
                            : SPF_OK;
    if (status == SPF_ERR_DAMAGED)
        job->stamp = 0;
    else
        SPF_TRY(status);
    SPF_TRY(move_to_new_entries(job, job->method, job->people));
    SPF_TRY(add_people(job, 1, INT64_MAX));
    if (job->people_seen != job->people || job->snapshot->photos != job->photos)
        return SPF_LISTS_DISAGREE(job->transaction);
    return job->method->class->fit && !job->stamp && job->photos > 0 ? fit_in_memory(job) : SPF_OK;
}

static void mark_removed(spf_snapshot *snapshot, const spf_numbers *touched)
{
    spf_roster *roster = &snapshot->roster;
    int64_t lowest = touched->items[0], highest = touched->items[touched->count - 1];
    for (size_t person = 0; person < roster->people; person++) {
        int64_t number = roster->numbers[person];
        if (number < lowest || number > highest || spf_roster_removed(roster, person) ||
            !bsearch(&number, touched->items, touched->count, sizeof number, spf_numbers_order))
            continue;
        snapshot->removed[person / 64] |= (uint64_t)1 << person % 64;
        snapshot->photos -= roster->first[person + 1] - roster->first[person];
        roster->removed_count++;
    }
}

/* Starts from the earlier snapshot, less the people who were touched. */
static spf_status inherit(loading *job, const spf_snapshot *earlier)
{
    spf_snapshot *snapshot = job->snapshot;
    snapshot->entries = earlier->entries;
    snapshot->entries->holders++;
    snapshot->method = earlier->method;
    snapshot->roster = earlier->roster;
    snapshot->photos = earlier->photos;
    snapshot->removed =
        spf_zalloc(spf_divide_up(snapshot->entries->index.roster.people, 64), sizeof(uint64_t));
    if (!snapshot->removed)
        return SPF_FAIL_MEMORY();
    if (earlier->roster.removed)
        memcpy(snapshot->removed, earlier->roster.removed,
               spf_divide_up(earlier->roster.people, 64) * sizeof(uint64_t));
    snapshot->roster.removed = snapshot->removed;
    if (job->touched.count > 0)
        mark_removed(snapshot, &job->touched);
    return snapshot->photos <= job->photos ? SPF_OK : SPF_LISTS_DISAGREE(job->transaction);
}

static spf_status load_changes(loading *job, const spf_snapshot *earlier)
{
    spf_snapshot *snapshot = job->snapshot;
    const spf_roster *roster = &snapshot->roster;
    const int64_t *touched = job->touched.items;
    size_t count = job->touched.count;
    SPF_TRY(inherit(job, earlier));
    if (!spf_entries_have_room(snapshot->entries, roster, count, job->photos - snapshot->photos) ||
        roster->photos - snapshot->photos > snapshot->photos / 4 + 64)
        SPF_TRY(move_to_new_entries(job, snapshot->entries->index.method,
                                    roster->people - roster->removed_count + count));
    for (size_t from = 0, to = 0; from < count; from = ++to) {
        while (to + 1 < count && touched[to + 1] == touched[to] + 1)
            to++;
        SPF_TRY(add_people(job, touched[from], touched[to]));
    }
    return snapshot->photos == job->photos ? SPF_OK : SPF_LISTS_DISAGREE(job->transaction);
}

static bool has_same_templates(const loading *job, const spf_snapshot *earlier)
{
    const spf_method *method = job->method;
    return strcmp(method->spec, earlier->method->spec) == 0 &&
           strcmp(method->model, earlier->method->model) == 0 &&
           (!method->class->fit ||
            job->snapshot->settings.photos_sequence == earlier->settings.photos_sequence);
}

static spf_status load_people(loading *job, const spf_snapshot *earlier)
{
    spf_snapshot *snapshot = job->snapshot;
    bool follows = false;
    if (earlier) {
        SPF_TRY(spf_store_follows(&follows, &job->touched, job->transaction, &earlier->settings));
        snapshot->lineage = earlier->lineage + !follows;
    }
    SPF_TRY(follows && has_same_templates(job, earlier) ? load_changes(job, earlier)
                                                        : load_everybody(job));
    point_at_faces(job);
    return spf_parallel_for(&snapshot->gallery->runtime, job->missing.count, describe_missing, job);
}

static spf_status load(loading *job, const spf_snapshot *earlier)
{
    spf_snapshot *snapshot = job->snapshot;
    const spf_settings *settings = &snapshot->settings;
    SPF_TRY(spf_gallery_method(&job->method, snapshot->gallery, settings,
                               spf_gallery_chosen_spec(snapshot->gallery, settings)));
    uint64_t stamp = spf_method_stamp(job->method);
    job->stamp = settings->templates == stamp ? stamp : 0;
    if (settings->calibrated == stamp) {
        snapshot->for_searches = settings->for_searches;
        snapshot->for_pairs = settings->for_pairs;
    }
    SPF_TRY(spf_store_count(&job->people, &job->photos, job->transaction));
    SPF_TRY(spf_store_next_id(&snapshot->next_photo, job->transaction, SPF_RECORD_FACE));
    SPF_TRY(load_people(job, earlier));
    const spf_entries *entries = snapshot->entries;
    snapshot->labels = (spf_labels){entries->names, entries->numbers, entries->photo_ids};
    snapshot->details =
        (spf_detail_source){snapshot->gallery, settings, snapshot->method, entries->photo_ids};
    snapshot->roster.reader = &snapshot->details;
    return SPF_OK;
}

spf_status spf_snapshot_load(spf_snapshot **out, spf_gallery *gallery, spf_transaction *transaction,
                             const spf_snapshot *earlier)
{
    *out = malloc(sizeof **out);
    if (!*out)
        return SPF_FAIL_MEMORY();
    **out = (spf_snapshot){1, gallery, transaction->settings, .lineage = 1};
    loading job = {*out, .transaction = transaction};
    spf_status status = load(&job, earlier);
    spf_method_free(job.method);
    free(job.touched.items);
    free(job.missing.items);
    if (status != SPF_OK) {
        spf_snapshot_release(*out);
        *out = NULL;
    }
    return status;
}

void spf_snapshot_release(spf_snapshot *snapshot)
{
    if (!snapshot || --snapshot->holders > 0)
        return;
    spf_entries_release(snapshot->entries);
    free(snapshot->removed);
    free(snapshot);
}
