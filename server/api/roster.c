/* Importing a roster and its photos from one form. Nothing of it is written to a file, and a path
 * in the roster is only ever looked up among the uploads. */
#include <spectroface/import.h>

#include "api/routes.h"
#include "common/command.h"
#include "common/console.h"
#include "faces.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spf_inputs, spf_inputs_clear)

typedef struct roster_job {
    json_t *changes;
    int64_t most_removals;
} roster_job;

/* A row that failed has a name only as the roster wrote it. */
static const char *name_of(const spf_change *change)
{
    return change->name || !change->input ? change->name : change->input->name;
}

static spf_status note_changes(void *user, const spf_change *changes, size_t count)
{
    for (const spf_change *change = changes; change < changes + count; change++)
        json_array_append_new(
            ((roster_job *)user)->changes,
            CLI_ROW({"status", json_string(spf_outcome_name(change->outcome))},
                    {"name", cli_json_text(name_of(change))}, {"id", cli_json_id(change->id)},
                    {"old_name", cli_json_text(change->old_name)},
                    {"person", change->person ? json_integer(change->person) : json_null()},
                    {"file", cli_json_text(change->input ? change->input->path : NULL)},
                    {"error", cli_json_text(change->error)},
                    {"warning", cli_json_text(change->warning)}));
    return SPF_OK;
}

static bool may_remove(void *user, size_t removals, size_t people)
{
    (void)people;
    return (int64_t)removals <= ((roster_job *)user)->most_removals;
}

static spf_status read_inputs(spf_inputs *inputs, http_request *request)
{
    CLI_TRY(http_query_flag(&inputs->options.numbered, request, "numbered"));
    CLI_TRY(http_query_text(&inputs->options.encoding, request, "encoding"));
    for (spf_column column = 0; column < SPF_COLUMN_MASK; column++) {
        g_autofree char *name = g_strconcat(spf_column_name(column), "_column", NULL);
        CLI_TRY(http_query_text(&inputs->options.columns[column], request, name));
    }
    if (request->parts->len == 0)
        return HTTP_REFUSE(request, 400, CODE_MISSING_PART, "the request has no files");
    for (size_t i = 0; i < request->parts->len; i++) {
        const http_part *part = request->parts->pdata[i];
        const char *path = part->file_name ? part->file_name : "upload";
        if (spf_inputs_add_bytes(inputs, path, part->content->str, part->content->len) != SPF_OK)
            return SPF_ERR_ARGUMENT;
    }
    return spf_inputs_join(inputs);
}

/* The heading or number of the column that was taken for each purpose. */
static json_t *columns_row(const spf_inputs *inputs)
{
    json_t *row = json_object();
    const spf_list_info *list = inputs->lists;
    for (spf_column column = 0; inputs->list_count && column < SPF_COLUMN_COUNT; column++) {
        size_t number = list->column[column];
        if (number)
            json_object_set_new(row, spf_column_name(column),
                                list->headings ? cli_json_text(list->headings[number - 1])
                                               : json_sprintf("%zu", number));
    }
    return row;
}

spf_status import_roster(http_request *request)
{
    g_auto(spf_inputs) inputs = {0};
    g_autoptr(json_t) changes = json_array();
    roster_job job = {.changes = changes};
    spf_import_options options = spf_import_defaults();
    options.report = note_changes;
    options.confirm = may_remove;
    options.user = &job;
    options.runtime = cli_runtime();
    options.find.cropped = cli_given.cropped;
    options.method = cli_given.method;
    CLI_TRY(http_query_flag(&options.dry_run, request, "dry_run"));
    CLI_TRY(http_query_flag(&options.sync, request, "sync"));
    CLI_TRY(http_query_flag(&options.allow_lookalikes, request, "allow_lookalikes"));
    job.most_removals = options.dry_run ? G_MAXINT64 : 0;
    CLI_TRY(http_query_number(&job.most_removals, request, "confirm_removals"));
    CLI_TRY(read_inputs(&inputs, request));
    spf_import_totals totals;
    CLI_TRY(spf_import(&totals, request->gallery, &inputs, &options));
    return http_reply(request, 200,
                      CLI_ROW({"changes", json_incref(changes)}, {"columns", columns_row(&inputs)},
                              {"unlisted_photos", cli_json_count(inputs.unlisted)},
                              {"spared", cli_json_count(totals.spared)}));
}
