/* A rename follows the photo's enrolment, so a row that is refused changes nothing. */
#include "io/import/rows.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/inputs/entries.h"
#include "io/inputs/list.h"

typedef struct row {
    spf_loaded *photo;
    spf_origin origin;
    char name[SPF_NAME_SIZE], id[SPF_ID_SIZE];
    char old_name[SPF_NAME_SIZE]; /* of whoever has the id, if it differs */
    int64_t person;               /* 0 while nobody is known */
    spf_enrolment *entry;         /* NULL if no face goes to the gallery */
    bool no_face;
} row;

/* A file's stem or a bare id serves to name somebody new, but renames nobody. */
static bool states_name(const spf_inputs *inputs, const row *row)
{
    if (!inputs->state || inputs->options.name)
        return true;
    return row->origin.source == SPF_SOURCE_LIST &&
           spf_list_has_names(inputs->lists[row->origin.list].column);
}

/* Sets out->person to 0 unless exactly one person fits. */
static spf_status look_up(spf_person *out, const spf_import_job *job, const char *name,
                          const char *id)
{
    spf_person *people = NULL;
    size_t count = 0;
    if (job->gallery)
        SPF_TRY(spf_gallery_people_with(&people, &count, job->gallery, name, id));
    *out = count == 1 ? people[0] : (spf_person){0};
    spf_people_free(people);
    return SPF_OK;
}

static spf_status read_name(row *row, const spf_inputs *inputs, const spf_person *known)
{
    const spf_input *input = &row->photo->input;
    bool by_id_alone =
        known->person && (inputs->options.id || !input->doubt) && !states_name(inputs, row);
    if (input->doubt && !by_id_alone)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s", input->doubt);
    SPF_TRY(spf_name_normalise(row->name, by_id_alone ? known->name : input->name));
    if (!known->person || g_str_equal(row->name, known->name))
        return SPF_OK;
    if (row->origin.unfinished && g_str_has_prefix(known->name, row->name))
        return SPF_FAIL(SPF_ERR_DAMAGED, "line %zu of the list is cut off in the name \"%s\"",
                        row->origin.line, known->name);
    g_strlcpy(row->old_name, known->name, sizeof row->old_name);
    return SPF_OK;
}

/* Somebody who is enrolled needs no photo if the list has no column for one, or if they were added
 * without any. */
static bool needs_no_photo(const row *row, const spf_person *known)
{
    const char *cell = row->origin.cell;
    return row->origin.lacks_photo && known->person && (!cell || (!*cell && known->photos == 0));
}

/* With no face to vouch for it, a rename that takes somebody else's name, or leaves the old one to
 * another row, more likely comes from a list whose ids have shifted. */
static spf_status accept_without_photo(row *row, const spf_import_job *job)
{
    spf_loaded_clear(row->photo);
    row->photo->status = SPF_OK;
    if (!*row->old_name)
        return SPF_OK;
    spf_person other;
    SPF_TRY(look_up(&other, job, row->name, NULL));
    if (!other.person && !g_hash_table_contains(job->names, row->old_name))
        return SPF_OK;
    spf_error_set("line %zu would rename \"%s\" to \"%s\", but one of those names also has another "
                  "id; if the list is right, give this person's photo too",
                  row->origin.line, row->old_name, row->name);
    spf_loaded_fail(row->photo, SPF_ERR_EXISTS, spf_last_error());
    return SPF_OK;
}

/* A fault of the row goes into its photo. Only the gallery's failures are returned. */
static spf_status identify_row(row *row, const spf_import_job *job)
{
    spf_loaded *photo = row->photo;
    if (row->origin.source == SPF_SOURCE_FAILED)
        return SPF_OK;
    spf_person known = {0};
    spf_status fault = spf_id_normalise(row->id, photo->input.id);
    if (fault == SPF_OK && *row->id)
        SPF_TRY(look_up(&known, job, NULL, row->id));
    fault = fault == SPF_OK ? read_name(row, job->inputs, &known) : fault;
    if (fault != SPF_OK) {
        spf_loaded_fail(photo, fault, spf_last_error());
        return SPF_OK;
    }
    if (row->origin.lacks_photo && !*row->id)
        SPF_TRY(look_up(&known, job, row->name, NULL));
    row->person = known.person;
    if (needs_no_photo(row, &known)) {
        return accept_without_photo(row, job);
    }
    if (photo->status == SPF_OK && photo->faces.count == 0) {
        row->no_face = true;
        spf_loaded_fail(photo, SPF_ERR_FACE,
                        "no face was found; use a sharp, well-lit photo of the whole head from the "
                        "front");
    }
    return SPF_OK;
}

