/* spectroface models: which networks are installed, getting them, and calibrating one. */
#include <glib/gstdio.h>

#include "common/batch.h"
#include "common/command.h"
#include "common/console.h"
#include "common/rows.h"

static bool install, calibrate;

static const cli_column columns[] = {
    {.key = "role"},
    {.key = "model"},
    {.key = "status"},
    {.key = "licence"},
    {.key = "file"},
    {"credit", .style = CLI_NOT_IN_TABLE},
    {"sha256", .style = CLI_NOT_IN_TABLE},
    {0},
};

/* The file that users get for a role. */
static const spf_model_info *offered(spf_model_role role)
{
    const spf_model_info *model;
    size_t index = 0;
    while ((model = spf_model_at(index++))->role != role || !model->repository)
        continue;
    return model;
}

static void print_model(cli_rows *rows, spf_model_role role)
{
    char path[SPF_PATH_SIZE];
    const spf_model_info *model = offered(role), *found;
    const char *status = "missing";
    bool present = spf_model_find(path, role);
    if (present && spf_model_identify(&found, path, role) == SPF_OK) {
        model = found;
        status = "installed";
    } else if (present) {
        cli_error("%s", spf_last_error());
        status = "damaged";
    }
    cli_rows_add(rows, CLI_ROW({"role", json_string(spf_model_role_name(role))},
                               {"model", json_string(model->name)}, {"status", json_string(status)},
                               {"licence", json_string(model->licence)},
                               {"file", cli_json_text(present ? path : NULL)},
                               {"credit", json_string(model->credit)},
                               {"sha256", json_string(model->sha256)}));
}

static void print_runtime(cli_rows *rows)
{
    spf_onnx_info runtime;
    bool present = spf_onnx_load(&runtime, NULL) == SPF_OK;
    g_autofree char *name = g_strjoin(" ", "ONNX Runtime", runtime.version, NULL);
    cli_rows_add(rows,
                 CLI_ROW({"role", json_string("runtime")}, {"model", cli_json_text(name)},
                         {"status", json_string(present ? "installed" : "missing")},
                         {"licence", json_string("MIT")}, {"file", cli_json_text(runtime.path)},
                         {"credit", json_string("Microsoft")}, {"sha256", json_null()}));
}

static spf_status list(void)
{
    cli_rows *rows = cli_rows_open(columns);
    for (spf_model_role role = 0; role < SPF_MODEL_ROLES; role++)
        print_model(rows, role);
    print_runtime(rows);
    cli_rows_close(rows);
    if (spf_network_ready())
        cli_remark("New galleries use the method network.");
    else
        cli_remark("New galleries use the method elastic, because %s.", spf_last_error());
    return SPF_OK;
}

static spf_status download(const char *url, const char *path)
{
    /* clang-format off */
    const char *command[] = {
        "curl", "--fail", "--silent", "--show-error", "--location", "--connect-timeout", "10",
        "--speed-limit", "1000", "--speed-time", "60", "--max-filesize", "1G",
        "--output", path, "--url", url, NULL};
    /* clang-format on */
    g_autofree char *complaint = NULL;
    g_autoptr(GError) error = NULL;
    int outcome;
    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                      &complaint, &outcome, &error))
        return CLI_FAIL(SPF_ERR_IO, "downloading needs the program curl: %s", error->message);
    return outcome == 0 ? SPF_OK : CLI_FAIL(SPF_ERR_IO, "%s: %s", url, g_strchomp(complaint));
}

/* A file gets its name only once its hash has been checked. */
static spf_status fetch(const spf_model_info *model, const char *folder)
{
    const char *hub = g_getenv("HF_ENDPOINT");
    g_autofree char *url =
        g_strdup_printf("%s/%s/resolve/main/%s", hub ? hub : "https://huggingface.co",
                        model->repository, model->file);
    g_autofree char *path = g_build_filename(folder, model->file, NULL);
    g_autofree char *draft = g_strconcat(path, ".download", NULL);
    cli_remark("Getting %s (%s) into %s", model->name, model->licence, folder);
    const spf_model_info *got;
    spf_status status = download(url, draft);
    if (status == SPF_OK)
        status = spf_model_identify(&got, draft, model->role);
    if (status == SPF_OK && !g_str_equal(got->file, model->file))
        status = CLI_FAIL(SPF_ERR_DAMAGED, "%s gave %s instead", url, got->name);
    if (status == SPF_OK && g_rename(draft, path) != 0)
        status = CLI_FAIL(SPF_ERR_IO, "%s: %s", path, g_strerror(errno));
    g_remove(draft);
    return status;
}

