/* The voting paper's tables and figures. Published figures are for Yale, ORL and Notre Dame. */
#include "reproduce/study.h"

enum { FEATURES = 13, EXPERIMENTS = 3, LEAST_WINDOW = 3, LARGEST_WINDOW = 25 };

/* Table I: each feature with window normalisation, and without it. */
static const double published_features[FEATURES][2][STUDY_DATABASES] = {
    {{86.0, 70.3, NAN}, {68.0, 26.1, NAN}},  {{76.0, 55.3, 61.9}, {63.3, 35.6, NAN}},
    {{83.3, 49.8, NAN}, {73.3, 46.9, NAN}},  {{81.3, 56.4, 73.5}, {70.0, 26.7, NAN}},
    {{80.7, 63.6, 39.9}, {58.0, 12.5, NAN}}, {{78.7, 60.0, 40.5}, {78.7, 60.0, NAN}},
    {{70.0, 64.2, 51.9}, {70.0, 64.2, NAN}}, {{91.3, 54.8, 51.1}, {70.7, 31.7, NAN}},
    {{94.0, 58.6, 59.9}, {72.0, 26.9, NAN}}, {{82.7, 42.2, 50.4}, {69.3, 15.6, NAN}},
    {{65.3, 36.7, 43.2}, {56.0, 25.0, NAN}}, {{55.3, 33.9, NAN}, {44.0, 16.9, NAN}},
    {{64.0, 83.1, NAN}, {NAN, NAN, NAN}},
};

/* A row of table II or III. `method` is NULL for one that we only quote. */
typedef struct entry {
    const char *label, *method;
    double published[STUDY_DATABASES];
} entry;

static const entry entries[] = {
    {"experiment 1", "vote:experiment=1", {97.33, 83.06, NAN}},
    {"experiment 2", "vote:experiment=2", {97.33, 85.28, NAN}},
    {"experiment 3", "vote:experiment=3", {98.67, 76.11, 75.91}},
    {"Spectroface alone", "spectroface", {91.33, 81.94, NAN}},
    {"Spectroface and SVD (quoted)", NULL, {94.67, 82.50, NAN}},
    {"local and global, DWGNM (quoted)", NULL, {94.16, 82.21, NAN}},
    {"local and global, LENM (quoted)", NULL, {93.33, 85.00, NAN}},
};

static const char feature_notes[] =
    "* Without window normalisation.\n"
    "The paper disagrees with itself, so its rows may not be the features that ours are:\n"
    "- Its two contour features are 4 and 5 in table V, but 5 and 6 in the text.\n"
    "  The text leaves them unnormalised, yet in table I it is rows 6 and 7 that do not change\n"
    "  without normalisation. We number by table V and leave 4 and 5 unnormalised.\n"
    "- Table V fills around feature 2 with 255 on Yale and 0 on ORL, and the LBP windows differ\n"
    "  too. We use the same options for both, and compare the square roots of the LBP counts.\n"
    "- Figure 5 takes the LBP of region 1, but the raw image is what gives the paper's figure.\n"
    "- It speaks of 145 Yale probes; its percentages are of 150.\n"
    "- It does not say where the strips 10 to 12 lie. It was given masks; we estimate them.";

static const char experiment_notes[] =
    "The paper states the strong-pair rules for experiment 2 too, but none of its pairs is among\n"
    "those five features.\n"
    "A Notre Dame column is that protocol on the people given with --notre-dame. It has no hair\n"
    "features, so only experiment 3 runs, and the paper's figures are of Collection B itself.";

static const figure normalisation_figure = {"voting-4-normalisation.svg",
                                            "Figure 4. Normalisation by a sliding window",
                                            "vote",
                                            2,
                                            {{"normalisation", "before|after", 0}}};
static const figure regions_figure = {
    "voting-5-regions.svg", "Figure 5. The 12 regions", "vote", 6, {{"region", "region #", 0}}};

static spf_status put_features(table *results, const study *work, size_t set, bool normalised)
{
    const database *data = &work->databases[set];
    result whole, voters[SPF_MAX_VOTERS];
    CLI_TRY(study_measure(&whole, voters, data, 0, "vote:experiment=%d%s",
                          set == STUDY_NOTRE_DAME ? 3 : 1, normalised ? "" : ",normalise=off"));
    g_autofree char *column = g_strconcat(data->title, normalised ? "" : "*", NULL);
    for (int feature = 1; feature <= FEATURES; feature++) {
        g_autofree char *row = g_strdup_printf("%d", feature);
        table_put(results, row, column, voters[feature],
                  published_features[feature - 1][!normalised][set]);
    }
    return SPF_OK;
}

