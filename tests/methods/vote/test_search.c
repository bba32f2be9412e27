/* Both methods through their descriptors, on synthetic faces. */
#include "search/search.h"
#include "support/test.h"
#include "synth/synth.h"

enum { PEOPLE = 6, EACH = 2, PHOTOS = PEOPLE * EACH };

static const char *const specs[] = {"vote", "spectroface"};

typedef struct data_set {
    spf_method *method;
    spf_roster roster;
    uint32_t person[PHOTOS], first[PEOPLE + 1];
    uint8_t *codes;
    spf_hit hits[PEOPLE];
    uint32_t votes[SPF_MAX_VOTERS];
} data_set;

static spf_face *synthetic(uint32_t person, uint32_t photo)
{
    spf_face *face;
    assert_ok(spf_synth_face(&face, person + 1, photo));
    return face;
}

static void make_set(data_set *out, const char *spec, spf_isa isa)
{
    assert_ok(spf_method_create(&out->method, spec, isa));
    out->codes = spf_alloc(PHOTOS, out->method->code_size);
    assert_that(out->codes);
    for (uint32_t photo = 0; photo < PHOTOS; photo++) {
        spf_face *face = synthetic(photo / EACH, photo % EACH);
        assert_ok(spf_method_describe(out->codes + photo * out->method->code_size, NULL,
                                      out->method, face));
        out->person[photo] = photo / EACH;
        spf_face_free(face);
    }
    for (uint32_t person = 0; person <= PEOPLE; person++)
        out->first[person] = person * EACH;
    out->roster = (spf_roster){.people = PEOPLE,
                               .photos = PHOTOS,
                               .person = out->person,
                               .first = out->first,
                               .codes = out->codes};
}

static void clear_set(data_set *people)
{
    free(people->codes);
    spf_method_free(people->method);
}

static spf_query search(data_set *people, const void *probe, uint32_t skip_from, uint32_t skip_to)
{
    spf_query query = {.probe = probe,
                       .skip_from = skip_from,
                       .skip_to = skip_to,
                       .ranking = {people->hits, .capacity = PEOPLE},
                       .extra = people->votes};
    assert_ok(spf_method_search(&query, 1, people->method, &people->roster));
    return query;
}

static void skipped_photos_take_no_part(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPF_COUNT(specs); i++) {
        data_set people;
        make_set(&people, specs[i], SPF_ISA_BEST);
        const uint8_t *probe = people.codes + 7 * people.method->code_size;
        assert_int_equal(search(&people, probe, 0, 0).ranking.count, PEOPLE);
        assert_true(people.hits[0].person == 3 && people.hits[0].photo == 7);
        assert_int_equal(search(&people, probe, 7, 8).ranking.count, PEOPLE);
        assert_true(people.hits[0].person == 3 && people.hits[0].photo == 6);
        assert_int_equal(search(&people, probe, 6, 8).ranking.count, PEOPLE - 1);
        for (int k = 0; k < PEOPLE - 1; k++)
            assert_int_not_equal(people.hits[k].person, 3);
        clear_set(&people);
    }
}

/* The probe takes each of its features from a chosen person. */
static void candidates_are_ranked_by_votes_and_explained(void **state)
{
    (void)state;
    enum { FEATURE = 960, VOTERS = 5 };
    const uint32_t choices[VOTERS] = {4, 1, 1, 4, 2};
    data_set people;
    make_set(&people, "vote:features=2+3+7+8+12", SPF_ISA_BEST);
    uint8_t probe[VOTERS * FEATURE];
    for (size_t i = 0; i < VOTERS; i++)
        memcpy(probe + i * FEATURE, people.codes + sizeof probe * choices[i] * EACH + i * FEATURE,
               FEATURE);
    spf_query query = search(&people, probe, 0, 0);
    assert_memory_equal(people.votes, choices, sizeof choices);
    const spf_hit *hits = people.hits;
    assert_true(hits[0].person == 4 && hits[1].person == 1 && hits[2].person == 2);
    const float votes[PEOPLE] = {2.5F, 2, 1, 0, 0, 0};
    for (int k = 0; k < PEOPLE; k++)
        assert_true(hits[k].score > votes[k] && hits[k].score <= votes[k] + 0.25F);
    assert_true(hits[3].score > hits[4].score && hits[4].score > hits[5].score);

    static spf_explanation why;
    spf_face *face = synthetic(0, 0);
    query.ranking.count = 2;
    assert_ok(people.method->class->explain(&why, people.method, &people.roster, &query, face));
    assert_int_equal(why.count, VOTERS);
    for (int i = 0; i < VOTERS; i++)
        assert_int_equal(why.regions[i].candidate, ((int[]){0, 1, 1, 0, -1})[i]);
    assert_string_equal(why.regions[3].label, "left half");
    assert_true(why.regions[3].x == 0 && 2 * why.regions[3].width == SPF_SYNTH_WIDTH);
    spf_face_free(face);
    clear_set(&people);
}