static spf_status make_folder(char folder[SPF_PATH_SIZE])
{
    CLI_TRY(spf_models_folder(folder));
    if (g_mkdir_with_parents(folder, 0755) != 0)
        return CLI_FAIL(SPF_ERR_IO, "%s: %s", folder, g_strerror(errno));
    return SPF_OK;
}

static spf_status install_missing(void)
{
    char folder[SPF_PATH_SIZE], path[SPF_PATH_SIZE];
    CLI_TRY(make_folder(folder));
    for (spf_model_role role = 0; role < SPF_MODEL_ROLES; role++) {
        const spf_model_info *found;
        bool sound = spf_model_find(path, role) && spf_model_identify(&found, path, role) == SPF_OK;
        if (!sound && fetch(offered(role), folder) != SPF_OK)
            cli_error("%s", spf_last_error());
    }
    return list();
}

static spf_status calibrate_model(char **inputs)
{
    char folder[SPF_PATH_SIZE];
    make_folder(folder); /* it is needed only if the model's own is read-only */
    g_autoptr(cli_batch) batch = NULL;
    CLI_TRY(cli_batch_open_whole(&batch, inputs));
    spf_find_options find =
        cli_find_options(SPF_DETECTOR_NETWORK, cli_given.cropped, SPF_FACE_DOMINANT);
    spf_samples samples;
    CLI_TRY(cli_batch_samples(&samples, batch, &find, true));
    spf_model_fit fit;
    spf_runtime runtime = cli_runtime();
    cli_progress_start("Calibrating", 0);
    CLI_TRY(spf_model_calibrate(&fit, cli_given.method, samples.items, samples.count, &runtime));
    cli_progress_start(NULL, 0);
    const cli_column fields[] = {
        {.key = "people"},    {.key = "conditions"},
        {.key = "threshold"}, {"recognised", CLI_PERCENT, .label = "recognised under them"},
        {.key = "file"},      {0}};
    cli_records_print(fields, CLI_ROW({"people", cli_json_count(fit.people)},
                                      {"conditions", cli_json_count(fit.conditions)},
                                      {"threshold", cli_json_score(fit.threshold)},
                                      {"recognised", cli_json_number(fit.recognised)},
                                      {"file", cli_json_text(fit.path)}));
    return SPF_OK;
}

static spf_status run(char **operands)
{
    if (calibrate != (operands[0] != NULL) || (calibrate && install))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "give --calibrate with photos, or --install, or nothing");
    return calibrate ? calibrate_model(operands) : install ? install_missing() : list();
}

static const cli_option options[] = {
    {"install", NULL, "Download the missing models from huggingface.co", CLI_FLAG,
     .target = &install},
    {"calibrate", NULL, "Fit the recogniser's stranger rate to these photos", CLI_FLAG,
     .target = &calibrate},
    CLI_OPTION_METHOD("With --calibrate: network:model=FILE for another model"),
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_CROPPED,
    {0},
};

const cli_command cli_models = {
    .name = "models",
    .usage = "[--install]\n--calibrate INPUT...",
    .summary = "List, download or calibrate the networks",
    .details =
        "Says which models and runtime are installed, and under which licence. --install "
        "checks each download against a pinned hash, and puts it into $SPECTROFACE_MODELS, "
        "or else ~/.local/share/spectroface/models.\n"
        "A recogniser answers match or unknown only once it is calibrated. --calibrate needs "
        "one clear photo each of " G_STRINGIFY(
            SPF_CALIBRATION_LEAST_PEOPLE) " people or more, "
                                          "named as for enroll. It keeps no photo and no template.",
    .examples = "spectroface models --install\n"
                "spectroface models --calibrate photos/",
    .options = options,
    .most = CLI_MANY,
    .run = run,
};