static spf_status print_features(const study *work)
{
    g_autoptr(table) results = table_new(work, "voting-1", "feature");
    for (size_t set = 0; set < STUDY_DATABASES; set++) {
        if (work->databases[set].all.count == 0)
            continue;
        CLI_TRY(put_features(results, work, set, true));
        if (set != STUDY_NOTRE_DAME)
            CLI_TRY(put_features(results, work, set, false));
    }
    table_print(results, "The voting paper, table I: each feature alone, one photo enrolled",
                feature_notes);
    return SPF_OK;
}

static spf_status print_experiments(const study *work)
{
    g_autoptr(table) votes = table_new(work, "voting-2", "method");
    g_autoptr(table) others = table_new(work, "voting-3", "method");
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        for (size_t set = 0; set < STUDY_DATABASES; set++) {
            const database *data = &work->databases[set];
            const entry *row = &entries[i];
            result figure = {.ours = NAN, .spread = NAN};
            if (data->all.count == 0 || isnan(row->published[set]))
                continue;
            if (row->method)
                CLI_TRY(study_measure(&figure, NULL, data, 0, "%s", row->method));
            if (i < EXPERIMENTS)
                table_put(votes, row->label, data->title, figure, row->published[set]);
            if (set != STUDY_NOTRE_DAME)
                table_put(others, row->label, data->title, figure, row->published[set]);
        }
    table_print(votes, "The voting paper, table II: the three experiments", experiment_notes);
    table_print(others, "The voting paper, table III: against other authors' methods",
                "The paper quotes its last four rows from other authors. Rows marked (quoted) are\n"
                "not implemented here.");
    return SPF_OK;
}

static spf_status sweep(table *results, const study *work, const database *data, const char *file)
{
    g_autofree char *title = g_strdup_printf("Image and window sizes on %s", data->title);
    g_autoptr(plot) chart = plot_new(
        title, (plot_axis){"Window, in pixels", .min = 1, .max = LARGEST_WINDOW, .whole = true},
        (plot_axis){"Rank 1 of experiment 1", "%", .cap = 100});
    for (int size = 32, colour = 0; size <= 256; size *= 2, colour++) {
        g_autofree char *label = g_strdup_printf("%d x %d", size, size);
        g_autofree char *column = g_strdup_printf("%s %d", data->title, size);
        plot_add_series(chart, label, (size_t)colour, PLOT_DOTS);
        for (int window = LEAST_WINDOW; window <= LARGEST_WINDOW; window += 2) {
            result figure;
            CLI_TRY(study_measure(&figure, NULL, data, 0, "vote:size=%d,window=%d", size, window));
            g_autofree char *row = g_strdup_printf("%d", window);
            table_put(results, row, column, figure, NAN);
            plot_add_point(chart, window, figure.ours, 0);
        }
    }
    return study_plot(work, file, chart);
}

static spf_status print_sweep(const study *work)
{
    static const char *const files[] = {
        [STUDY_YALE] = "voting-sizes-yale.svg", [STUDY_ORL] = "voting-sizes-orl.svg"};
    g_autoptr(table) results = table_new(work, "voting-sizes", "window");
    for (size_t set = 0; set < G_N_ELEMENTS(files); set++)
        if (work->databases[set].all.count > 0)
            CLI_TRY(sweep(results, work, &work->databases[set], files[set]));
    table_print(
        results, "The voting paper, section III: experiment 1 by image and window size",
        "The paper gives no figures, only that a window of 17 on 128 or 256 pixels did best.");
    return SPF_OK;
}

spf_status study_voting_paper(const study *work)
{
    const database *yale = &work->databases[STUDY_YALE], *orl = &work->databases[STUDY_ORL];
    CLI_TRY(print_features(work));
    CLI_TRY(print_experiments(work));
    CLI_TRY(print_sweep(work));
    CLI_TRY(study_draw(work, yale->example ? yale : orl, &normalisation_figure));
    return study_draw(work, orl->example ? orl : yale, &regions_figure);
}
