/* Rosters as sites export them, and their join with a folder of photos. */
#include "support/inputs.h"

static const char both[] = "101.jpg=Ann Lee#101|102.jpg=Bob Ray#102|";

static void assert_roster(const char *text, const char *expected)
{
    put("staff.csv", text);
    assert_joins((spf_input_options){0}, "staff.csv", expected);
}

static void headings_are_read_by_their_words(void **state)
{
    (void)state;
    static const char *const headers[] = {
        "Roll No,Student Name,Photo",
        "id,name,image_filename",
        "Employee No.,Employee Name,Photo File Name",
        "empID,FullName,imgPath",
        "Staff #,Name of the employee,Profile picture (JPEG)",
        "Badge,Name *,Headshot",
        "STUDENT_NUMBER,Student's Name,PHOTO_URL",
        "Personalnummer,\"Name, Vorname\",Bilddatei",
        "Matricule,Nom et prénom,Fichier photo",
        "Nº de empleado,Nombre y apellidos,Foto",
        "Matrícula,Nome completo,Arquivo da foto",
        "Табельный номер,ФИО,Фото",
        "工号,姓名,照片",
        "Member ID,Member,Whatever",
    };
    put_photos("101.jpg|102.jpg");
    for (size_t i = 0; i < SPF_COUNT(headers); i++) {
        g_autofree char *text =
            g_strconcat(headers[i], "\n101,Ann Lee,101.jpg\n102,Bob Ray,102.jpg\n", NULL);
        assert_roster(text, both);
    }
}

static void other_peoples_names_and_other_numbers_are_passed_over(void **state)
{
    (void)state;
    put_photos("101.jpg");
    assert_roster("S.No,Manager Name,Phone No,Department ID,Username,id,Staff ID,Name,File,Photo\n"
                  "1,Cy,555,7,alee,9,101,Ann Lee,cv.pdf,101.jpg\n",
                  "101.jpg=Ann Lee#101|");
    assert_roster("No.,Name,Photo\n1,Ann Lee,101.jpg\n", "101.jpg=Ann Lee|");
}

static void a_name_is_put_together_from_its_parts(void **state)
{
    (void)state;
    static const char *const rosters[] = {
        "First Name,Last Name,Photo\nAnn,Lee,a.jpg\n",
        "Surname,Given name(s),Middle Name,Photo\nLee,Ann,,a.jpg\n",
        "Name,Surname,Photo\nAnn,Lee,a.jpg\n",
        "Name,Surname,Photo\nAnn Lee,Lee,a.jpg\n",
        "Name;Vorname;Foto\nLee;Ann;a.jpg\n",
        "NOM;Prénom;Photo\nLee;Ann;a.jpg\n",
        "Apellidos,Nombres,Foto\nLee,Ann,a.jpg\n",
        "fname,lname,user,photo\nAnn,Lee,alee,a.jpg\n",
        "First,Last,Name,Photo\nAnnabel,Lee,Ann Lee,a.jpg\n",
    };
    put_photos("a.jpg");
    for (size_t i = 0; i < SPF_COUNT(rosters); i++)
        assert_roster(rosters[i], "a.jpg=Ann Lee|");
}

