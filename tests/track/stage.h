/* A tracker on a gallery of people 1 to 3, and what it has reported. */
#ifndef SPF_TESTS_STAGE_H
#define SPF_TESTS_STAGE_H

#include <glib.h>

#include "support/film.h"
#include "support/people.h"

enum { MEMBERS = 3, STRANGER = 4 };

/* The log reads "+1@0 -1@24 +?@25": who arrived or left, and in which frame. A ~ marks `nearest`,
 * and ! is a spoof.
 */
static struct {
    spf_gallery *gallery;
    spf_tracker *tracker;
    int64_t frame;
    GString *log;
    spf_event last;
    GHashTable *present; /* the name in each open visit */
} stage;

static gboolean has_name(void *visit, void *name, void *sought)
{
    (void)visit;
    return g_str_equal(name, sought);
}

/* Also asserts what must hold of any events. */
static void note_event(void *user, const spf_event *event)
{
    (void)user;
    const char *name = event->person.name;
    assert_that((event->verdict == SPF_UNKNOWN) == !name[0]);
    assert_that(event->moment.frame < stage.frame + 1 && event->duration >= 0);
    if (event->kind == SPF_ARRIVE) {
        assert_that(!name[0] || !g_hash_table_find(stage.present, has_name, (void *)name));
        assert_that(
            g_hash_table_insert(stage.present, g_memdup2(&event->visit, 8), g_strdup(name)));
    } else {
        assert_that(g_strcmp0(g_hash_table_lookup(stage.present, &event->visit), name) == 0);
        g_hash_table_remove(stage.present, &event->visit);
    }
    assert_that(!name[0] || event->live != SPF_LIVE_NO);
    stage.last = *event;
    const char *nobody = event->live == SPF_LIVE_NO ? "!" : "?", *dash = strchr(name, '-');
    g_string_append_printf(stage.log, "%s%c%s%s@%d", stage.log->len ? " " : "",
                           event->kind == SPF_ARRIVE ? '+' : '-',
                           event->verdict == SPF_NEAREST ? "~" : "",
                           dash      ? dash + 2
                           : name[0] ? name
                                     : nobody,
                           (int)event->moment.frame);
}

static void stage_open(const char *method, const spf_tracker_options *options)
{
    stage.gallery = test_open(NULL, SPF_OPEN_CREATE, method);
    film_enroll(stage.gallery, 1, MEMBERS);
    stage.frame = 0;
    stage.log = g_string_new(NULL);
    stage.present = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    assert_ok(spf_tracker_create(&stage.tracker, stage.gallery, options, note_event, NULL));
}

static void show(spf_image frame, int copies)
{
    for (int i = 0; i < copies; i++, stage.frame++)
        assert_ok(spf_tracker_feed(stage.tracker, &frame,
                                   (spf_moment){(double)stage.frame / FILM_RATE, stage.frame, 0}));
}

/* Between two frames of one size and format, with no gap between rows. */
static inline void fade(spf_image from, spf_image to, int frames)
{
    size_t size = (size_t)from.stride * (size_t)from.height;
    g_autofree uint8_t *pixels = g_malloc(size);
    spf_image mixed = from;
    mixed.pixels = pixels;
    for (int step = 0; step < frames; step++) {
        for (size_t i = 0; i < size; i++)
            pixels[i] = (uint8_t)(from.pixels[i] + (to.pixels[i] - from.pixels[i]) * step / frames);
        show(mixed, 1);
    }
}

/* Gives the whole log, on loan until the next call. */
static const char *stage_close(void)
{
    static char *log;
    assert_ok(spf_tracker_finish(stage.tracker));
    assert_int_equal(g_hash_table_size(stage.present), 0);
    spf_tracker_free(stage.tracker);
    spf_gallery_close(stage.gallery);
    g_hash_table_unref(stage.present);
    g_free(log);
    return log = g_string_free(stage.log, false);
}

/* Closes the stage. In the pattern, * stands for anything and ? for one character. */
static inline void assert_log_is_like(const char *pattern)
{
    const char *log = stage_close();
    if (!g_pattern_match_simple(pattern, log))
        fail_msg("%s is not like %s", log, pattern);
}

#define assert_so_far(events) assert_string_equal(stage.log->str, events)
#define assert_in_the_end(events) assert_string_equal(stage_close(), events)

#endif
