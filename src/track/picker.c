/* Picking frames to enrol.
 *
 * A few frames a second are sorted into groups, one for each face that is unlike those before. A
 * frame joins a group only if it matches the group's first face as strictly as spf_compare() would,
 * so no chain of small steps leads to another person. Each group keeps its best frames, and of two
 * that look nearly the same only the better. The largest group is the subject. */
#include <math.h>
#include <spectroface/models.h>
#include <stdio.h>

#include "core/error.h"
#include "core/util.h"
#include "track/references.h"
#include "track/view.h"

enum { GROUPS = 16 };

static const double period = 0.15; /* seconds between frames that are examined */

/* Views this alike are not worth two photos, nor is one below this share of the best's quality. */
static const float repeat = 0.85F;
static const double fair_quality = 0.7;

typedef struct group {
    size_t frames;
    spf_references first;
    spf_view views[SPF_MAX_PORTRAITS]; /* best first; the last may have no face */
} group;

struct spf_picker {
    spf_find_options find;
    spf_matcher matcher;
    double now, examined_at;
    size_t frames; /* with a usable face */
    group groups[GROUPS];
    char refusal[SPF_ERROR_SIZE]; /* why the last face that was not used was not */
};

static void clear_group(group *g)
{
    spf_references_clear(&g->first);
    for (size_t i = 0; i < SPF_MAX_PORTRAITS; i++)
        spf_view_clear(&g->views[i]);
    g->frames = 0;
}

/* The group that the face matches best, or else a new one in place of the smallest. */
static spf_status find_group(group **out, spf_picker *picker, const spf_face *face)
{
    double best = SPF_VERIFY_FALSE_MATCH;
    group *smallest = picker->groups;
    *out = NULL;
    for (group *g = picker->groups; g < picker->groups + GROUPS; g++) {
        double rate;
        SPF_TRY(spf_references_rate(&rate, &g->first, &picker->matcher, face));
        if (rate <= best) {
            best = rate;
            *out = g;
        }
        if (g->frames < smallest->frames)
            smallest = g;
    }
    if (*out)
        return SPF_OK;
    clear_group(*out = smallest);
    spf_references_add(&smallest->first, face);
    return SPF_OK;
}

static spf_status keep_if_good(group *g, const spf_view *view, spf_isa isa)
{
    size_t place = 0;
    for (float similarity; place < SPF_MAX_PORTRAITS - 1 && g->views[place].face; place++) {
        SPF_TRY(spf_view_similarity(&similarity, view, &g->views[place].patch, isa));
        if (similarity >= repeat)
            break;
    }
    if (view->quality <= g->views[place].quality)
        return SPF_OK;
    for (; place > 0 && view->quality > g->views[place - 1].quality; place--)
        spf_view_assign(&g->views[place], &g->views[place - 1]);
    spf_view_assign(&g->views[place], view);
    return SPF_OK;
}

static spf_status add_view(spf_picker *picker, const spf_view *view)
{
    if (view->quality == 0)
        return spf_face_check(NULL, view->face);
    group *g;
    SPF_TRY(find_group(&g, picker, view->face));
    SPF_TRY(keep_if_good(g, view, picker->find.isa));
    g->frames++;
    picker->frames++;
    return SPF_OK;
}

static spf_status examine(spf_picker *picker, const spf_image *frame)
{
    spf_detection where;
    size_t count;
    SPF_TRY(spf_detect(&where, &count, 1, frame, &picker->find));
    if (count == 0)
        return SPF_OK;
    spf_view view;
    SPF_TRY(spf_view_cut(&view, *frame, &where, &picker->find));
    spf_status status = add_view(picker, &view);
    spf_view_clear(&view);
    return status;
}

