/* Folders and lists as people keep them. Each test works in a folder of its own. */
#include <sys/stat.h>
#include <unistd.h>

#include "support/inputs.h"
#include "synth/synth.h"

static void assert_reads(const char *input, const char *expected)
{
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, input));
    assert_entries(&inputs, expected);
}

static void folders_skip_litter_and_keep_one_order(void **state)
{
    (void)state;
    put_photos("p/bob/2.JPG|p/bob/10|p/Zoe/a.txt|p/ann/1.png|p/.hidden/1.jpg|p/ann/._1.png|"
               "p/__MACOSX/ann/1.png|p/ann/Thumbs.db|p/ann/@eaDir/1.jpg");
    put("p/.DS_Store", "x");
    put("p/ann/notes.txt", "P1 is Ann");
    put("p/README", "BM");
    put("p/ann/empty.jpg", "");
    assert_that(mkfifo("p/ann/pipe.jpg", 0600) == 0 && mkdir("p/nobody", 0700) == 0);
    const char *expected =
        "p/Zoe/a.txt=Zoe|p/ann/1.png=ann|p/ann/empty.jpg=ann|p/bob/10=bob|p/bob/2.JPG=bob|";
    assert_reads("p", expected);
    assert_reads("p/", expected);
}

static void flat_and_nested_folders_get_a_sensible_reading(void **state)
{
    (void)state;
    put_photos(
        "p/J. Smith|p/ann.lee.jpg|p/bob/1.jpg|p/bob/old/1.jpg|p/bob/new/1.jpg|p/cy/a/b/1.jpg");
    assert_reads("p", "p/J. Smith=J. Smith|p/ann.lee.jpg=ann.lee|p/bob/1.jpg=bob|"
                      "p/bob/new/1.jpg=bob|p/bob/old/1.jpg=bob|p/cy/a/b/1.jpg=cy|");
    assert_reads("p/ann.lee.jpg", "p/ann.lee.jpg=ann.lee|");
    put_photos("q/all/staff/ann/1.jpg|q/all/staff/bob/1.jpg|q/cy/1.jpg");
    assert_reads("q", "q/all/staff/ann/1.jpg=?|q/all/staff/bob/1.jpg=?|q/cy/1.jpg=cy|");
}

static void links_neither_loop_nor_mix_people(void **state)
{
    (void)state;
    put_photos("p/ann/1.jpg|p/bob/1.jpg|elsewhere/1.jpg");
    static const char *const links[][2] = {
        {"..", "p/ann/up"},       {".", "p/self"},
        {"..", "p/parent"},       {"../bob", "p/ann/bob"},
        {"../elsewhere", "p/cy"}, {"knot", "p/knot"},
        {"gone", "p/dee.jpg"},    {"ann/1.jpg", "p/eve.jpg"},
    };
    for (size_t i = 0; i < SPF_COUNT(links); i++)
        assert_that(symlink(links[i][0], links[i][1]) == 0);
    assert_reads("p", "p/ann/1.jpg=ann|p/bob/1.jpg=bob|p/cy/1.jpg=cy|p/dee.jpg=dee|p/eve.jpg=eve|");
}

static void a_failure_adds_nothing(void **state)
{
    (void)state;
    put_photos("a.jpg");
    put("empty/notes.txt", "none yet");
    put("bad.csv", "path,name\na.jpg,Ann\nb.jpg,Ray, Bob\n");
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add(&inputs, "a.jpg"));
    assert_fails(spf_inputs_add(&inputs, "empty"), SPF_ERR_NOT_FOUND, "empty: there are no photos");
    assert_fails(spf_inputs_add(&inputs, "gone"), SPF_ERR_NOT_FOUND, "gone: No such file");
    assert_fails(spf_inputs_add(&inputs, "bad.csv"), SPF_ERR_FORMAT, "bad.csv: line 3 has 3 cells");
    assert_int_equal(inputs.count, 1);
    spf_inputs_clear(&inputs);
}

static void assert_list(const char *text, const char *expected)
{
    put("l/list.csv", text);
    assert_reads("l/list.csv", expected);
}

