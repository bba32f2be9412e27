/* The models as users meet them: getting them, the default method, and files that are missing,
 * damaged or different. */
#include "support/program.h"

/* Gives the test a folder of models of its own, and two people with two photos each. */
static void lay_out(void)
{
    test_use_models();
    shell(0, "mkdir models; cp \"$SPECTROFACE_MODELS\"/*.onnx models; chmod u+w models/*");
    g_autofree char *folder = g_canonicalize_filename("models", NULL);
    setenv("SPECTROFACE_MODELS", folder, 1);
    shell(0,
          "mkdir in; set -- '%s'/s01/*; cp \"$1\" in/Ann.jpg; cp \"$2\" ann.jpg\n"
          "set -- '%s'/s03/*; cp \"$1\" in/Bob.jpg; set -- '%s'/s05/*; cp \"$1\" stranger.jpg",
          test_data("caltech"), test_data("caltech"), test_data("caltech"));
}

/* The same network with another hash: protobuf lets a field, here the doc string, be appended. */
#define OTHER_MODEL "{ cat models/mobilefacenet.onnx; printf '\\062\\001x'; } > other.onnx"

static void assert_names_ann(const char *gallery, const char *status)
{
    shell(0, "spectroface identify %s ann.jpg stranger.jpg --format jsonl", gallery);
    assert_row(0, "status", status);
    assert_row(0, "name", "Ann");
    assert_row(1, "status", g_str_equal(status, "match") ? "unknown" : status);
}

static void assert_method(const char *gallery, const char *method)
{
    shell(0, "spectroface info %s --format jsonl", gallery);
    assert_row(0, "method", method);
}

static void the_default_follows_the_models_and_a_gallery_keeps_its_own(void **state)
{
    (void)state;
    lay_out();
    shell(0, "spectroface models --format jsonl");
    assert_rows(4);
    assert_row(0, "status", "installed");
    assert_row(0, "licence", "Non-commercial research only");
    assert_row(3, "status", "installed");
    shell(0, "spectroface enroll new.db in");
    assert_null(strstr(printed.err, "models"));
    assert_method("new.db", "network");
    assert_names_ann("new.db", "match");

    shell(0, "SPECTROFACE_MODELS=none spectroface enroll old.db in");
    assert_has(printed.err, "spectroface models --install");
    shell(0, "SPECTROFACE_ONNXRUNTIME=none spectroface enroll old.db in; rm -r in");
    assert_method("old.db", "elastic");
    shell(0, "LD_DEBUG=files spectroface identify old.db ann.jpg 2> loaded\n"
             "grep -q libsqlite3 loaded && ! grep -q onnxruntime loaded");
    shell(0, "spectroface rebuild old.db --method network");
    assert_method("old.db", "network");
    assert_names_ann("old.db", "match");
}

static void assert_still_manageable(void)
{
    shell(0, "cp g.db copy.db; spectroface list copy.db | grep Ann; spectroface info copy.db\n"
             "spectroface remove copy.db Bob; spectroface rebuild copy.db --method elastic\n"
             "spectroface identify copy.db in/Ann.jpg | grep 'match.*Ann'");
}

static void a_missing_damaged_or_different_model_is_an_error(void **state)
{
    (void)state;
    lay_out();
    shell(0, OTHER_MODEL "; spectroface enroll g.db in; cp other.onnx mine.onnx\n"
                         "spectroface enroll mine.db in --method network:model=mine.onnx");
    shell(2, "SPECTROFACE_ONNXRUNTIME=/none.so spectroface identify g.db ann.jpg");
    assert_has(printed.err, "ONNX Runtime");
    shell(2, "cp models/mobilefacenet.onnx mine.onnx; spectroface identify mine.db ann.jpg");
    assert_has(printed.err, "rebuild");

    shell(2, "cp other.onnx models/mobilefacenet.onnx; spectroface identify g.db ann.jpg");
    assert_has(printed.err, "mobilefacenet.onnx is damaged or a different file");
    shell(2, "spectroface enroll new.db in");
    assert_has(printed.err, "mobilefacenet.onnx is damaged");
    shell(2, "spectroface models --format jsonl");
    assert_row(0, "status", "damaged");
    assert_still_manageable();

    shell(2, "rm models/*; spectroface verify g.db Ann ann.jpg");
    assert_has(printed.err, "is not installed");
    assert_still_manageable();
}

