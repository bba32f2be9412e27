/* The tracker: its memory over a long run, and whom it names on real people's visits.
 * tools/stranger_rates --visits does the latter under conditions that everybody shares. */
#include "core/random.h"
#include "sections.h"
#include "synth/synth.h"
#include "visitors.h"

enum { WIDTH = 640, HEIGHT = 480, RATE = 25, LOOP = 200, LONG_RUN = 100000 };

/* A member and a stranger come in turn, each for half a second in every four, and turn their heads.
 */
static void film_loop(spf_grey *loop)
{
    for (int i = 0; i < LOOP; i++) {
        BENCH_OK(spf_grey_create(&loop[i], WIDTH, HEIGHT));
        spf_synth_wall(loop[i], 1);
        int step = i % (LOOP / 2);
        spf_shot shot = spf_synth_shot(0, 0);
        shot.yaw = (float)(2 * step);
        if (step < RATE / 2)
            spf_synth_draw(loop[i], (spf_box){200 + 5 * step, 150, 120, 120}, i < LOOP / 2, shot);
    }
}

static void measure_long_run(void)
{
    spf_grey loop[LOOP];
    film_loop(loop);
    spf_gallery *gallery = bench_open(NULL, "elastic", SPF_ISA_BEST);
    if (!bench_enroll_frame(gallery, "member", spf_grey_view(loop[0]), "elastic"))
        bench_fail("the synthetic member", spf_last_error());
    bench_door door;
    bench_door_open(&door, gallery, NULL);
    bench_table("One tracker on 640 x 480", "Frames so far | Visits | Most memory added so far");
    bench_memory_mark();
    for (size_t frame = 0, frames = LONG_RUN / 100; frames <= LONG_RUN; frames *= 10) {
        for (; frame < frames; frame++)
            bench_door_show(&door, spf_grey_view(loop[frame % LOOP]), 1.0 / RATE);
        bench_row("%zu | %zu | %s", frames, door.arrivals, bench_show_bytes(bench_memory_growth()));
    }
    for (int i = 0; i < LOOP; i++)
        free(loop[i].pixels);
    spf_tracker_free(door.tracker);
    spf_gallery_close(gallery);
}

enum { MOST_PEOPLE = 128, MOST_PHOTOS = 32, DRAWS = 4, LONG_VISIT = 150 };

typedef struct data_set {
    size_t people;
    bench_reel enrolled[MOST_PEOPLE], others[MOST_PEOPLE];
} data_set;

typedef struct tally {
    size_t strangers, named, members, matched, misnamed, arrivals;
} tally;

static void load_set(data_set *set, const char *name)
{
    spf_inputs inputs = {0};
    BENCH_OK(spf_inputs_add(&inputs, bench_text("data/protocols/%s-enroll.csv", name)));
    BENCH_OK(spf_inputs_add(&inputs, bench_text("data/protocols/%s-probe.csv", name)));
    for (const spf_input *input = inputs.items; input < inputs.items + inputs.count; input++) {
        size_t k = 0;
        while (k < set->people && strcmp(set->others[k].name, input->name) != 0)
            k++;
        if (k == set->people) {
            set->others[set->people++].name = bench_text("%s", input->name);
            bench_reel_add_photo(&set->enrolled[k], input->path);
        } else if (set->others[k].count < MOST_PHOTOS) {
            bench_reel_add_photo(&set->others[k], input->path);
        }
    }
    spf_inputs_clear(&inputs);
    if (set->people == 0)
        bench_fail(name, "its protocol lists nobody");
}

/* Everybody visits with `length` of their photos, or with 0 with each once. Others sometimes pass
 * behind, so only the largest face is followed. */
static void run_draw(tally *sum, const data_set *set, const char *method, size_t members,
                     size_t length, spf_random *random)
{
    spf_gallery *gallery = bench_open(NULL, method, SPF_ISA_BEST);
    bool enrolled[MOST_PEOPLE] = {false};
    for (size_t done = 0; done < members;) {
        size_t k = spf_random_below(random, set->people);
        if (!enrolled[k])
            done += enrolled[k] = bench_enroll_frame(gallery, set->others[k].name,
                                                     set->enrolled[k].frames[0].image, method);
    }
    spf_tracker_options options = spf_tracker_defaults();
    options.skip_liveness = true;
    options.find.choice = SPF_FACE_LARGEST;
    bench_door door;
    bench_door_open(&door, gallery, &options);
    for (size_t k = 0; k < set->people; k++) {
        const bench_reel *reel = &set->others[k];
        if (reel->count == 0)
            continue;
        bench_door_visit(&door, reel, spf_random_below(random, reel->count),
                         length ? length : reel->count);
        ++*(enrolled[k] ? &sum->members : &sum->strangers);
        *(enrolled[k] ? &sum->misnamed : &sum->named) += door.misnamed > 0;
        sum->matched += door.named > 0;
        sum->arrivals += door.arrivals;
    }
    spf_tracker_free(door.tracker);
    spf_gallery_close(gallery);
}

static void measure_visits(const data_set *set, const char *label, const char *method,
                           size_t length)
{
    spf_random random = {1};
    tally sum = {0};
    for (int draw = 0; draw < (length ? DRAWS : 3 * DRAWS); draw++)
        run_draw(&sum, set, method, draw % 2 ? set->people / 2 : 1, length, &random);
    bench_row("%s | %s | %zu of %zu | %zu of %zu | %zu | %.2f", label, method, sum.named,
              sum.strangers, sum.matched, sum.members, sum.misnamed,
              (double)sum.arrivals / (double)(sum.members + sum.strangers));
}

static void clear_set(data_set *set)
{
    for (size_t k = 0; k < set->people; k++) {
        bench_reel_clear(&set->enrolled[k]);
        bench_reel_clear(&set->others[k]);
    }
}

static void measure_set(const char *name, bool long_visits)
{
    data_set set = {0};
    load_set(&set, name);
    for (const char *const *method = bench_recognisers(); *method; method++) {
        measure_visits(&set, name, *method, 0);
        if (long_visits)
            measure_visits(&set, bench_text("%s, for a minute", name), *method, LONG_VISIT);
    }
    clear_set(&set);
}

void bench_visits(void)
{
    measure_long_run();
    if (!bench_has_data())
        return;
    bench_table("Visits made of a person's photos, cut from one to the next",
                "Set | Method | Strangers named | Members matched | Members misnamed | Visits "
                "logged for each");
    measure_set("webcam", true);
    measure_set("caltech", false);
    measure_set("orl", false);
}
