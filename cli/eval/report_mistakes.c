/* A method's worst mistakes, as thumbnails. */
#include "common/plot.h"
#include "eval/report.h"

enum { SHOWN = 8 };

/* The gravest first. */
typedef enum fault { STRANGER_NAMED, MISNAMED, WRONG_FIRST, REFUSED, NO_FACE, NO_FAULT } fault;

static const char *const headings[NO_FAULT + 1] = {
    "Stranger given a name", "Given somebody else's name",
    "Wrong person first",    "Right person, but unknown",
    "No face found",         "Right"};

static fault fault_of(const spf_trial *trial)
{
    if (trial->stranger)
        return trial->verdict == SPF_MATCH ? STRANGER_NAMED : NO_FAULT;
    if (!trial->best)
        return NO_FACE;
    if (trial->rank != 1)
        return trial->verdict == SPF_MATCH ? MISNAMED : WRONG_FIRST;
    return trial->verdict == SPF_UNKNOWN ? REFUSED : NO_FAULT;
}

/* A wrong candidate is worse the higher it scores, and a refusal the lower. */
static int worst_first(const void *left, const void *right)
{
    const spf_trial *a = *(const spf_trial *const *)left, *b = *(const spf_trial *const *)right;
    if (fault_of(a) != fault_of(b))
        return fault_of(a) < fault_of(b) ? -1 : 1;
    int order = (a->score < b->score) - (a->score > b->score);
    return fault_of(a) == REFUSED ? -order : order;
}

/* `named` is false for a stranger. */
static spf_status append_face(GString *page, const char *role, const spf_sample *sample, bool named)
{
    if (!sample || !sample->face)
        return SPF_OK;
    spf_image picture = spf_face_image(sample->face);
    g_string_append_printf(page, "<div><small>%s</small><img alt='' src='", role);
    CLI_TRY(plot_append_picture(page, &picture, SPF_ENCODE_JPEG));
    g_string_append(page, "'><bdi>");
    g_autofree char *label = g_strjoin(", ", sample->name, sample->id, NULL);
    plot_append_text(page, named ? label : "");
    g_string_append(page, "</bdi></div>");
    return SPF_OK;
}

static void append_details(GString *page, const spf_trial *trial, const eval_sets *sets)
{
    g_string_append(page, "<figcaption>");
    if (trial->best)
        g_string_append_printf(page, "Score %.4g%s. ", trial->score,
                               trial->contested ? ", contested" : "");
    if (fault_of(trial) == WRONG_FIRST && trial->verdict == SPF_UNKNOWN)
        g_string_append(page, "No name given. ");
    if (trial->rank > 1)
        g_string_append_printf(page, "Own person at rank %zu. ", trial->rank);
    if (!trial->stranger && !trial->own)
        g_string_append(page, "Own person not enrolled. ");
    g_string_append(page, "<br><bdi>");
    plot_append_text(page, eval_sample_path(sets, trial->probe));
    g_string_append(page, "</bdi></figcaption>");
}

static spf_status append_mistake(GString *page, const spf_trial *trial, const eval_sets *sets)
{
    fault kind = fault_of(trial);
    g_string_append_printf(page, "<figure><b%s>%s</b><div class='faces'>",
                           kind <= MISNAMED ? " class='grave'" : "", headings[kind]);
    CLI_TRY(append_face(page, "probe", trial->probe, !trial->stranger));
    if (trial->best)
        CLI_TRY(append_face(page, "nearest", trial->best, true));
    if (trial->own && trial->rank != 1)
        CLI_TRY(append_face(page, "own person", trial->own, true));
    g_string_append(page, "</div>");
    append_details(page, trial, sets);
    g_string_append(page, "</figure>\n");
    return SPF_OK;
}

spf_status report_mistakes(GString *page, const spf_report *report, const eval_sets *sets)
{
    g_autoptr(GPtrArray) mistakes = g_ptr_array_new();
    for (size_t i = 0; i < report->trial_count; i++)
        if (fault_of(&report->trials[i]) != NO_FAULT)
            g_ptr_array_add(mistakes, &report->trials[i]);
    g_ptr_array_sort(mistakes, worst_first);
    g_string_append_printf(page,
                           "<h3>Worst mistakes</h3>\n<p>%u of %zu search%s went wrong.</p>\n"
                           "<div class='mistakes'>\n",
                           mistakes->len, report->trial_count,
                           report->trial_count == 1 ? "" : "es");

    /* Each photo once, however many runs it failed in. */
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < mistakes->len && g_hash_table_size(shown) < SHOWN; i++) {
        const spf_trial *trial = mistakes->pdata[i];
        if (g_hash_table_add(shown, (void *)trial->probe))
            CLI_TRY(append_mistake(page, trial, sets));
    }
    g_string_append(page, "</div>\n");
    return SPF_OK;
}
