/* Running the cascade over a pyramid without looking at every window.
 *
 * The cascade's early stages accept a face from a pixel or two away and a level or two off. So they
 * are swept over a sparse grid, one window in eight, and the whole cascade then spreads from the
 * survivors: every window that gets deep enough sends its six neighbours (left, right, above,
 * below, smaller, larger) to be judged. Around a face that visits the windows a full scan would
 * accept. */
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/cascade/kernels.h"
#include "detect/cascade/proposal.h"

enum {
    LEVEL_STEP = 2, /* the sparse grid; it also takes every second column */
    ROW_STEP = 2,
    SWEEP_STAGES = 7,  /* about 1 window in 45 passes them */
    SPREAD_DEPTH = 10, /* and 1 in 150 these */
    NEAR_DEPTH = 16,   /* from here on a window is reported */
    BATCH = 256,
    /* No face has 400 windows, so a photo with more than this is refused before they are grouped.
     */
    MOST_WINDOWS = 400 * SPF_MAX_FACES
};

/* A window's weight in its face's box, by depth - NEAR_DEPTH. */
static const float weights[] = {0.2F, 0.3F, 0.45F, 0.65F, 1};

/* A window's top left pixel. */
typedef struct place {
    int level, x, y;
} place;

typedef struct scan {
    const spf_cascade_kernels *kernels;
    spf_pyramid pyramid;
    bool *queued; /* for each pixel of the pyramid */
    place *queue;
    size_t count, capacity;
    spf_proposals windows;
} scan;

static spf_window window_at(const scan *s, place at)
{
    spf_grey image = s->pyramid.levels[at.level].image;
    return (spf_window){spf_grey_row(image, at.y) + at.x, (size_t)image.stride};
}

/* Queues a window, unless it leaves its level or has been queued before. */
static spf_status visit(scan *s, place at)
{
    spf_grey image = s->pyramid.levels[at.level].image;
    if (at.x < 0 || at.y < 0 || at.x > image.width - SPF_WINDOW || at.y > image.height - SPF_WINDOW)
        return SPF_OK;
    bool *queued = s->queued + (window_at(s, at).pixels - s->pyramid.pixels);
    if (*queued)
        return SPF_OK;
    *queued = true;
    place *queue = spf_grow(s->queue, &s->capacity, s->count, sizeof *queue);
    if (!queue)
        return SPF_FAIL_MEMORY();
    s->queue = queue;
    s->queue[s->count++] = at;
    return SPF_OK;
}

static spf_status sweep_level(scan *s, int level, uint8_t *depth)
{
    spf_grey image = s->pyramid.levels[level].image;
    int spare_x = image.width - SPF_WINDOW, spare_y = image.height - SPF_WINDOW;
    place corner = {level, 0, spare_y % ROW_STEP / 2};
    int columns = spare_x / 2 + 1, rows = spare_y / ROW_STEP + 1;
    s->kernels->sweep(depth, window_at(s, corner), (size_t)columns, (size_t)rows, ROW_STEP,
                      SWEEP_STAGES);
    const uint8_t *end = depth + columns * rows;
    for (const uint8_t *p = depth; (p = memchr(p, SWEEP_STAGES, (size_t)(end - p))); p++) {
        int index = (int)(p - depth);
        SPF_TRY(
            visit(s, (place){level, index % columns * 2, corner.y + index / columns * ROW_STEP}));
    }
    return SPF_OK;
}

static spf_pose pose_of(const scan *s, place at)
{
    float scale = s->pyramid.levels[at.level].scale;
    int middle = SPF_WINDOW / 2 - s->pyramid.border;
    return (spf_pose){(float)(at.x + middle) * scale, (float)(at.y + middle) * scale,
                      SPF_WINDOW * scale, 0};
}

static spf_status visit_level(scan *s, int level, spf_pose pose)
{
    if (level < 0 || level >= s->pyramid.count)
        return SPF_OK;
    float scale = s->pyramid.levels[level].scale;
    int middle = SPF_WINDOW / 2 - s->pyramid.border;
    return visit(s, (place){level, (int)lrintf(pose.x / scale) - middle,
                            (int)lrintf(pose.y / scale) - middle});
}

static spf_status spread_from(scan *s, place at, int depth)
{
    spf_pose pose = pose_of(s, at);
    float support = depth == SPF_CASCADE_STAGES ? 1 : SPF_NEAR_SUPPORT;
    if (depth >= NEAR_DEPTH)
        SPF_TRY(spf_proposals_add(&s->windows,
                                  (spf_proposal){pose, support, weights[depth - NEAR_DEPTH]}));
    for (int step = -1; step <= 1; step += 2) {
        SPF_TRY(visit(s, (place){at.level, at.x + step, at.y}));
        SPF_TRY(visit(s, (place){at.level, at.x, at.y + step}));
        SPF_TRY(visit_level(s, at.level + step, pose));
    }
    return SPF_OK;
}

/* The late stages are the long ones, so the few windows that reach them are first packed together:
 * a vector runs on for as long as any of its lanes does. */
static spf_status judge_batch(scan *s, size_t first, size_t count)
{
    spf_window windows[BATCH];
    place deep[BATCH];
    uint8_t depth[BATCH];
    for (size_t i = 0; i < count; i++)
        windows[i] = window_at(s, s->queue[first + i]);
    s->kernels->judge(depth, windows, count, 0, SPREAD_DEPTH);

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        windows[kept] = windows[i];
        deep[kept] = s->queue[first + i];
        kept += depth[i] == SPREAD_DEPTH;
    }
    s->kernels->judge(depth, windows, kept, SPREAD_DEPTH, SPF_CASCADE_STAGES);
    for (size_t i = 0; i < kept; i++)
        SPF_TRY(spread_from(s, deep[i], depth[i]));
    return SPF_OK;
}

static spf_status scan_pyramid(scan *s)
{
    /* A sweep's depths, which are fewer than the first level's pixels, follow the marks. */
    spf_grey largest = s->pyramid.levels[0].image;
    s->queued = spf_zalloc(s->pyramid.size + (size_t)(largest.height * largest.stride) / 2, 1);
    if (!s->queued)
        return SPF_FAIL_MEMORY();
    for (int level = s->pyramid.count > 1; level < s->pyramid.count; level += LEVEL_STEP)
        SPF_TRY(sweep_level(s, level, (uint8_t *)s->queued + s->pyramid.size));
    for (size_t done = 0, count; done < s->count; done += count) {
        count = SPF_MIN(s->count - done, BATCH);
        SPF_TRY(judge_batch(s, done, count));
        if (s->windows.count > MOST_WINDOWS)
            return SPF_FAIL_TOO_MANY_FACES();
    }
    return SPF_OK;
}

spf_status spf_scan(spf_proposals *out, spf_image photo, spf_scope scope)
{
    scan s = {.kernels = spf_cascade_kernels_for(scope.isa)};
    SPF_TRY(spf_pyramid_build(&s.pyramid, photo, scope));
    spf_status status = s.pyramid.count > 0 ? scan_pyramid(&s) : SPF_OK;
    if (status == SPF_OK)
        status = spf_proposals_group(out, &s.windows);
    free(s.pyramid.pixels);
    free(s.queued);
    free(s.queue);
    free(s.windows.items);
    return status;
}
