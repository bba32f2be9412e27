/* Zhu and Sung's tables and figures, all on ORL with five random photos of each person enrolled. */
#include "reproduce/study.h"

/* The paper's figures 6 and 7 are of 20 splits. */
enum { CURVE_SPLITS = 20 };

typedef struct entry {
    const char *label, *method;
    double published;
} entry;

/* The first FIRST_TABLE are table 1, and all six are also run at full size and with lines. */
enum { PCA, ALGEBRAIC, COVARIANCE, ERROR_FACE, FIRST_TABLE, METHODS = FIRST_TABLE + 2 };

static const entry methods[METHODS] = {
    {"PCA", "pca", 94},
    {"algebraic", "algebraic", 68.5},
    {"covariance face", "covariance", 84.44},
    {"error face", "error-face", 90},
    {"PCA with LDA", "lda", 95.69},
    {"covariance face with LDA", "covariance-lda", 90.5},
};

static const entry round_off = {"error face, from round-off", "error-face:noise=round-off", 90};

static const entry lda_readings[] = {
    {"PCA with LDA, no ridge", "lda:ridge=0", 95.69},
    {"covariance face with LDA, no ridge", "covariance-lda:ridge=0", 90.5},
    {"the same by equation 11", "covariance-lda:ridge=0,equation=11", 90.5},
};

/* Accuracy against the number of features; the lists of counts end with 0. */
typedef struct curve {
    const char *label, *method; /* the method's spec lacks only features=N */
    const int *counts;
} curve;

static const int up_to_64[] = {4, 8, 16, 24, 32, 40, 48, 56, 64, 0};
static const int up_to_199[] = {4, 8, 16, 24, 32, 40, 48, 56, 64, 90, 120, 160, 199, 0};
static const int up_to_256[] = {8, 16, 32, 48, 64, 90, 120, 160, 199, 256, 0};
static const int some_to_64[] = {8, 16, 32, 48, 64, 0};

static const curve figure_6[] = {
    {"PCA", "pca:", up_to_199},
    {"covariance", "covariance:", up_to_64},
    {"error face", "error-face:", up_to_64},
    {"error face, selected", "error-face:select=fisher,", up_to_64},
    {0},
};

static const curve figure_7[] = {
    {"stacked 4 times", "covariance:stack=4,classifier=nfl,", up_to_256},
    {"not stacked", "covariance:classifier=nfl,", some_to_64},
    {0},
};

/* clang-format off */
#define BASES 6, {{"basis", "#", 1}}

static const figure figures[] = {
    {"spectral-1-covariance-bases.svg", "Figure 1. The covariance face's first 18 bases",
     "covariance", BASES},
    {"spectral-2-covariance-reconstructions.svg", "Figure 2. The covariance face reconstructed",
     "covariance", 5, {{"face", "face", 0}, {"covariance-face", "covariance face", 0},
                       {"reconstruction", "# features", 0}}},
    {"spectral-3-error-face.svg", "Figure 3. The error face: the round-off in E[M - mean]",
     "error-face:noise=round-off", 1, {{"error-face", "stretched from black to white", 0}}},
    {"spectral-4-error-face-bases.svg", "Figure 4. The error face's first 18 bases",
     "error-face:noise=round-off", BASES},
    {"spectral-5-stacking.svg", "Figure 5. Circulant stacking with L = 2",
     "covariance:stack=2", 2, {{"face", "m x n", 0}, {"stacked", "2m x 2n, at half the scale", 0}}},
    {"spectral-pca-reconstructions.svg", "A face reconstructed by PCA",
     "pca", 4, {{"face", "face", 0}, {"reconstruction", "# features", 0}}},
    {"spectral-pca-bases.svg", "PCA's first 18 bases", "pca", BASES},
    {"spectral-lda-bases.svg", "Direct LDA's first 18 bases", "lda", BASES},
    {"spectral-algebraic-bases.svg", "The algebraic method's first 18 bases", "algebraic", BASES},
    {"spectral-covariance-lda-bases.svg", "Covariance LDA's first 18 bases",
     "covariance-lda", BASES},
};
/* clang-format on */

static spf_status put_entry(table *results, result *figure, const study *work, const entry *row)
{
    CLI_TRY(
        study_measure(figure, NULL, &work->databases[STUDY_ORL], work->splits, "%s", row->method));
    table_put(results, row->label, "ours", *figure, row->published);
    return SPF_OK;
}

