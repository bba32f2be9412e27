/* Names cannot tell whether ann_01 and ann_02 are one person or two, nor whether a/front and
 * b/front are. So files that raise either question are put in groups, and neighbours in those
 * groups are compared. A sample decides, so the cost does not grow with the folder. */
#include "io/import/naming.h"

#include <spectroface/search.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/inputs/entries.h"
#include "io/inputs/folder.h"
#include "io/inputs/words.h"

enum { MAX_PAIRS = 16 };

typedef struct pair {
    const spf_input *first, *second;
    size_t turn; /* how many pairs its group had before */
} pair;

typedef struct tally {
    size_t compared, matched;
    bool sure;            /* some match is far beyond chance */
    pair same, different; /* an example of each */
} tally;

/* Groups map a key to their latest pair, whose `second` is the latest file. */
static void add_to_group(GArray *pairs, GHashTable *groups, const char *key, const spf_input *file,
                         bool (*worth_comparing)(const spf_input *, const spf_input *))
{
    pair *latest = g_hash_table_lookup(groups, key);
    if (!latest) {
        latest = g_new0(pair, 1);
        g_hash_table_insert(groups, g_strdup(key), latest);
    }
    *latest = (pair){latest->second, file, latest->turn};
    if (latest->first && worth_comparing(latest->first, file)) {
        g_array_append_val(pairs, *latest);
        latest->turn++;
    }
}

static bool names_differ(const spf_input *a, const spf_input *b)
{
    return strcmp(a->name, b->name) != 0;
}

static bool folders_differ(const spf_input *a, const spf_input *b)
{
    return !spf_in_one_folder(a->path, b->path);
}

static int by_turn(const void *a, const void *b)
{
    return SPF_ORDER(((const pair *)a)->turn, ((const pair *)b)->turn);
}

/* Every group's first pair comes before any group's second. */
static GArray *find_pairs(const spf_inputs *inputs, bool by_number)
{
    GArray *pairs = g_array_new(false, false, sizeof(pair));
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < inputs->count; i++) {
        const spf_input *file = &inputs->items[i];
        if (spf_entries_origin(inputs, i)->source != SPF_SOURCE_FILE || !*file->name)
            continue;
        g_autofree char *unnumbered = by_number ? spf_without_last_number(file->name) : NULL;
        add_to_group(pairs, groups, file->name, file, by_number ? names_differ : folders_differ);
        if (unnumbered)
            add_to_group(pairs, groups, unnumbered, file, names_differ);
    }
    g_array_sort(pairs, by_turn);
    return pairs;
}

static spf_status compare(tally *out, pair files, const spf_loaded photos[2], const char *method)
{
    if (photos[0].faces.count == 0 || photos[1].faces.count == 0)
        return SPF_OK;
    spf_answer answer;
    SPF_TRY(spf_compare(&answer, method, photos[0].faces.items[0], photos[1].faces.items[0], NULL));
    bool same = answer.verdict == SPF_MATCH;
    bool sure = same && answer.stranger_rate < 1e-6;
    spf_answers_clear(&answer, 1);
    pair *example = same ? &out->same : &out->different;
    *example = example->first ? *example : files;
    out->compared++;
    out->matched += same;
    out->sure |= sure;
    return SPF_OK;
}

static spf_status sample(tally *out, const spf_inputs *inputs, bool by_number, const char *method,
                         const spf_import_options *options)
{
    g_autoptr(GArray) pairs = find_pairs(inputs, by_number);
    size_t count = 2 * SPF_MIN(pairs->len, (size_t)MAX_PAIRS);
    spf_loaded photos[2 * MAX_PAIRS];
    for (size_t i = 0; i < count; i++) {
        pair files = g_array_index(pairs, pair, i / 2);
        photos[i] = (spf_loaded){.input = i % 2 ? *files.second : *files.first};
    }
    for (size_t done = 0; done < count;)
        done += spf_loaded_fill(photos + done, count - done, SIZE_MAX, &options->find,
                                &options->runtime);
    *out = (tally){0};
    spf_status status = SPF_OK;
    for (size_t i = 0; status == SPF_OK && i < count; i += 2)
        status = compare(out, g_array_index(pairs, pair, i / 2), photos + i, method);
    for (size_t i = 0; i < count; i++)
        spf_loaded_clear(&photos[i]);
    return status;
}

/* One pair of strangers in a thousand matches, so more than four pairs need a second match, or a
 * sure one. */
static bool shows_same_people(tally pairs)
{
    return pairs.sure || pairs.matched >= (pairs.compared > 4 ? 2 : 1);
}

spf_status spf_naming_check(const spf_inputs *inputs, const char *method,
                            const spf_import_options *options)
{
    if (!inputs->state || inputs->options.name || inputs->options.id)
        return SPF_OK;
    tally pairs;
    SPF_TRY(sample(&pairs, inputs, false, method, options));
    if (4 * pairs.matched < pairs.compared)
        return SPF_FAIL(
            SPF_ERR_ARGUMENT,
            "%.300s and %.300s would both be \"%.100s\", but do not look alike. If each "
            "folder is a person, give the folder above them; if the files' names are "
            "right, enrol one folder at a time",
            pairs.different.first->path, pairs.different.second->path, pairs.different.first->name);
    if (inputs->options.numbered || options->allow_lookalikes)
        return SPF_OK;
    SPF_TRY(sample(&pairs, inputs, true, method, options));
    if (shows_same_people(pairs))
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "%.300s and %.300s show one face, but would be two people. If the last "
                        "number only counts a person's photos, add --numbered; if they are twins, "
                        "add --allow-lookalikes",
                        pairs.same.first->path, pairs.same.second->path);
    return SPF_OK;
}
