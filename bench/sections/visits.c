/* The tracker: its memory over a long run, and whom it names on real people's visits. */
#include "core/random.h"
#include "sections.h"
#include "synth/synth.h"

enum { WIDTH = 640, HEIGHT = 480, RATE = 25, LOOP = 200, LONG_RUN = 100000 };

typedef struct watcher {
    spf_tracker *tracker;
    int64_t frame;
    const char *truth;              /* who is in view */
    size_t visits, named, misnamed; /* arrivals: all, as that person, and as another */
    spf_grey loop[LOOP];
} watcher;

static void count_arrival(void *user, const spf_event *event)
{
    watcher *w = user;
    if (event->kind != SPF_ARRIVE)
        return;
    w->visits++;
    if (event->verdict == SPF_MATCH)
        ++*(w->truth && strcmp(event->person.name, w->truth) == 0 ? &w->named : &w->misnamed);
}

static void show(watcher *w, spf_image frame, int frames)
{
    BENCH_OK(
        spf_tracker_feed(w->tracker, &frame, (spf_moment){.seconds = (double)w->frame / RATE}));
    w->frame += frames;
}

static void enroll(spf_gallery *gallery, const char *name, spf_image photo)
{
    spf_faces faces;
    BENCH_OK(spf_faces_find(&faces, &photo, NULL, NULL));
    BENCH_OK(spf_gallery_enroll(gallery, name, faces.count ? faces.items[0] : NULL));
    spf_faces_clear(&faces);
}

/* A member and a stranger come in turn, each for half a second in every four, and turn their heads.
 */
static void film_loop(watcher *w)
{
    for (int i = 0; i < LOOP; i++) {
        BENCH_OK(spf_grey_create(&w->loop[i], WIDTH, HEIGHT));
        spf_synth_wall(w->loop[i], 1);
        int step = i % (LOOP / 2);
        spf_shot shot = spf_synth_shot(0, 0);
        shot.yaw = (float)(2 * step);
        if (step < RATE / 2)
            spf_synth_draw(w->loop[i], (spf_box){200 + 5 * step, 150, 120, 120}, i < LOOP / 2,
                           shot);
    }
}

static void measure_long_run(void)
{
    static watcher w;
    film_loop(&w);
    spf_gallery *gallery = bench_open(NULL, NULL, SPF_ISA_BEST);
    enroll(gallery, "member", spf_grey_view(w.loop[0]));
    BENCH_OK(spf_tracker_create(&w.tracker, gallery, NULL, count_arrival, &w));
    bench_table("One tracker on 640 x 480", "Frames so far | Visits | Most memory added so far");
    bench_memory_mark();
    for (size_t frames = LONG_RUN / 100; frames <= LONG_RUN; frames *= 10) {
        while ((size_t)w.frame < frames)
            show(&w, spf_grey_view(w.loop[w.frame % LOOP]), 1);
        bench_row("%zu | %zu | %s", frames, w.visits, bench_show_bytes(bench_memory_growth()));
    }
    for (int i = 0; i < LOOP; i++)
        free(w.loop[i].pixels);
    spf_tracker_free(w.tracker);
    spf_gallery_close(gallery);
}

enum { MOST_PEOPLE = 40, MOST_PHOTOS = 32, PHOTO_FRAMES = 10 };

typedef struct person {
    const char *name;
    size_t count;
    spf_photo photos[MOST_PHOTOS]; /* the first is enrolled */
} person;

typedef struct tally {
    size_t strangers, named, member_visits, matched, misnamed, people, lines;
} tally;

static size_t load_people(person *people, const spf_inputs *inputs)
{
    size_t count = 0;
    for (const spf_input *input = inputs->items; input < inputs->items + inputs->count; input++) {
        person *p = people;
        while (p < people + count && strcmp(p->name, input->name) != 0)
            p++;
        if (p == people + count)
            people[count++] = (person){.name = input->name};
        if (p->count < MOST_PHOTOS)
            BENCH_OK(spf_photo_load(&p->photos[p->count++], input->path, NULL));
    }
    return count;
}

/* Shows all of a person's other photos, from a random one on, each for two frames and 0.4 seconds.
 */
static void visit(watcher *w, const person *p, spf_random *random)
{
    w->truth = p->name;
    w->visits = w->named = w->misnamed = 0;
    size_t others = p->count - 1, first = spf_random_below(random, others);
    for (size_t i = 0; i < 2 * others; i++)
        show(w, p->photos[1 + (first + i / 2) % others].image, PHOTO_FRAMES / 2);
    BENCH_OK(spf_tracker_finish(w->tracker));
}

static void run_draw(tally *sum, const person *people, size_t count, size_t members,
                     spf_random *random)
{
    spf_gallery *gallery = bench_open(NULL, NULL, SPF_ISA_BEST);
    bool enrolled[MOST_PEOPLE] = {false};
    for (size_t done = 0; done < members;) {
        size_t k = spf_random_below(random, count);
        done += !enrolled[k];
        enrolled[k] = true;
        enroll(gallery, people[k].name, people[k].photos[0].image);
    }
    watcher w = {0};
    BENCH_OK(spf_tracker_create(&w.tracker, gallery, NULL, count_arrival, &w));
    for (size_t k = 0; k < count; k++) {
        if (people[k].count < 2)
            continue;
        visit(&w, &people[k], random);
        ++*(enrolled[k] ? &sum->member_visits : &sum->strangers);
        *(enrolled[k] ? &sum->misnamed : &sum->named) += w.misnamed > 0;
        sum->matched += w.named > 0;
        sum->people++;
        sum->lines += w.visits;
    }
    spf_tracker_free(w.tracker);
    spf_gallery_close(gallery);
}

static void measure_set(const char *name)
{
    enum { DRAWS = 20 };
    static person people[MOST_PEOPLE];
    spf_inputs inputs = {0};
    BENCH_OK(spf_inputs_add(&inputs, bench_text("data/protocols/%s-enroll.csv", name)));
    BENCH_OK(spf_inputs_add(&inputs, bench_text("data/protocols/%s-probe.csv", name)));
    size_t count = load_people(people, &inputs), sizes[] = {1, count / 2};
    if (count < 2)
        bench_fail(name, "too few people");
    for (size_t i = 0; i < SPF_COUNT(sizes); i++) {
        spf_random random = {1};
        tally sum = {0};
        for (int draw = 0; draw < DRAWS; draw++)
            run_draw(&sum, people, count, sizes[i], &random);
        bench_row("%s | %zu | %zu of %zu | %zu of %zu | %zu | %.2f", name, sizes[i], sum.named,
                  sum.strangers, sum.matched, sum.member_visits, sum.misnamed,
                  (double)sum.lines / (double)sum.people);
    }
    for (person *p = people; p < people + count; p++)
        for (size_t i = 0; i < p->count; i++)
            spf_photo_clear(&p->photos[i]);
    spf_inputs_clear(&inputs);
}

void bench_visits(void)
{
    measure_long_run();
    if (!bench_has_data())
        return;
    bench_table("Visits made of all of a person's photos, cut from one to the next",
                "Set | Enrolled | Strangers named | Members matched | Members misnamed | Visits "
                "logged for each");
    measure_set("orl");
    measure_set("yale");
    measure_set("caltech");
}
