/* Whom enrolment refuses as lookalikes, among many people and among real ones. */
#include <spectroface/io.h>

#include "support/people.h"
#include "synth/synth.h"

static void a_large_gallery_takes_strangers_and_knows_its_own(void **state)
{
    (void)state;
    enum { BATCH = 400, PEOPLE = 8 * BATCH };
    static spf_enrolment entries[BATCH];
    static char names[BATCH][16];
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    for (size_t first = 0; first < PEOPLE; first += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            spf_face *face;
            assert_ok(spf_synth_face(&face, first + i, 0));
            snprintf(names[i], sizeof names[i], "%zu", first + i);
            entries[i] = (spf_enrolment){names[i], .face = face};
        }
        assert_ok(spf_gallery_enroll_batch(gallery, entries, BATCH, false));
        for (size_t i = 0; i < BATCH; i++) {
            assert_int_not_equal(entries[i].status, SPF_ERR_EXISTS);
            spf_face_free((spf_face *)entries[i].face);
        }
    }
    assert_that(test_describe(gallery).people > 3000);
    assert_fails(spf_gallery_enroll(gallery, "Ann", test_face(7, 0)), SPF_ERR_EXISTS, "\"7\"");
    spf_gallery_close(gallery);
}

/* Everybody there shares a studio. Returns how many of the set's photos were refused. */
static size_t refusals(spf_gallery *gallery, const char *set, spf_detector detector)
{
    spf_inputs inputs = {0};
    spf_find_options find = spf_find_defaults();
    find.detector = detector;
    assert_ok(spf_inputs_add(&inputs, test_data("protocols/london-%s.csv", set)));
    size_t refused = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        spf_faces faces;
        char name[64];
        assert_ok(spf_faces_load(&faces, inputs.items[i].path, NULL, &find));
        assert_that(faces.count > 0);
        snprintf(name, sizeof name, "%s %s", set, inputs.items[i].name);
        refused += spf_gallery_enroll(gallery, name, faces.items[0]) == SPF_ERR_EXISTS;
        spf_faces_clear(&faces);
    }
    spf_inputs_clear(&inputs);
    return refused;
}

static void real_colleagues_pass_and_their_smiles_do_not(void **state)
{
    (void)state;
    for (spf_detector detector = 0; detector <= SPF_DETECTOR_NETWORK; detector++) {
        if (detector)
            test_use_models();
        spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, detector ? "network" : "elastic");
        assert_int_equal(refusals(gallery, "enroll", detector), 0);
        assert_in_range(refusals(gallery, "probe", detector), detector ? 90 : 85, 102);
        spf_gallery_close(gallery);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_gallery_takes_strangers_and_knows_its_own),
        cmocka_unit_test(real_colleagues_pass_and_their_smiles_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