/* Seeded mixtures of separator, quotes, line ends, titles, blank rows, footers and encoding. */
static void every_way_of_saving_gives_the_same_people(void **state)
{
    (void)state;
    static const char *const cells[3][4] = {{"Employee No", "Name", "Team", "Photo"},
                                            {"007", "Lee, Zoë", "Sales", "a.jpg"},
                                            {"0080", "Bob Ray", "", "b.jpg"}};
    static const char *const titles[] = {
        "", "Staff\n\n", "sep=%c\n", "Name:%cHead office\nDate%c2026\n", "Employee%c%c%cFiles\n"};
    static const char *const encodings[] = {"UTF-8", "UTF-16", "WINDOWS-1252"};
    put_photos("a.jpg|b.jpg");
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
#define PICK(count) (size_t) g_rand_int_range(dice, 0, (int)(count))
    for (int round = 0; round < 300; round++) {
        char separator = ",;\t|"[PICK(4)];
        g_autoptr(GString) text = g_string_new(titles[PICK(SPF_COUNT(titles))]);
        g_string_replace(text, "%c", (char[]){separator, 0}, 0);
        bool quoted = separator == ',' || PICK(2), reversed = PICK(2);
        for (size_t row = 0; row < 3; row++) {
            for (size_t i = 0; i < 4; i++)
                g_string_append_printf(text, quoted ? "\"%s\"%c" : "%s%c",
                                       cells[row][reversed ? 3 - i : i], i < 3 ? separator : '\n');
            if (PICK(3) == 0)
                g_string_append_printf(text, "%c\n\n", separator);
        }
        g_string_append(text, !reversed && PICK(2) ? "Total: 2\n" : "");
        g_string_replace(text, "\n", (const char *[]){"\n", "\r\n", "\r"}[PICK(3)], 0);
        size_t encoding = PICK(3), size;
        g_autofree char *bytes =
            g_convert(text->str, -1, encodings[encoding], "UTF-8", NULL, &size, NULL);
        test_write_file("staff.csv", bytes, size);
        assert_joins((spf_input_options){.encoding = encoding == 2 ? "windows-1252" : NULL},
                     "staff.csv", "a.jpg=Lee, Zoë#007|b.jpg=Bob Ray#0080|");
    }
}

static void an_id_stays_text(void **state)
{
    (void)state;
    put_photos("a.jpg");
    assert_roster("id,name,photo\n=\"007\",A,a.jpg\n'008,B,a.jpg\n9.0,C,a.jpg\n1.2E+11,D,a.jpg\n"
                  "#N/A,E,a.jpg\nNULL,F,a.jpg\n",
                  "a.jpg=A#007|a.jpg=B#008|a.jpg=C#9|a.jpg=#1.2E+11?|a.jpg=E|a.jpg=F|");
}

static void a_bad_row_fails_alone(void **state)
{
    (void)state;
    put_photos("a.jpg|b.jpg");
    assert_roster("Name,Photo\nAnn,a.jpg\nCy,\nBob,b.jpg\n", "a.jpg=Ann|staff.csv=Cy!|b.jpg=Bob|");
    assert_roster("id,name,photo\n1,Ann,a.jpg\n1,Cy,a.jpg\n2,Bob,b.jpg\n,Bob,b.jpg\n",
                  "a.jpg=#1?|a.jpg=#1?|b.jpg=Bob#2|b.jpg=?|");
    assert_roster("photo,name,team\na.jpg,Ann Lee,\nb.jpg,Bob R", "a.jpg=Ann Lee|b.jpg=?|");
}

static void options_say_what_the_columns_are(void **state)
{
    (void)state;
    put_photos("101.jpg|102.jpg");
    put("staff.csv", "Kood,Hüüdnimi,Pilt\n101,Ann Lee,101.jpg\n102,Bob Ray,102.jpg\n");
    assert_join_fails("staff.csv", "\"Kood\", \"Hüüdnimi\", \"Pilt\"");
    assert_joins((spf_input_options){.columns = {"kood", "HÜÜDNIMI"}}, "staff.csv", both);
    assert_joins((spf_input_options){.columns = {"1", "2"}}, "staff.csv", both);
    spf_inputs inputs = {.options.columns = {"Number"}};
    assert_fails(spf_inputs_add(&inputs, "staff.csv"), SPF_ERR_FORMAT, "no column \"Number\"");

    put("staff.csv", "101,Ann Lee,101.jpg\n102,Bob Ray,102.jpg\n");
    assert_joins((spf_input_options){.columns = {"1", "2"}}, "staff.csv", both);
    put("staff.csv", "101,Ann Lee\n102,Bob Ray\n");
    assert_joins((spf_input_options){.columns = {"1", "2"}}, "staff.csv|101.jpg|102.jpg", both);
    put("staff.csv", "id,name,photo\n1,Ann Lee,101.jpg\n");
    assert_joins((spf_input_options){.columns = {""}}, "staff.csv", "101.jpg=Ann Lee|");
}

