/* One face under two names contests every search for it, which locks that person out. So a photo is
 * refused if it surely shows somebody else: if strangers reach its evidence once in 10^4 N pairs,
 * where N photos came before it. The limit rises with N because the best stranger's evidence does.
 * A network's evidence is bounded, so the limit is capped on its way to what the photo gets against
 * itself.
 *
 * The screen reads a snapshot and takes no lock, so two writers at the same moment can miss each
 * other's photos. spf_gallery_duplicates() finds those. */
#include "gallery/screen.h"

#include <math.h>
#include <stdio.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/likeness.h"
#include "gallery/resemble.h"

typedef struct limit {
    double decades; /* before those of N are added */
    float share;    /* of the way from a verification's evidence to the photo's own: the cap */
} limit;

static const limit sure = {4, 0.5F}, likely = {2.5, 0.25F};

/* A face must match its own photo as a verification asks. */
static const double self_decades = 3;

/* Two faces that also share a name need less to be one person's. */
static const double namesake_decades = 2;

typedef struct screening {
    spf_resemblance *items;
    spf_identity *shown; /* [count]: its owner, or whom it was refused as */
    size_t count;
    uint64_t stamp;
} screening;

typedef struct quoted {
    char text[112];
} quoted;

static quoted quote(const spf_naming *who)
{
    quoted out;
    snprintf(out.text, sizeof out.text, *who->id ? "\"%.64s\" (id %.32s)" : "\"%.64s\"%.0s",
             who->name, who->id);
    return out;
}

static spf_identity identity_at(const spf_snapshot *snapshot, uint32_t place)
{
    spf_hit hit = {place, snapshot->roster.first[place], 0};
    spf_candidate candidate = spf_labels_candidate(snapshot->labels, hit);
    spf_identity who = {.person = candidate.person};
    memcpy(who.naming.name, candidate.name, sizeof who.naming.name);
    memcpy(who.naming.id, candidate.id, sizeof who.naming.id);
    return who;
}

/* The other person whom the photo fits best, and the evidence for it. An earlier photo that was
 * refused as somebody else's stands for that person. */
static float find_lookalike(spf_identity *out, const screening *job, const spf_snapshot *snapshot,
                            size_t index)
{
    const spf_resemblance *item = &job->items[index];
    if (item->earlier > item->enrolled) {
        *out = job->shown[item->earlier_index];
        if (*out->naming.name && !spf_identity_equal(out, &item->newcomer->owner))
            return item->earlier;
    }
    if (item->enrolled > -INFINITY)
        *out = identity_at(snapshot, item->place);
    return item->enrolled;
}

static spf_status check_self(const spf_resemblance *item, const spf_snapshot *snapshot)
{
    if (item->self.reason == SPF_REASON_NONE &&
        item->self.evidence >= spf_likeness_level(snapshot, self_decades))
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_FACE, "too little of a face shows for it ever to be recognised; use a "
                                  "photo with nothing over the face");
}

#define WARN(newcomer, ...)                                                                        \
    snprintf((newcomer)->entry->reason, sizeof(newcomer)->entry->reason, __VA_ARGS__)

static spf_status check_own(const spf_resemblance *item, const spf_snapshot *snapshot)
{
    spf_newcomer *newcomer = item->newcomer;
    const spf_naming *owner = &newcomer->owner.naming;
    newcomer->namesake_fits = item->namesake >= spf_likeness_level(snapshot, namesake_decades);
    if (newcomer->namesake && !newcomer->namesake_fits)
        WARN(newcomer,
             "another \"%.64s\", who has no id, does not look like this one; if they are "
             "one person, merge them",
             owner->name);
    if (!spf_likeness_is_unlike(snapshot, item->own))
        return SPF_OK;
    if (newcomer->renames)
        return SPF_FAIL(SPF_ERR_EXISTS,
                        "this is a new name and a different face for %s; if the id has passed to "
                        "somebody else, remove them first, and if not, rename them first",
                        quote(owner).text);
    WARN(newcomer,
         "this face is unlike the other photos of %s; if it is somebody else's, remove "
         "the photo",
         quote(owner).text);
    return SPF_OK;
}

static spf_status refuse_as(const spf_naming *other, const spf_naming *owner)
{
    bool other_id = *other->id && strcmp(other->name, owner->name) == 0;
    return SPF_FAIL(
        SPF_ERR_EXISTS, "this face is already enrolled as %s; %s", quote(other).text,
        other_id ? "check the id, whose leading zeros a spreadsheet may drop; if it has changed, "
                   "set it with rename --new-id"
                 : "if that is the same person, rename them, and for twins add --allow-lookalikes");
}

static float level_of(limit kind, const spf_resemblance *item, const spf_snapshot *snapshot,
                      size_t photos)
{
    float least = spf_likeness_level(snapshot, self_decades);
    float cap = least + kind.share * (item->self.evidence - least);
    /* A poor photo has a low cap, and is then refused only for a copy of itself. */
    float floor = fminf(spf_likeness_level(snapshot, kind.decades), item->self.evidence - 0.01F);
    return fminf(spf_likeness_level(snapshot, kind.decades + log10((double)photos)),
                 fmaxf(cap, floor));
}

static spf_status judge(screening *job, const spf_snapshot *snapshot, size_t index)
{
    const spf_resemblance *item = &job->items[index];
    spf_newcomer *newcomer = item->newcomer;
    job->shown[index] = (spf_identity){0};
    SPF_TRY(check_self(item, snapshot));
    spf_identity other = {0};
    float evidence =
        newcomer->entry->allow_lookalike ? -INFINITY : find_lookalike(&other, job, snapshot, index);
    size_t photos = snapshot->photos + index + 1;
    if (evidence >= level_of(sure, item, snapshot, photos)) {
        job->shown[index] = other;
        return refuse_as(&other.naming, &newcomer->owner.naming);
    }
    SPF_TRY(check_own(item, snapshot));
    if (evidence >= level_of(likely, item, snapshot, photos))
        WARN(newcomer,
             "this face looks like %s; if they are one person, merge them, and if the photo "
             "has the wrong name, remove it",
             quote(&other.naming).text);
    job->shown[index] = newcomer->owner;
    return SPF_OK;
}

static spf_status screen_in(void *context, const spf_snapshot *snapshot)
{
    screening *job = context;
    if (!snapshot->method->calibration)
        return SPF_OK;
    bool reuse = job->items->newcomer->template && job->stamp == spf_method_stamp(snapshot->method);
    SPF_TRY(spf_resemblance_measure(job->items, job->count, snapshot, reuse));
    for (size_t i = 0; i < job->count; i++) {
        spf_status status = judge(job, snapshot, i);
        if (status != SPF_OK)
            spf_newcomer_refuse(job->items[i].newcomer, status);
    }
    return SPF_OK;
}

spf_status spf_newcomers_screen(spf_newcomer *newcomers, size_t count, spf_gallery *gallery,
                                uint64_t stamp)
{
    screening job = {spf_alloc(count, sizeof *job.items), spf_alloc(count, sizeof *job.shown),
                     .stamp = stamp};
    spf_status status = job.items && job.shown ? SPF_OK : SPF_FAIL_MEMORY();
    for (size_t i = 0; status == SPF_OK && i < count; i++)
        if (spf_newcomer_is_wanted(&newcomers[i]))
            job.items[job.count++] = (spf_resemblance){.newcomer = &newcomers[i]};
    if (job.count > 0)
        status = spf_snapshot_use(gallery, screen_in, &job);
    free(job.items);
    free(job.shown);
    return status;
}