/* Without a gallery, creates one for the first face that it could accept. */
static spf_status offer_face(row *row, spf_import_job *job, GArray *entries)
{
    spf_loaded *photo = row->photo;
    if (photo->status != SPF_OK || photo->faces.count == 0)
        return SPF_OK;
    const spf_face *face = photo->faces.items[0];
    if (!job->gallery && spf_face_check(NULL, face) != SPF_OK) {
        spf_loaded_fail(photo, SPF_ERR_FACE, spf_last_error());
        return SPF_OK;
    }
    if (!job->gallery)
        SPF_TRY(job->options.create(&job->gallery, job->options.user));
    const char *path = photo->input.path, *slash = strrchr(path, '/');
    spf_enrolment entry = {row->name, face, slash ? slash + 1 : path, .id = row->id,
                           .allow_lookalike = job->options.allow_lookalikes};
    g_array_append_val(entries, entry);
    row->entry = &g_array_index(entries, spf_enrolment, entries->len - 1);
    return SPF_OK;
}

static spf_outcome failure_of(const row *row)
{
    spf_status status = row->photo->status;
    return row->no_face                                         ? SPF_OUTCOME_NO_FACE
           : status == SPF_ERR_FACE || status == SPF_ERR_EXISTS ? SPF_OUTCOME_REFUSED
                                                                : SPF_OUTCOME_ERROR;
}

static spf_status finish_row(spf_change *out, row *row, spf_import_job *job)
{
    const spf_enrolment *entry = row->entry;
    spf_loaded *photo = row->photo;
    if (entry && entry->status != SPF_OK)
        spf_loaded_fail(photo, entry->status, entry->reason);
    if (photo->status != SPF_OK) {
        *out = (spf_change){failure_of(row), &photo->input, .status = photo->status,
                            .error = photo->error};
        return SPF_OK;
    }
    *out = (spf_change){entry && entry->added ? SPF_OUTCOME_ENROLLED : SPF_OUTCOME_UNCHANGED,
                        &photo->input,
                        row->name,
                        *row->id ? row->id : NULL,
                        .person = entry ? entry->person : row->person,
                        .photo = entry ? entry->photo : 0,
                        .warning = entry && *entry->reason ? entry->reason : NULL};
    bool first_row = g_hash_table_add(job->listed, g_memdup2(&out->person, sizeof out->person));
    if (!*row->old_name || !first_row)
        return SPF_OK;
    out->outcome = SPF_OUTCOME_RENAMED;
    out->old_name = row->old_name;
    return job->options.dry_run ? SPF_OK
                                : spf_gallery_set_name(job->gallery, out->person, row->name);
}

static spf_status enrol_rows(spf_change *changes, row *rows, spf_import_job *job, size_t count,
                             bool more)
{
    /* It has room for all, so the rows may point into it. */
    g_autoptr(GArray) entries =
        g_array_sized_new(false, false, sizeof(spf_enrolment), (guint)count);
    for (size_t i = 0; i < count; i++) {
        SPF_TRY(identify_row(&rows[i], job));
        SPF_TRY(offer_face(&rows[i], job, entries));
    }
    spf_enrolment *batch = (spf_enrolment *)entries->data;
    if (job->gallery)
        SPF_TRY(job->options.dry_run
                    ? spf_gallery_enroll_preview(job->gallery, batch, entries->len)
                    : spf_gallery_enroll_batch(job->gallery, batch, entries->len, more));
    for (size_t i = 0; i < count; i++)
        SPF_TRY(finish_row(&changes[i], &rows[i], job));
    return spf_import_report(job, changes, count);
}

spf_status spf_import_rows(spf_import_job *job, spf_loaded *photos, size_t first, size_t count)
{
    row *rows = g_new0(row, count);
    spf_change *changes = g_new(spf_change, count);
    for (size_t i = 0; i < count; i++) {
        rows[i].photo = &photos[i];
        if (job->inputs->state)
            rows[i].origin = *spf_entries_origin(job->inputs, first + i);
    }
    spf_status status = enrol_rows(changes, rows, job, count, first + count < job->inputs->count);
    g_free(rows);
    g_free(changes);
    return status;
}