static void a_roster_joins_a_folder_by_id_or_name(void **state)
{
    (void)state;
    put("staff.csv", "ID,Name\n101,Ann Lee\n00102,Bob Ray\n103,\"Núñez, José\"\n104,Di Wu\n"
                     "105,Eve Orr\n106,Fay Day\n107,Cy Young\n");
    put_photos("p/101.JPG|p/102.png|p/jose_nunez.jpg|p/104/1.jpg|p/104/101.jpg|p/EveOrr.jpg|"
               "p/Day_Fay_106.jpg|p/999.jpg");
    assert_joins((spf_input_options){0}, "staff.csv|p",
                 "p/101.JPG=Ann Lee#101|p/102.png=Bob Ray#00102|p/jose_nunez.jpg=Núñez, José#103|"
                 "p/104/1.jpg=Di Wu#104|p/104/101.jpg=Di Wu#104|p/EveOrr.jpg=Eve Orr#105|"
                 "p/Day_Fay_106.jpg=Fay Day#106|staff.csv=Cy Young#107!|1 unlisted");
    put("staff.csv", "ID,Name\n1,Ann\n2,Bob\n3,Cy\n");
    put_photos("teams/1/2.jpg|teams/1/3.jpg|teams/sales/1.jpg");
    assert_joins((spf_input_options){0}, "teams|staff.csv",
                 "teams/sales/1.jpg=Ann#1|teams/1/2.jpg=Bob#2|teams/1/3.jpg=Cy#3|");
    put("names.csv", "Name\nSean O'Day\nGrand Marie\nGrand total: 2\n");
    put_photos("mixed/Sean ODay/1.jpg|mixed/sales/marie grand.jpg");
    assert_joins((spf_input_options){0}, "names.csv|mixed",
                 "mixed/Sean ODay/1.jpg=Sean O'Day|mixed/sales/marie grand.jpg=Grand Marie|");
    put_photos("n/User.1.1.jpg|n/Bob.2.7.jpg|n/3.jpg|n/3 (2).jpg");
    assert_joins((spf_input_options){.numbered = true}, "staff.csv|n",
                 "n/User.1.1.jpg=Ann#1|n/Bob.2.7.jpg=Bob#2|n/3 (2).jpg=Cy#3|n/3.jpg=Cy#3|");
}

static void a_photo_that_could_be_two_peoples_is_nobodys(void **state)
{
    (void)state;
    put("staff.csv", "ID,Name\n1,Ann Lee\n2,Ann Lee\n3,Li Wei\n");
    put_photos("p/Ann Lee.jpg|p/2.jpg|p/Li Wei.jpg|p/Wei Li.jpg");
    assert_joins((spf_input_options){0}, "staff.csv|p",
                 "staff.csv=Ann Lee#1!|p/2.jpg=Ann Lee#2|p/Li Wei.jpg=Li Wei#3|2 unlisted");
}

static void a_photo_column_is_looked_up_in_the_folder(void **state)
{
    (void)state;
    put("staff.csv", "Name,Photo\nAnn,C:\\hr\\a.JPG\nBob,b\nCy,cy/1.jpg\nDi,p/d.jpg\nEve,\n");
    put_photos("p/a.jpg|p/b.png|p/other/1.jpg|p/d.jpg|p/Eve.jpg");
    assert_joins((spf_input_options){0}, "staff.csv|p",
                 "p/a.jpg=Ann|p/b.png=Bob|cy/1.jpg=Cy|p/d.jpg=Di|p/Eve.jpg=Eve|1 unlisted");
}

