/* Searches of a roster of synthetic people, and of things that are no face. */
#include "methods/elastic/template.h"
#include "search/index.h"
#include "support/people.h"

/* Person 0 has photos 0 to 6, and everybody else photo 0. */
enum { PEOPLE = 64, MANY = 7, PHOTOS = PEOPLE + MANY - 1, SHORTLIST = 5 };

static spf_index enrolled;
static uint32_t person_of[PHOTOS];

static spf_status read_face(spf_face **out, void *context, size_t photo)
{
    (void)context;
    *out = spf_face_retain(test_face(person_of[photo], photo < MANY ? photo : 0));
    return SPF_OK;
}

static int enrol(void **state)
{
    (void)state;
    for (uint32_t photo = MANY; photo < PHOTOS; photo++)
        person_of[photo] = photo - MANY + 1;
    spf_face_source faces = {PEOPLE, PHOTOS, person_of, read_face, NULL};
    return spf_method_create(&enrolled.method, "elastic:shortlist=5", SPF_ISA_BEST) != SPF_OK ||
           spf_index_derive(&enrolled, &faces, NULL) != SPF_OK;
}

static int release(void **state)
{
    (void)state;
    spf_index_clear(&enrolled);
    return 0;
}

typedef struct search {
    _Alignas(SPF_ALIGN) spf_elastic_probe probe;
    spf_hit hits[PEOPLE];
    spf_query query;
} search;

static search one, other;

static void ask(search *about, size_t person, size_t photo)
{
    assert_ok(spf_method_prepare(&about->probe, enrolled.method, test_face(person, photo)));
    about->query =
        (spf_query){.probe = &about->probe, .ranking = {about->hits, .capacity = PEOPLE}};
}

static void answer(search *about, const spf_roster *roster)
{
    assert_ok(spf_method_search(&about->query, 1, enrolled.method, roster));
}

static void the_shortlist_keeps_the_best_and_changes_no_score(void **state)
{
    (void)state;
    for (size_t person = 1; person < PEOPLE; person += 3) {
        ask(&one, person, 1);
        ask(&other, person, 1);
        other.query.exhaustive = true;
        answer(&one, &enrolled.roster);
        answer(&other, &enrolled.roster);
        assert_int_equal(one.query.ranking.count, SHORTLIST);
        assert_int_equal(other.query.ranking.count, PEOPLE);
        assert_int_equal(one.hits[0].person, person);
        assert_memory_equal(one.hits, other.hits, sizeof one.hits[0]);
    }
}

static void a_score_does_not_depend_on_who_else_is_enrolled(void **state)
{
    (void)state;
    spf_roster two = spf_index_first_people(&enrolled, 2);
    ask(&one, 1, 2);
    ask(&other, 1, 2);
    answer(&one, &enrolled.roster);
    answer(&other, &two);
    assert_int_equal(other.query.ranking.count, 2);
    assert_memory_equal(one.hits, other.hits, sizeof one.hits[0]);
}

static void each_of_many_photos_counts_and_they_take_one_place(void **state)
{
    (void)state;
    for (size_t photo = 0; photo < MANY; photo++) {
        ask(&one, 0, photo);
        answer(&one, &enrolled.roster);
        assert_int_equal(one.hits[0].photo, photo);
        assert_int_equal(one.query.ranking.count, SHORTLIST);
        for (size_t place = 1; place < SHORTLIST; place++)
            assert_int_not_equal(one.hits[place].person, 0);
    }
}

static void skipped_photos_are_as_if_not_enrolled(void **state)
{
    (void)state;
    for (int exhaustive = 0; exhaustive < 2; exhaustive++) {
        ask(&one, 0, 3);
        ask(&other, 0, 3);
        one.query.skip_from = 3;
        one.query.skip_to = 4;
        other.query.skip_to = MANY;
        one.query.exhaustive = other.query.exhaustive = exhaustive;
        answer(&one, &enrolled.roster);
        answer(&other, &enrolled.roster);
        assert_that(one.hits[0].person == 0 && one.hits[0].photo != 3);
        assert_that(one.query.stranger_rate < 0.001 && other.query.stranger_rate > 0.01);
        for (size_t place = 0; place < other.query.ranking.count; place++)
            assert_int_not_equal(other.hits[place].person, 0);
    }
}