static void a_file_that_is_no_recogniser_is_refused(void **state)
{
    (void)state;
    lay_out();
    const char *const cases[][2] = {{"ann.jpg", "ann.jpg is no usable model"},
                                    {"models/minifasnet_v2.onnx", "is no face recogniser"},
                                    {"models", "not an ordinary file"},
                                    {"none.onnx", "none.onnx"}};
    for (size_t i = 0; i < SPF_COUNT(cases); i++) {
        shell(2, "spectroface compare ann.jpg ann.jpg --method network:model=%s", cases[i][0]);
        assert_non_null(strstr(printed.err, cases[i][1]));
    }
}

static void another_model_claims_nothing_until_it_is_calibrated(void **state)
{
    (void)state;
    lay_out();
    shell(0, OTHER_MODEL "; spectroface enroll g.db in --method network:model=other.onnx");
    assert_names_ann("g.db", "nearest");
    shell(1, "spectroface verify g.db Ann ann.jpg");
    shell(2, "spectroface models --calibrate in --method network:model=other.onnx");
    assert_has(printed.err, "30 people");

    shell(0,
          "spectroface models --calibrate '%s' --cropped --method network:model=other.onnx "
          "--format jsonl",
          test_data("protocols/orl-enroll.csv"));
    assert_that(row_number(0, "people") == 40);
    assert_that(row_number(0, "threshold") > 0.45 && row_number(0, "threshold") < 0.65);
    assert_names_ann("g.db", "match");

    /* It holds for that file alone, and is never half read. */
    shell(0, "cp other.onnx third.onnx; printf '\\062\\001y' >> third.onnx\n"
             "cp other.onnx.calibration third.onnx.calibration\n"
             "spectroface enroll third.db in --method network:model=third.onnx");
    assert_names_ann("third.db", "nearest");
    shell(2, "truncate -s -3 other.onnx.calibration; spectroface identify g.db ann.jpg");
    assert_has(printed.err, "other.onnx.calibration is damaged");
}

static void only_downloads_with_the_right_hash_are_kept(void **state)
{
    (void)state;
    lay_out();
    shell(2,
          "offer() { mkdir -p hub/$1/resolve/main; cp $2 hub/$1/resolve/main/$3; }\n"
          "offer garciafido/minifasnet-v2-anti-spoofing-onnx models/minifasnet_v2.onnx\n"
          "offer opencv/face_recognition_sface models/mobilefacenet.onnx "
          "face_recognition_sface_2021dec.onnx\n"
          "offer opencv/face_detection_yunet ann.jpg face_detection_yunet_2023mar.onnx\n"
          "unset SPECTROFACE_MODELS; mkdir bin; cp \"$(command -v spectroface)\" bin\n"
          "HF_ENDPOINT=file://$PWD/hub XDG_DATA_HOME=$PWD/home bin/spectroface models --install");
    assert_has(printed.err, "gave MobileFaceNet instead");
    assert_has(printed.err, "damaged or a different file");
    shell(0, "ls home/spectroface/models");
    assert_string_equal(printed.out, "minifasnet_v2.onnx\n");
}

static void detect_uses_the_network_unless_told_otherwise(void **state)
{
    (void)state;
    lay_out();
    shell(0, "spectroface detect ann.jpg > usual; spectroface detect ann.jpg --detector network | "
             "cmp - usual\n"
             "spectroface detect ann.jpg --detector cascade > cascade; grep -q found cascade\n"
             "if cmp -s usual cascade; then exit 1; fi\n"
             "SPECTROFACE_MODELS=none spectroface detect ann.jpg | cmp - cascade");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(the_default_follows_the_models_and_a_gallery_keeps_its_own),
        program_test(a_missing_damaged_or_different_model_is_an_error),
        program_test(a_file_that_is_no_recogniser_is_refused),
        program_test(another_model_claims_nothing_until_it_is_calibrated),
        program_test(only_downloads_with_the_right_hash_are_kept),
        program_test(detect_uses_the_network_unless_told_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