static void an_unusable_list_gives_one_message(void **state)
{
    (void)state;
    put_photos("p/101.jpg");
    put("staff.csv", "Name,Photo\nAnn,a.jpg\nBob,b.jpg\n");
    assert_join_fails("staff.csv", "none of its 2 rows has a photo");
    put("staff.csv", "ID,Team,Photo\n101,Sales,p/101.jpg\n");
    assert_join_fails("staff.csv", "--column name=");
    put("staff.csv", "ID,Name\n101,Zo\xeb\n");
    assert_join_fails("staff.csv|p", "--encoding windows-1252");
}

static void uploads_are_joined_without_the_disk(void **state)
{
    (void)state;
    static const char roster[] = "Nr;Name;Foto\n1;Ann;a.jpg\n2;Bob;b.jpg\n",
                      photo[] = "P5 1 1 255 x";
    put_photos("a.jpg|b.jpg");
    spf_inputs inputs = {0};
    assert_ok(spf_inputs_add_bytes(&inputs, "staff.csv", roster, strlen(roster)));
    assert_ok(spf_inputs_add_bytes(&inputs, "a.jpg", photo, strlen(photo)));
    assert_ok(spf_inputs_join(&inputs));
    assert_that(inputs.list_count == 1 && inputs.lists[0].column[SPF_COLUMN_PHOTO] == 3);
    assert_string_equal(inputs.lists[0].headings[2], "Foto");
    assert_that(inputs.items[0].bytes == photo);
    assert_entries(&inputs, "a.jpg=Ann|b.jpg=Bob!|");
}

static void numbered_drops_the_photos_number_alone(void **state)
{
    (void)state;
    put_photos("p/User.1.23.jpg|p/Ann (2).jpg|p/Ann.jpg|p/bob_01.jpg|p/cy3.jpg|p/01-di.jpg|p/7.jpg|"
               "p/E101.jpg|p/E101 (2).jpg|p/E102.jpg|p/s1/2.jpg");
    assert_joins((spf_input_options){.numbered = true}, "p",
                 "p/01-di.jpg=di|p/7.jpg=7|p/Ann (2).jpg=Ann|p/Ann.jpg=Ann|p/E101 (2).jpg=E101|"
                 "p/E101.jpg=E101|p/E102.jpg=E102|p/User.1.23.jpg=User.1|p/bob_01.jpg=bob|"
                 "p/cy3.jpg=cy|p/s1/2.jpg=s1|");
}

static void all_the_folders_of_one_folder_are_not_taken_as_flat(void **state)
{
    (void)state;
    put_photos("p/ann/IMG_1.jpg|p/bob/IMG_2.jpg|q/may/ann.jpg|q/june/bob.jpg|q/old/cy.jpg");
    assert_join_fails("p/ann|p/bob/", "give the folder above them, p/");
    put_photos("r/ann/front.jpg|r/bob.jpg|sites/a/ann/1.jpg|sites/b/bob/1.jpg");
    assert_join_fails("r/ann|r/bob.jpg", "give the folder above them, r/");
    assert_joins((spf_input_options){0}, "sites/a|sites/b",
                 "sites/a/ann/1.jpg=ann|sites/b/bob/1.jpg=bob|");
    assert_joins((spf_input_options){0}, "q/may|q/june", "q/may/ann.jpg=ann|q/june/bob.jpg=bob|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(headings_are_read_by_their_words),
        program_test(other_peoples_names_and_other_numbers_are_passed_over),
        program_test(a_name_is_put_together_from_its_parts),
        program_test(every_way_of_saving_gives_the_same_people),
        program_test(an_id_stays_text),
        program_test(a_bad_row_fails_alone),
        program_test(options_say_what_the_columns_are),
        program_test(a_roster_joins_a_folder_by_id_or_name),
        program_test(a_photo_that_could_be_two_peoples_is_nobodys),
        program_test(a_photo_column_is_looked_up_in_the_folder),
        program_test(an_unusable_list_gives_one_message),
        program_test(uploads_are_joined_without_the_disk),
        program_test(numbered_drops_the_photos_number_alone),
        program_test(all_the_folders_of_one_folder_are_not_taken_as_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