static spf_status print_table_1(result plain[METHODS], const study *work)
{
    g_autoptr(table) results = table_new(work, "spectral-1", "method");
    result figure;
    for (size_t i = 0; i < FIRST_TABLE; i++)
        CLI_TRY(put_entry(results, &plain[i], work, &methods[i]));
    CLI_TRY(put_entry(results, &figure, work, &round_off));
    g_autofree char *notes = g_strdup_printf(
        "Means of %zu seeded splits of ORL; the spread is their standard deviation.", work->splits);
    table_print(results, "Zhu and Sung, table 1: 64 features at 64 x 64, nearest neighbour", notes);
    return SPF_OK;
}

static spf_status print_table_2(result plain[METHODS], const study *work)
{
    g_autoptr(table) results = table_new(work, "spectral-2", "method");
    result figure;
    table_put(results, methods[PCA].label, "ours", plain[PCA], methods[PCA].published);
    table_put(results, methods[COVARIANCE].label, "ours", plain[COVARIANCE], 84.4);
    for (size_t i = FIRST_TABLE; i < METHODS; i++)
        CLI_TRY(put_entry(results, &plain[i], work, &methods[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(lda_readings); i++)
        CLI_TRY(put_entry(results, &figure, work, &lda_readings[i]));
    table_print(
        results, "Zhu and Sung, table 2: with and without LDA",
        "The ridge is our addition. The paper gives no formula for covariance LDA's features:\n"
        "we follow its equation 7, and the last row follows equation 11.");
    return SPF_OK;
}

static spf_status print_variants(const result plain[METHODS], const study *work)
{
    static const char *const variants[][2] = {{"92 x 112", "size=92x112"},
                                              {"feature line", "classifier=nfl"}};
    g_autoptr(table) results = table_new(work, "spectral-variants", "method");
    for (size_t i = 0; i < METHODS; i++) {
        table_put(results, methods[i].label, "64 x 64", plain[i], NAN);
        for (size_t v = 0; v < G_N_ELEMENTS(variants); v++) {
            result figure;
            CLI_TRY(study_measure(&figure, NULL, &work->databases[STUDY_ORL], work->splits, "%s:%s",
                                  methods[i].method, variants[v][1]));
            table_put(results, methods[i].label, variants[v][0], figure, NAN);
        }
    }
    table_print(
        results, "Zhu and Sung, section 4.2: larger images, and the nearest feature line",
        "For the covariance and error faces the paper reports a gain of 1 to 2 points from\n"
        "92 x 112, and of 2 to 4 points from the feature line.");
    return SPF_OK;
}

static spf_status print_curves(const study *work, const char *name, const char *title,
                               const curve *curves, const char *claim)
{
    size_t splits = MIN(work->splits, CURVE_SPLITS);
    g_autoptr(table) results = table_new(work, name, "features");
    g_autoptr(plot) chart = plot_new(title, (plot_axis){"Features", .whole = true},
                                     (plot_axis){"Rank 1, with its spread", "%", .cap = 100});
    for (size_t i = 0; curves[i].label; i++) {
        plot_add_series(chart, curves[i].label, i, PLOT_DOTS);
        for (const int *count = curves[i].counts; *count; count++) {
            result figure;
            CLI_TRY(study_measure(&figure, NULL, &work->databases[STUDY_ORL], splits,
                                  "%sfeatures=%d", curves[i].method, *count));
            g_autofree char *row = g_strdup_printf("%d", *count);
            table_put(results, row, curves[i].label, figure, NAN);
            plot_add_point(chart, *count, figure.ours, splits > 1 ? figure.spread : 0);
        }
    }
    g_autofree char *heading = g_strconcat("Zhu and Sung. ", title, NULL);
    g_autofree char *notes = g_strdup_printf("Means of %zu splits. %s", splits, claim);
    g_autofree char *file = g_strconcat(name, ".svg", NULL);
    table_print(results, heading, notes);
    return study_plot(work, file, chart);
}

spf_status study_spectral_face_paper(const study *work)
{
    const database *orl = &work->databases[STUDY_ORL];
    result plain[METHODS];
    if (orl->all.count == 0)
        return SPF_OK;
    CLI_TRY(print_table_1(plain, work));
    CLI_TRY(print_table_2(plain, work));
    CLI_TRY(print_variants(plain, work));
    CLI_TRY(print_curves(work, "spectral-6-features", "Figure 6. Accuracy by number of features",
                         figure_6, "In the paper the error face saturates late or never."));
    CLI_TRY(print_curves(work, "spectral-7-stacking",
                         "Figure 7. The stacked covariance face, by feature line", figure_7,
                         "In the paper about 120 features do best."));
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        CLI_TRY(study_draw(work, orl, &figures[i]));
    return SPF_OK;
}
