/* Identifying, explaining and verifying against a gallery. */
#include "core/error.h"
#include "core/util.h"
#include "gallery/snapshot.h"

typedef struct question {
    spf_answer *answers;
    spf_inquiry inquiry;
    char name[SPF_NAME_SIZE]; /* to verify */
} question;

static spf_status answer(question *asked, const spf_snapshot *snapshot, const spf_roster *roster,
                         spf_legend legend)
{
    /* Searches are short and may overlap, so they report no progress. */
    spf_runtime runtime = snapshot->gallery->runtime;
    runtime.progress = NULL;
    asked->inquiry.site = snapshot->site;
    asked->inquiry.legend = legend;
    return spf_inquiry_answer(asked->answers, &asked->inquiry, snapshot->index.method, roster,
                              &runtime);
}

static spf_status among_everybody(void *context, const spf_snapshot *snapshot)
{
    return answer(context, snapshot, &snapshot->index.roster, spf_snapshot_legend(snapshot));
}

/* Searches a roster of that person alone. */
static spf_status against_one(void *context, const spf_snapshot *snapshot)
{
    question *asked = context;
    uint32_t person;
    if (!spf_census_find_person(&person, &snapshot->census, asked->name))
        return spf_gallery_lacks(snapshot->gallery, asked->name);
    spf_roster roster = snapshot->index.roster;
    uint32_t first = roster.first[person], bounds[] = {0, roster.first[person + 1] - first};
    uint32_t *zeros = spf_zalloc(bounds[1], sizeof *zeros);
    if (!zeros)
        return SPF_FAIL_MEMORY();
    roster.people = 1;
    roster.photos = bounds[1];
    roster.person = zeros;
    roster.first = bounds;
    roster.codes += first * snapshot->index.method->code_size;
    roster.offset = first;
    spf_legend all = spf_snapshot_legend(snapshot);
    spf_status status =
        answer(asked, snapshot, &roster, (spf_legend){all.names + person, all.photos + first});
    free(zeros);
    return status;
}

spf_status spf_gallery_identify(spf_answer *out, spf_gallery *gallery, spf_face *const *faces,
                                size_t count, const spf_search_options *options)
{
    SPF_REQUIRE(out || count == 0);
    for (size_t i = 0; i < count; i++)
        out[i] = (spf_answer){0};
    SPF_REQUIRE(gallery && (faces || count == 0));
    for (size_t i = 0; i < count; i++)
        SPF_REQUIRE(faces[i]);
    question asked = {
        out,
        {(const spf_face *const *)faces, count, options, .preset = SPF_IDENTIFY_FALSE_MATCH},
        ""};
    return spf_snapshot_use(gallery, among_everybody, &asked);
}

spf_status spf_gallery_explain(spf_explanation *out, spf_gallery *gallery, const spf_face *face,
                               const spf_search_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_explanation){0};
    SPF_REQUIRE(gallery && face);
    question asked = {
        &out->answer, {&face, 1, options, SPF_IDENTIFY_FALSE_MATCH, .explanation = out}, ""};
    return spf_snapshot_use(gallery, among_everybody, &asked);
}

spf_status spf_gallery_verify(spf_answer *out, spf_gallery *gallery, const char *name,
                              const spf_face *face, const spf_search_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_answer){0};
    SPF_REQUIRE(gallery && name && face);
    question asked = {out, {&face, 1, options, .preset = SPF_VERIFY_FALSE_MATCH}, ""};
    SPF_TRY(spf_name_normalise(asked.name, name));
    return spf_snapshot_use(gallery, against_one, &asked);
}
