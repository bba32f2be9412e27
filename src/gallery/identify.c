/* Identifying, explaining and verifying against a gallery. */
#include "core/error.h"
#include "core/util.h"
#include "gallery/snapshot.h"

typedef struct question {
    spf_answer *answers;
    spf_request request;
    const char *name; /* to verify, or NULL for `person` */
    int64_t person;
} question;

static spf_status answer(question *asked, const spf_snapshot *snapshot, const spf_roster *roster)
{
    /* Searches are short and may overlap, so they report no progress. */
    spf_runtime runtime = snapshot->gallery->runtime;
    runtime.progress = NULL;
    return spf_request_answer(asked->answers, &asked->request, snapshot->method, roster, &runtime);
}

static spf_status among_everybody(void *context, const spf_snapshot *snapshot)
{
    question *asked = context;
    asked->request.site = snapshot->for_searches;
    asked->request.labels = snapshot->labels;
    return answer(asked, snapshot, &snapshot->roster);
}

/* Searches a roster of the person at that place alone. */
static spf_status against_place(question *asked, const spf_snapshot *snapshot, uint32_t person)
{
    const spf_labels *labels = &snapshot->labels;
    uint32_t first = snapshot->roster.first[person];
    spf_person_roster alone;
    SPF_TRY(spf_person_roster_open(&alone, snapshot, person));
    asked->request.site = snapshot->for_pairs;
    asked->request.labels =
        (spf_labels){labels->names + person, labels->people + person, labels->photos + first};
    spf_status status = answer(asked, snapshot, &alone.roster);
    spf_person_roster_close(&alone);
    return status;
}

/* The name is looked up in a later transaction than the snapshot's, so the two must agree. */
static spf_status against_one(void *context, const spf_snapshot *snapshot)
{
    question *asked = context;
    spf_person person = {.person = asked->person};
    uint32_t place;
    if (asked->name)
        SPF_TRY(spf_gallery_find(&person, snapshot->gallery, asked->name, NULL));
    if (spf_snapshot_find_person(&place, snapshot, person.person) &&
        (!asked->name || strcmp(snapshot->labels.names[place], person.name) == 0))
        return against_place(asked, snapshot, place);
    SPF_TRY(spf_gallery_person(&person, snapshot->gallery, person.person));
    return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has no photo of \"%s\"",
                    spf_store_label(snapshot->gallery->store), person.name);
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
    question asked = {out, .request = {(const spf_face *const *)faces, count, options,
                                       .preset = SPF_IDENTIFY_FALSE_MATCH}};
    return spf_snapshot_use(gallery, among_everybody, &asked);
}

spf_status spf_gallery_explain(spf_explanation *out, spf_gallery *gallery, const spf_face *face,
                               const spf_search_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_explanation){0};
    SPF_REQUIRE(gallery && face);
    question asked = {&out->answer,
                      .request = {&face, 1, options, SPF_IDENTIFY_FALSE_MATCH, .explanation = out}};
    return spf_snapshot_use(gallery, among_everybody, &asked);
}

spf_status spf_gallery_verify(spf_answer *out, spf_gallery *gallery, const char *name,
                              const spf_face *face, const spf_search_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_answer){0};
    SPF_REQUIRE(gallery && name && face);
    question asked = {out, {&face, 1, options, .preset = SPF_VERIFY_FALSE_MATCH}, name, 0};
    return spf_snapshot_use(gallery, against_one, &asked);
}

spf_status spf_gallery_verify_person(spf_answer *out, spf_gallery *gallery, int64_t person,
                                     const spf_face *face, const spf_search_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_answer){0};
    SPF_REQUIRE(gallery && face);
    question asked = {out, {&face, 1, options, .preset = SPF_VERIFY_FALSE_MATCH}, NULL, person};
    return spf_snapshot_use(gallery, against_one, &asked);
}