static bool same_codes(const data_set *a, const data_set *b)
{
    return a->method->code_size == b->method->code_size &&
           memcmp(a->codes, b->codes, PHOTOS * a->method->code_size) == 0;
}

static void every_option_matters_and_no_target_does(void **state)
{
    (void)state;
    static const char *const changed[] = {"vote:size=32",
                                          "vote:size=64",
                                          "vote:size=256",
                                          "vote:window=25",
                                          "vote:normalise=off",
                                          "vote:order=2",
                                          "vote:offset=1",
                                          "vote:padding=off",
                                          "vote:segment=off",
                                          "vote:fill=255",
                                          "vote:lbp-size=128,lbp-window=8",
                                          "vote:lbp-window=32x27",
                                          "vote:lbp-counts=plain"};
    data_set usual, other;
    make_set(&usual, "vote", SPF_ISA_BEST);
    for (spf_isa isa = SPF_ISA_SCALAR; isa < SPF_ISA_COUNT; isa++) {
        make_set(&other, "vote", isa);
        assert_true(same_codes(&usual, &other));
        clear_set(&other);
    }
    for (size_t i = 0; i < SPF_COUNT(changed); i++) {
        make_set(&other, changed[i], SPF_ISA_BEST);
        assert_false(same_codes(&usual, &other));
        search(&other, other.codes + 5 * other.method->code_size, 0, 0);
        assert_int_equal(other.hits[0].photo, 5);
        clear_set(&other);
    }
    clear_set(&usual);
}

static spf_status list_picture(void *user, const char *series, int number, const spf_image *picture)
{
    char *list = user;
    assert_int_equal(picture->width, 64);
    snprintf(list + strlen(list), 5, "%c%d ", series[0], number);
    return SPF_OK;
}

static void the_regions_are_illustrated(void **state)
{
    (void)state;
    char list[128] = "";
    spf_face *face = synthetic(0, 0);
    assert_ok(spf_method_illustrate("vote:size=64", &(spf_sample){"Ann", .face = face}, 1, face,
                                    list_picture, list));
    assert_string_equal(list, "n0 n1 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 ");
    spf_face_free(face);
}

typedef struct attempt {
    data_set people;
    spf_face *face;
} attempt;

static spf_status describe_and_search(void *context)
{
    attempt *work = context;
    data_set *people = &work->people;
    spf_query query = {.probe = people->codes, .ranking = {people->hits, .capacity = PEOPLE}};
    spf_status status = spf_method_describe(people->codes, NULL, people->method, work->face);
    return status != SPF_OK ? status
                            : spf_method_search(&query, 1, people->method, &people->roster);
}

/* A face of one pixel, which is also its mask, is as flat and as small as a face can be. */
static void failed_allocations_and_flat_faces_are_survived(void **state)
{
    (void)state;
    const spf_image white = {(const uint8_t[]){255}, 1, 1, 1, SPF_PIXEL_GREY};
    for (size_t i = 0; i < 2 * SPF_COUNT(specs); i++) {
        attempt work;
        make_set(&work.people, specs[i / 2], SPF_ISA_BEST);
        assert_ok(spf_face_cut(&work.face, &white, i % 2 ? &white : NULL, NULL, NULL));
        test_each_allocation(describe_and_search, &work);
        assert_true(work.people.hits[0].photo == 0 && isfinite(work.people.hits[0].score));
        spf_face_free(work.face);
        clear_set(&work.people);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipped_photos_take_no_part),
        cmocka_unit_test(candidates_are_ranked_by_votes_and_explained),
        cmocka_unit_test(every_option_matters_and_no_target_does),
        cmocka_unit_test(the_regions_are_illustrated),
        cmocka_unit_test(failed_allocations_and_flat_faces_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
