/* An album is searched as a roster of one person. Its codes come first, then its details. */
#include "track/album.h"

#include "core/error.h"
#include "core/util.h"
#include "search/search.h"

enum { PAGES = 4 };

spf_status spf_matcher_start(spf_matcher *matcher, spf_isa isa)
{
    SPF_TRY(spf_method_create(&matcher->method, NULL, isa));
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

/* One face is usually held against several albums in turn. */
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

static size_t detail_offset(const spf_method *method, size_t page)
{
    return PAGES * method->code_size + page * method->detail_size;
}

spf_status spf_album_add(spf_album *album, const spf_matcher *matcher, const spf_face *face)
{
    const spf_method *method = matcher->method;
    if (!album->templates && !(album->templates = spf_alloc(1, detail_offset(method, PAGES))))
        return SPF_FAIL_MEMORY();
    size_t page = album->added ? 1 + (album->added - 1) % (PAGES - 1) : 0;
    spf_status status =
        spf_method_describe(album->templates + page * method->code_size,
                            album->templates + detail_offset(method, page), method, face);
    album->added = status == SPF_OK ? album->added + 1 : page;
    return status;
}

void spf_album_clear(spf_album *album)
{
    free(album->templates);
    *album = (spf_album){0};
}

static spf_status fetch(const void **details, uint8_t *scratch, const spf_roster *roster,
                        const uint32_t *photos, size_t count)
{
    (void)scratch;
    for (size_t i = 0; i < count; i++)
        details[i] = roster->codes + detail_offset(roster->context, photos[i]);
    return SPF_OK;
}

spf_status spf_album_rate(double *out, const spf_album *album, spf_matcher *matcher,
                          const spf_face *face)
{
    *out = 1;
    if (album->added == 0)
        return SPF_OK;
    SPF_TRY(prepare(matcher, face));
    uint32_t person[PAGES] = {0}, first[] = {0, (uint32_t)SPF_MIN(album->added, PAGES)};
    spf_roster roster = {
        1, first[1], person, first, album->templates, fetch, .context = matcher->method};
    spf_hit hit;
    spf_query query = {.probe = matcher->probe, .ranking = {&hit, .capacity = 1}};
    SPF_TRY(spf_method_search(&query, 1, matcher->method, &roster));
    *out = query.stranger_rate;
    return SPF_OK;
}