spf_status spf_picker_feed(spf_picker *picker, const spf_image *frame, double seconds)
{
    SPF_REQUIRE(picker);
    SPF_REQUIRE(isfinite(seconds) && seconds >= picker->now);
    SPF_TRY(spf_image_check(frame));
    picker->now = seconds;
    if (seconds - picker->examined_at < period)
        return SPF_OK;
    picker->examined_at = seconds;
    spf_status status = examine(picker, frame);
    if (status != SPF_ERR_FACE)
        return status;
    snprintf(picker->refusal, sizeof picker->refusal, "%s", spf_last_error());
    return SPF_OK;
}

/* The frames of the subject's group and of those that resemble its best faces. */
static spf_status count_theirs(size_t *out, spf_picker *picker, const group *subject)
{
    spf_references best = {0};
    spf_status status = SPF_OK;
    for (size_t i = 0; i < SPF_MAX_PORTRAITS && subject->views[i].face; i++)
        spf_references_add(&best, subject->views[i].face);
    *out = 0;
    for (const group *g = picker->groups; g < picker->groups + GROUPS && status == SPF_OK; g++) {
        double rate = 0;
        if (g != subject && g->frames > 0)
            status = spf_references_rate(&rate, &best, &picker->matcher, g->views[0].face);
        *out += rate <= SPF_RATE_POSSIBLE ? g->frames : 0;
    }
    spf_references_clear(&best);
    return status;
}

static spf_status find_subject(const group **out, spf_picker *picker)
{
    const group *subject = picker->groups;
    for (const group *g = picker->groups; g < picker->groups + GROUPS; g++)
        if (g->frames > subject->frames)
            subject = g;
    if (subject->frames == 0 && picker->refusal[0])
        return SPF_FAIL(SPF_ERR_FACE, "no frame is usable: %s", picker->refusal);
    if (subject->frames == 0)
        return SPF_FAIL(SPF_ERR_FACE, "no face was found");
    size_t theirs;
    SPF_TRY(count_theirs(&theirs, picker, subject));
    if (theirs < 2 * (picker->frames - theirs))
        return SPF_FAIL(SPF_ERR_FACE, "the video seems to show several people, and none for twice "
                                      "as long as the others; cut it to one person");
    *out = subject;
    return SPF_OK;
}

spf_status spf_picker_choose(spf_faces *out, spf_picker *picker)
{
    SPF_REQUIRE(out);
    *out = (spf_faces){0};
    SPF_REQUIRE(picker);
    const group *subject;
    SPF_TRY(find_subject(&subject, picker));
    out->items = spf_alloc(SPF_MAX_PORTRAITS, sizeof(spf_face *));
    if (!out->items)
        return SPF_FAIL_MEMORY();
    for (const spf_view *view = subject->views; view < subject->views + SPF_MAX_PORTRAITS; view++)
        if (view->quality >= fair_quality * subject->views[0].quality)
            out->items[out->count++] = spf_face_retain(view->face);
    return SPF_OK;
}

spf_status spf_picker_create(spf_picker **out, const spf_find_options *options)
{
    SPF_REQUIRE(out);
    *out = NULL;
    spf_find_options find;
    SPF_TRY(spf_find_options_check(&find, options));
    if (find.choice == SPF_FACE_ALL)
        find.choice = SPF_FACE_DOMINANT;
    spf_picker *picker = calloc(1, sizeof *picker);
    if (!picker)
        return SPF_FAIL_MEMORY();
    picker->find = find;
    picker->now = picker->examined_at = -INFINITY;
    bool network = find.detector == SPF_DETECTOR_NETWORK && spf_network_ready();
    spf_status status = spf_matcher_start(&picker->matcher, network ? "network" : NULL, find.isa);
    if (status == SPF_OK)
        *out = picker;
    else
        spf_picker_free(picker);
    return status;
}

void spf_picker_free(spf_picker *picker)
{
    if (!picker)
        return;
    for (size_t i = 0; i < GROUPS; i++)
        clear_group(&picker->groups[i]);
    spf_matcher_clear(&picker->matcher);
    free(picker);
}
