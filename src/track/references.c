/* References are searched as a roster of one person. */
#include "track/references.h"

#include "core/error.h"
#include "core/util.h"
#include "search/search.h"

spf_status spf_matcher_start(spf_matcher *matcher, const char *spec, spf_isa isa)
{
    spf_method_info info = {0};
    SPF_TRY(spec ? spf_method_check(&info, spec) : SPF_OK);
    SPF_TRY(info.lowest_false_match > 0 ? spf_method_create(&matcher->method, spec, isa) : SPF_OK);
    if (!matcher->method || !matcher->method->calibration) {
        spf_matcher_clear(matcher);
        SPF_TRY(spf_method_create(&matcher->method, "elastic", isa));
    }
    matcher->probe = spf_alloc(1, matcher->method->probe_size);
    return matcher->probe ? SPF_OK : SPF_FAIL_MEMORY();
}

void spf_matcher_clear(spf_matcher *matcher)
{
    spf_method_free(matcher->method);
    spf_face_free(matcher->face);
    free(matcher->probe);
    *matcher = (spf_matcher){0};
}

/* One face is usually compared with several people's references in turn. */
static spf_status prepare(spf_matcher *matcher, const spf_face *face)
{
    if (matcher->face == face)
        return SPF_OK;
    spf_face_free(matcher->face);
    matcher->face = NULL;
    SPF_TRY(spf_method_prepare(matcher->probe, matcher->method, face));
    matcher->face = spf_face_retain(face);
    return SPF_OK;
}

void spf_references_add(spf_references *references, const spf_face *face)
{
    size_t place = references->added ? 1 + (references->added - 1) % (SPF_REFERENCES - 1) : 0;
    spf_face_free(references->waiting[place]);
    references->waiting[place] = spf_face_retain(face);
    references->added++;
}

void spf_references_clear(spf_references *references)
{
    for (size_t i = 0; i < SPF_REFERENCES; i++)
        spf_face_free(references->waiting[i]);
    free(references->templates);
    *references = (spf_references){0};
}

static size_t detail_offset(const spf_method *method, size_t place)
{
    return SPF_REFERENCES * method->code_size + place * method->detail_size;
}

static spf_status make_templates(spf_references *references, const spf_method *method)
{
    if (!references->templates &&
        !(references->templates = spf_alloc(1, detail_offset(method, SPF_REFERENCES))))
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < SPF_REFERENCES; i++) {
        if (!references->waiting[i])
            continue;
        SPF_TRY(spf_method_describe(references->templates + i * method->code_size,
                                    references->templates + detail_offset(method, i), method,
                                    references->waiting[i]));
        spf_face_free(references->waiting[i]);
        references->waiting[i] = NULL;
    }
    return SPF_OK;
}

static spf_status fetch(const void **details, uint8_t *scratch, const spf_roster *roster,
                        const uint32_t *photos, size_t count)
{
    (void)scratch;
    for (size_t i = 0; i < count; i++)
        details[i] = roster->codes + detail_offset(roster->context, photos[i]);
    return SPF_OK;
}

spf_status spf_references_rate(double *out, spf_references *references, spf_matcher *matcher,
                               const spf_face *face)
{
    *out = 1;
    if (references->added == 0)
        return SPF_OK;
    SPF_TRY(make_templates(references, matcher->method));
    SPF_TRY(prepare(matcher, face));
    uint32_t person[SPF_REFERENCES] = {0};
    uint32_t first[] = {0, (uint32_t)SPF_MIN(references->added, SPF_REFERENCES)};
    spf_roster roster = {.people = 1,
                         .photos = first[1],
                         .person = person,
                         .first = first,
                         .codes = references->templates,
                         .fetch = fetch,
                         .context = matcher->method};
    spf_hit hit;
    spf_query query = {.probe = matcher->probe, .ranking = {.hits = &hit, .capacity = 1}};
    SPF_TRY(spf_method_search(&query, 1, matcher->method, &roster));
    *out = query.best.reason == SPF_REASON_OBSCURED ? SPF_RATE_POSSIBLE : query.stranger_rate;
    return SPF_OK;
}