static void lists_read_the_same_however_they_were_saved(void **state)
{
    (void)state;
    static const char *const lists[] = {
        "path,name\np/a.jpg,\"Lee, Ann\"\np/b,Zoë\n",
        "\xef\xbb\xbfpath;name\r\np/a.jpg;Lee, Ann\r\np/b;Zoë",
        "Name\tPATH\rLee, Ann\tp\\a.jpg\rZoë\tp\\b\r",
        "sep=;\n\nStaff, 2026;;\n;;\nRow;Full name;File Name;\n7;Lee, Ann;p/a.jpg;\n\n8;Zoë;p/b\n",
        "Photo\n\npath,name\np/a.jpg,\"Lee, Ann\"\npath,name\n# left\np/b,Zoë\n",
        " \"path\" , \"name\" , note\n p/a.jpg , \"Lee, Ann\" ,\"two\nlines\"\np/b,\xc2\xa0Zoë \n",
        "p/a.jpg;Lee, Ann\np/b;Zoë\n",
        "```csv\npath|name\np/a.jpg|Lee, Ann\np/b|Zoë\n```\n",
        "Kes,Pilt\n\"Lee, Ann\",p/a.jpg\nZoë,p/b\n",
    };
    const char *expected = "l/p/a.jpg=Lee, Ann|l/p/b=Zoë|";
    put_photos("l/p/a.jpg|l/p/b");
    for (size_t i = 0; i < SPF_COUNT(lists); i++)
        assert_list(lists[i], expected);

    size_t size;
    char *wide = g_convert(lists[2], -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    test_write_file("l/list.csv", wide, size);
    g_free(wide);
    assert_reads("l/list.csv", expected);
}

static void lists_may_have_masks_gaps_and_other_roots(void **state)
{
    (void)state;
    put_photos("l/a.jpg|at/s1/1.pgm|l/e\xcc\x81.jpg");
    assert_list("path,mask,name\na.jpg,m.png,Ann\n/gone.jpg,,Bob\na.jpg\n",
                "l/a.jpg=Ann+l/m.png|/gone.jpg=Bob|l/a.jpg=?|");
    assert_list("path,name,surname,full name\na.jpg,Ann,Lee,Ann Lee\n", "l/a.jpg=Ann Lee|");
    assert_list("path,who\na.jpg,Ann\n", "l/a.jpg=?|");
    assert_list("a.jpg\nb.jpg\n", "l/a.jpg=a|l/b.jpg=b|");
    assert_list("at/s1/1.pgm;0\nat/s2/1.pgm;1;a note\n", "at/s1/1.pgm=0|at/s2/1.pgm=1|");
    assert_list("a.jpg;\na.jpg;1\n", "l/a.jpg=?|l/a.jpg=1|");
    assert_list("gone;0\na.jpg;1\n", "l/gone=0|l/a.jpg=1|");
    assert_list("path,name\né.jpg,Dwayne \"D\" J\na.jpg,\"\"\"D\"\" J\"\n",
                "l/e\xcc\x81.jpg=Dwayne \"D\" J|l/a.jpg=\"D\" J|");
}

static void a_failed_formula_is_no_name(void **state)
{
    (void)state;
    put_photos("l/a.jpg|l/b.jpg|l/c.jpg");
    assert_list("path,name\na.jpg,#N/A\nb.jpg,#REF!\nc.jpg,#7\n",
                "l/a.jpg=?|l/b.jpg=?|l/c.jpg=#7|");
}

static void a_doubtful_list_names_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"Dear Ann,\nthe photos follow.\n", "no known heading"},
        {"path,name\n\na.jpg,Lee, Ann\n", "line 3 has 3 cells"},
        {"a.jpg,Lee, Ann\n", "line 1 has 3 cells"},
        {"path,name\na.jpg,\"Ann\nb.jpg,Bob\n", "line 2 opens a quote"},
        {"path,name\na.jpg,\"Ann\nb.jpg,Bob\"\n", "line 2 has a quote"},
        {"path,name\na.jpg,Zo\xeb\n", "line 2 is not UTF-8"},
        {"path,name,name\na.jpg,Ann,Lee\n", "column 3 repeats"},
        {"PK\3\4", "save it as CSV"},
    };
    for (size_t i = 0; i < SPF_COUNT(cases); i++) {
        put("list.csv", cases[i][0]);
        assert_fails(spf_inputs_add(&(spf_inputs){0}, "list.csv"), SPF_ERR_FORMAT, cases[i][1]);
    }
}

static void names_in_any_script_reach_the_gallery(void **state)
{
    (void)state;
    put_photos("p/José/1.jpg|p/Jose\xcc\x81/1.jpg|p/李 小龍.jpg|p/O'Neil, \"Tip\".jpg|p/مريم.jpg|"
               "p/bell\a.jpg");
    spf_inputs inputs = {0};
    spf_gallery *gallery;
    assert_ok(spf_inputs_add(&inputs, "p"));
    assert_ok(spf_gallery_open(&gallery, NULL, NULL));
    for (size_t i = 0; i < inputs.count; i++) {
        spf_face *face;
        assert_ok(spf_synth_face(&face, i, 0));
        const char *name = inputs.items[i].name;
        if (strchr(name, '\a'))
            assert_fails(spf_gallery_enroll(gallery, name, face), SPF_ERR_ARGUMENT, "U+0007");
        else
            assert_ok(spf_gallery_enroll(gallery, name, face));
        spf_face_free(face);
    }
    spf_photo_info *photos;
    size_t count;
    assert_ok(spf_gallery_list(&photos, &count, gallery, NULL));
    static const char *const names[] = {"José", "José", "O'Neil, \"Tip\"", "مريم", "李 小龍"};
    assert_that(count == SPF_COUNT(names));
    for (size_t i = 0; i < count; i++)
        assert_string_equal(photos[i].name, names[i]);
    spf_photo_list_free(photos);
    spf_gallery_close(gallery);
    spf_inputs_clear(&inputs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(folders_skip_litter_and_keep_one_order),
        program_test(flat_and_nested_folders_get_a_sensible_reading),
        program_test(links_neither_loop_nor_mix_people),
        program_test(a_failure_adds_nothing),
        program_test(lists_read_the_same_however_they_were_saved),
        program_test(lists_may_have_masks_gaps_and_other_roots),
        program_test(a_failed_formula_is_no_name),
        program_test(a_doubtful_list_names_the_cause),
        program_test(names_in_any_script_reach_the_gallery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
