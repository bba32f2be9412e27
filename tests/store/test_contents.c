/* What a gallery keeps, on both back ends. */
#include <spectroface/attendance.h>
#include <spectroface/keys.h>

#include "store/both.h"

static spf_enrolment enrol(spf_gallery *gallery, const char *name, const char *id, spf_face *face)
{
    spf_enrolment entry = {name, face, .id = id};
    assert_ok(spf_gallery_enroll_batch(gallery, &entry, 1, false));
    return entry;
}

static spf_person person_of(spf_gallery *gallery, int64_t number)
{
    spf_person person;
    assert_ok(spf_gallery_person(&person, gallery, number));
    return person;
}

static void visit(spf_gallery *gallery, int64_t person, int64_t time)
{
    assert_ok(spf_gallery_record_visit(gallery, &(spf_visit){person, time, time + 5, .door = "A"}));
}

static void namesakes_are_two_people(void **state)
{
    spf_gallery *gallery = test_open(*state, SPF_OPEN_CREATE, NULL);
    spf_enrolment first = enrol(gallery, "John Smith", "101", test_face(0, 0));
    spf_enrolment second = enrol(gallery, "John Smith", " 102 ", test_face(1, 0));
    assert_that(first.new_person && second.new_person && first.person != second.person);
    assert_int_equal(enrol(gallery, "John Smith", "102", test_face(1, 1)).person, second.person);
    assert_int_equal(enrol(gallery, "John Smith", NULL, test_face(0, 1)).status, SPF_ERR_AMBIGUOUS);

    spf_candidate found = test_nearest(gallery, test_face(1, 2));
    assert_that(found.person == second.person && strcmp(found.id, "102") == 0);
    spf_answer answer;
    assert_fails(spf_gallery_verify(&answer, gallery, "John Smith", test_face(0, 0), NULL),
                 SPF_ERR_AMBIGUOUS, "person 1 with id 101, person 2 with id 102");
    assert_ok(spf_gallery_verify_person(&answer, gallery, first.person, test_face(1, 0), NULL));
    assert_that(answer.verdict == SPF_UNKNOWN && answer.candidates->person == first.person);
    spf_answers_clear(&answer, 1);
    assert_fails(spf_gallery_remove(gallery, "John Smith"), SPF_ERR_AMBIGUOUS, "2 people");
    assert_ok(spf_gallery_remove_person(gallery, first.person));
    assert_int_equal(enrol(gallery, "John Smith", NULL, test_face(1, 2)).person, second.person);
    assert_that(enrol(gallery, "Ann", "101", test_face(2, 0)).person > second.person);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

/* Names and ids are looked up 16 at a time, so these repeat both within that span and beyond it. */
static void a_batch_finds_the_people_that_it_has_added(void **state)
{
    enum { PEOPLE = 20, COUNT = 3 * PEOPLE };
    spf_enrolment entries[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        bool late = i >= 2 * (size_t)PEOPLE;
        size_t person = late ? i - 2 * (size_t)PEOPLE : i / 2;
        bool by_id = person % 2 == 0 && (late || i % 2 == 1);
        entries[i] = (spf_enrolment){by_id ? "Other" : test_name(person), test_face(person, 0),
                                     .id = person % 2 ? NULL : test_name(person)};
    }
    spf_gallery *gallery = test_open(*state, SPF_OPEN_CREATE, "spectroface");
    for (int round = 0; round < 2; round++) {
        assert_ok(spf_gallery_enroll_batch(gallery, entries, COUNT, false));
        spf_gallery_info info = test_describe(gallery);
        assert_that(info.people == PEOPLE && info.photos == PEOPLE);
        assert_int_equal(entries[COUNT - 1].person, PEOPLE);
    }
    spf_gallery_close(gallery);
}

static void an_unknown_name_suggests_a_near_one(void **state)
{
    spf_gallery *gallery = test_open(*state, SPF_OPEN_CREATE, NULL);
    int64_t number;
    spf_person person;
    assert_ok(spf_gallery_add_person(&number, gallery, "Annabel Leeds", NULL));
    assert_ok(spf_gallery_add_person(&number, gallery, "Ann Lee", NULL));
    assert_ok(spf_gallery_add_person(&number, gallery, "Bob Ray", NULL));
    const char *cases[][2] = {
        {"ann_lee", "\"Ann Lee\"?"}, {"Anne Lea", "\"Ann Lee\"?"}, {"ray", "\"Bob Ray\"?"}};
    for (size_t i = 0; i < SPF_COUNT(cases); i++)
        assert_fails(spf_gallery_find(&person, gallery, cases[i][0], NULL), SPF_ERR_NOT_FOUND,
                     cases[i][1]);
    assert_int_equal(spf_gallery_find(&person, gallery, "Zacharias", NULL), SPF_ERR_NOT_FOUND);
    assert_null(strstr(spf_last_error(), "did you mean"));
    spf_gallery_close(gallery);
}

static void a_number_outlasts_changes_of_name_id_and_consent(void **state)
{
    spf_gallery *gallery = test_open(*state, SPF_OPEN_CREATE, NULL);
    int64_t ann = enrol(gallery, "Ann", NULL, test_face(0, 0)).person, bob;
    assert_int_equal(enrol(gallery, "Ann", "7", test_face(0, 0)).person, ann);
    assert_fails(spf_gallery_add_person(&bob, gallery, "Bob", "7"), SPF_ERR_EXISTS, "id \"7\"");
    assert_fails(spf_gallery_add_person(&bob, gallery, "Ann", NULL), SPF_ERR_EXISTS, "\"Ann\"");
    assert_ok(spf_gallery_add_person(&bob, gallery, "Bob", "007"));
    assert_ok(spf_gallery_set_name(gallery, bob, "Ann"));
    assert_fails(spf_gallery_set_id(gallery, bob, NULL), SPF_ERR_EXISTS, "\"Ann\"");
    assert_fails(spf_gallery_set_id(gallery, bob, "a\tb"), SPF_ERR_ARGUMENT, "the id has");
    assert_fails(spf_gallery_set_name(gallery, 99, "Cy"), SPF_ERR_NOT_FOUND, "no person 99");
    assert_ok(spf_gallery_set_consent(gallery, ann, 1234, "signed form"));
    assert_ok(spf_gallery_set_name(gallery, ann, "Ann Lee"));

    spf_person person, *page;
    size_t count;
    assert_ok(spf_gallery_find(&person, gallery, NULL, "7"));
    assert_that(person.person == ann && person.photos == 1 && person.consent == 1234);
    assert_string_equal(person.consent_note, "signed form");
    assert_string_equal(test_nearest(gallery, test_face(0, 1)).name, "Ann Lee");
    const int64_t numbers[] = {0, ann, bob, 0};
    for (size_t i = 0; i < 3; i++) {
        assert_ok(spf_gallery_people(&page, &count, gallery, numbers[i], 1));
        assert_that(count == (i < 2) && (count == 0 || page->person == numbers[i + 1]));
        spf_people_free(page);
    }
    spf_answer answer;
    assert_fails(spf_gallery_verify_person(&answer, gallery, bob, test_face(0, 0), NULL),
                 SPF_ERR_NOT_FOUND, "no photo of");
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void visits_follow_a_merge_and_go_with_the_person(void **state)
{
    spf_gallery *gallery = test_open(*state, SPF_OPEN_CREATE, NULL);
    assert_ok(test_enroll(gallery, 0, 3, 1));
    assert_ok(spf_gallery_set_id(gallery, 1, "101"));
    int64_t revision = test_describe(gallery).revision;
    for (int64_t person = 1; person <= 3; person++)
        visit(gallery, person, person * 1000000);
    assert_int_equal(test_describe(gallery).revision, revision);

    assert_ok(spf_gallery_merge(gallery, 1, 2));
    assert_that(test_visits_of(gallery, 2) == 2 && person_of(gallery, 2).photos == 2);
    assert_string_equal(person_of(gallery, 2).id, "101");
    assert_ok(spf_gallery_remove_photo(gallery, 3));
    assert_that(test_visits_of(gallery, 3) == 1 && person_of(gallery, 3).photos == 0);
    assert_ok(spf_gallery_remove_person(gallery, 2));
    assert_int_equal(test_visits_of(gallery, 0), 1);
    assert_ok(spf_gallery_check(gallery));
    spf_gallery_close(gallery);
}

static void assert_same_answer(spf_gallery *gallery, spf_gallery *other, spf_face *face)
{
    spf_answer answers[2];
    assert_ok(spf_gallery_identify(&answers[0], gallery, &face, 1, NULL));
    assert_ok(spf_gallery_identify(&answers[1], other, &face, 1, NULL));
    assert_that(answers[0].count > 1 && answers[0].count == answers[1].count);
    assert_int_equal(answers[0].verdict, answers[1].verdict);
    for (size_t i = 0; i < answers[0].count; i++) {
        const spf_candidate *a = &answers[0].candidates[i], *b = &answers[1].candidates[i];
        assert_that(a->person == b->person && a->photo == b->photo && a->score == b->score);
        assert_that(strcmp(a->name, b->name) == 0 && strcmp(a->id, b->id) == 0);
    }
    spf_answers_clear(answers, 2);
}

static void change_at_random(spf_gallery *gallery, size_t who, spf_random *random)
{
    spf_person person;
    char text[32];
    snprintf(text, sizeof text, "%zu", who);
    size_t choice = spf_random_below(random, 6);
    if (spf_gallery_find(&person, gallery, NULL, text) != SPF_OK || choice < 3) {
        enrol(gallery, test_name(who), text, test_face(who, spf_random_below(random, 4)));
    } else if (choice == 3) {
        assert_ok(spf_gallery_remove_person(gallery, person.person));
    } else if (choice == 4) {
        snprintf(text, sizeof text, "Name %zu", spf_random_below(random, 5));
        assert_ok(spf_gallery_set_name(gallery, person.person, text));
    } else if (person.photos > 0) {
        spf_photo_info *photos;
        size_t count;
        assert_ok(spf_gallery_photos(&photos, &count, gallery, person.person));
        assert_ok(spf_gallery_remove_photo_only(gallery, photos->photo));
        spf_photo_list_free(photos);
    }
}

static void a_handle_that_follows_the_changes_answers_like_a_new_one(void **state)
{
    const char *methods[] = {NULL, "spectroface:size=32", "pca:size=8"};
    spf_gallery *writer = test_open(*state, SPF_OPEN_CREATE, NULL), *followers[SPF_COUNT(methods)];
    spf_gallery_state first, last;
    spf_random random = {1};
    assert_ok(test_enroll(writer, 30, 34, 1));
    for (size_t m = 0; m < SPF_COUNT(methods); m++)
        followers[m] = test_open(*state, SPF_OPEN_READ, methods[m]);
    assert_ok(spf_gallery_poll(&first, followers[0]));
    for (size_t round = 0; round < 45; round++) {
        size_t who = 0, m = round % SPF_COUNT(methods);
        for (size_t i = 0; i < 4; i++)
            change_at_random(writer, who = spf_random_below(&random, 30), &random);
        spf_gallery *fresh = test_open(*state, SPF_OPEN_READ, methods[m]);
        assert_same_answer(followers[m], fresh, test_face(who, 4));
        spf_gallery_close(fresh);
    }
    assert_ok(spf_gallery_poll(&last, followers[0]));
    assert_that(last.lineage == first.lineage && last.revision != first.revision);
    assert_ok(spf_gallery_check(writer));
    for (size_t m = 0; m < SPF_COUNT(methods); m++)
        spf_gallery_close(followers[m]);
    spf_gallery_close(writer);
}

static void note_key(void *out, const spf_key *key)
{
    *(spf_key *)out = *key;
}

static void a_copy_has_everything_and_overwrites_nothing(void **state)
{
    const char *before = test_scratch("before.db"), *after = test_scratch("after.db");
    spf_key key = {.role = SPF_ROLE_KIOSK, .hash = {1, 2, 3}, .label = "gate"}, copied = {0};
    spf_site site = {.night_shift = 9};
    remove(after);
    test_make_gallery(before, NULL, 4, 2);
    spf_gallery *original = test_open(before, SPF_OPEN_WRITE, NULL);
    assert_ok(spf_gallery_set_id(original, 2, "102"));
    assert_ok(spf_gallery_remove_person(original, 4));
    assert_ok(spf_gallery_add_key(original, &key));
    assert_ok(spf_gallery_set_site(original, &site));
    visit(original, 2, 1000);

    assert_ok(spf_gallery_copy(original, *state));
    assert_fails(spf_gallery_copy(original, *state), SPF_ERR_EXISTS, "exists already");
    spf_gallery *middle = test_open(*state, SPF_OPEN_READ, NULL);
    assert_ok(spf_gallery_copy(middle, after));
    spf_gallery *copy = test_open(after, SPF_OPEN_WRITE, NULL);
    assert_ok(spf_gallery_check(middle));
    assert_ok(spf_gallery_check(copy));
    assert_same_answer(original, middle, test_face(1, 3));
    assert_same_answer(original, copy, test_face(1, 3));
    assert_ok(spf_gallery_keys(copy, note_key, &copied));
    assert_ok(spf_gallery_site(&site, copy));
    assert_that(copied.role == key.role && copied.hash[2] == 3 && site.night_shift == 9 &&
                test_visits_of(copy, 2) == 1);
    spf_enrolment next = enrol(copy, "New", NULL, test_face(9, 0));
    assert_that(next.person > 4 && next.photo == 9);
    spf_gallery_close(copy);
    spf_gallery_close(middle);
    spf_gallery_close(original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        store_test(namesakes_are_two_people),
        store_test(a_batch_finds_the_people_that_it_has_added),
        store_test(an_unknown_name_suggests_a_near_one),
        store_test(a_number_outlasts_changes_of_name_id_and_consent),
        store_test(visits_follow_a_merge_and_go_with_the_person),
        store_test(a_handle_that_follows_the_changes_answers_like_a_new_one),
        store_test(a_copy_has_everything_and_overwrites_nothing),
    };
    return run_on_both(tests);
}