static void the_parts_of_a_member_speak_for_them(void **state)
{
    (void)state;
    static spf_explanation explained;
    ask(&one, 9, 1);
    answer(&one, &enrolled.roster);
    const spf_face *face = test_face(9, 1);
    assert_ok(enrolled.method->class->explain(&explained, enrolled.method, &enrolled.roster,
                                              &one.query, face));
    assert_int_equal(explained.count, SPF_PARTS);
    size_t for_them = 0;
    for (const spf_region *part = explained.regions; part < explained.regions + SPF_PARTS; part++) {
        for_them += part->candidate == 0;
        assert_that(part->strength >= 0 && part->strength <= 1);
        assert_that(part->x > 0 && part->x + part->width < (float)face->crop.width);
        assert_that(part->y > 0 && part->y + part->height < (float)face->crop.height);
    }
    assert_in_range(for_them, SPF_PARTS * 3 / 4, SPF_PARTS);
}

enum { PATTERNS = 8, SCALES = 12 };

static double pattern_at(int kind, int scale, int x, int y, spf_random *random)
{
    double radius = hypot((x - 46) * 1.2, y - 56);
    const double levels[PATTERNS] = {
        23 * scale,
        x * scale / 4.0 + y,
        128 + (1 + 6 * scale) * spf_random_normal(random),
        255 * (((x / (2 * scale + 1)) ^ (y / (2 * scale + 1))) & 1),
        128 + 100 * sin((x * (scale % 3) + y * (scale % 4)) / (1.0 + scale)),
        128 + 100 * sin(radius / (1 + scale)),
        radius < 15 + 4 * scale ? 200 : 0,
        128 + 120 * sin(x * x / (90.0 * (1 + scale)) + 3 * sin(y / (4.0 + scale))),
    };
    return levels[kind];
}

static void what_is_no_face_gets_no_name(void **state)
{
    (void)state;
    spf_random random = {1};
    spf_face *thing;
    assert_ok(spf_face_create(&thing, 92, 112, false));
    thing->cropped = true;
    for (int i = 0; i < PATTERNS * SCALES; i++) {
        for (int at = 0; at < 92 * 112; at++) {
            double level = pattern_at(i / SCALES, i % SCALES, at % 92, at / 92, &random);
            thing->crop.pixels[at] = (uint8_t)SPF_CLAMP(level, 0, 255);
        }
        assert_ok(spf_method_prepare(&one.probe, enrolled.method, thing));
        one.query = (spf_query){.probe = &one.probe, .ranking = {one.hits, .capacity = 1}};
        answer(&one, &enrolled.roster);
        assert_that(one.query.stranger_rate > 0.1 && isfinite(one.hits[0].score));
        assert_that(one.query.best.reason == SPF_REASON_NO_FACE ||
                    one.query.best.reason == SPF_REASON_OBSCURED);
    }
    spf_face_free(thing);
}

static spf_status prepare_and_search(void *context)
{
    (void)context;
    one.query = (spf_query){.probe = &one.probe, .ranking = {one.hits, .capacity = 1}};
    spf_status status = spf_method_prepare(&one.probe, enrolled.method, test_face(2, 0));
    return status ? status : spf_method_search(&one.query, 1, enrolled.method, &enrolled.roster);
}

static void a_failed_allocation_is_reported(void **state)
{
    (void)state;
    test_each_allocation(prepare_and_search, NULL);
    assert_int_equal(one.hits[0].person, 2);
}

static void a_shortlist_needs_room_for_a_rival(void **state)
{
    (void)state;
    assert_fails(spf_method_check(NULL, "elastic:shortlist=1"), SPF_ERR_ARGUMENT, "at least 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shortlist_keeps_the_best_and_changes_no_score),
        cmocka_unit_test(a_score_does_not_depend_on_who_else_is_enrolled),
        cmocka_unit_test(each_of_many_photos_counts_and_they_take_one_place),
        cmocka_unit_test(skipped_photos_are_as_if_not_enrolled),
        cmocka_unit_test(the_parts_of_a_member_speak_for_them),
        cmocka_unit_test(what_is_no_face_gets_no_name),
        cmocka_unit_test(a_failed_allocation_is_reported),
        cmocka_unit_test(a_shortlist_needs_room_for_a_rival),
    };
    return cmocka_run_group_tests(tests, enrol, release);
}
