/* The rule for headings: a heading counts if it is made of known words alone, and the meanings of
 * those words say what it is. So "Employee No", "employeeNumber" and "Personalnummer" are all a
 * person's number, while "Manager Name" and "Phone No" are nothing, since one word is unknown.
 * Case, accents, spaces, marks and any note in brackets make no difference. */
#include "io/inputs/headings.h"

#include <glib.h>
#include <string.h>

#include "core/util.h"
#include "io/inputs/words.h"

enum { MAX_HEADING_BYTES = 80 };

enum meaning {
    FILLER = 1 << 0,
    PERSON = 1 << 1,
    USER = 1 << 2,   /* a person, but a user name is seldom the one to show */
    RECORD = 1 << 3, /* something that a person has one of, and that has a number */
    ID = 1 << 4,
    NUMBER = 1 << 5, /* alone it counts the rows, and would change with each export */
    NAME = 1 << 6,
    FULL = 1 << 7,
    FIRST = 1 << 8,
    MIDDLE = 1 << 9,
    LAST = 1 << 10,
    FORENAME = 1 << 11,
    SURNAME = 1 << 12,
    PHOTO = 1 << 13,
    FILE_ = 1 << 14,
    PATH = 1 << 15,
    MASK = 1 << 16,
};

/* English, then German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages, Polish,
 * Czech, Turkish, Indonesian, Russian, Chinese, Japanese, Korean, Arabic and Hindi, as
 * spf_words_of() spells them. */
static const struct {
    unsigned meaning;
    const char *words;
} vocabulary[] = {
    {FILLER, "s of the and legal unique profile face und de du d l et del y do da e della primer "
             "paterno van i"},
    {PERSON, "employee emp empl staff worker personnel person student stu stud pupil learner child "
             "member participant attendee candidate visitor resident subject identity label "
             "mitarbeiter personal schuler mitglied employe salarie etudiant eleve membre empleado "
             "trabajador alumno estudiante socio funcionario colaborador aluno dipendente studente "
             "medewerker personeel leerling anstallning ansatt medarbejder pracownika ucznia "
             "personel ogrenci karyawan pegawai siswa mahasiswa сотрудника сотрудник студента "
             "员工 員工 学生 學生 社員 従業員 직원 학생 الموظف الطالب"},
    {USER, "user benutzer utilisateur usuario"},
    {RECORD, "roll badge card payroll admission adm registration reg enrollment enrolment "
             "membership matric matriculation matrikel ausweis osobni sicil табельныи"},
    {PERSON | ID, "eid uid usn pernr matricule matricula matricola legajo nik nim nip nis 工号 "
                  "工號 学号 學號 学籍番号"},
    {ID, "id identifier identification kennung identifiant identificador dni"},
    {NUMBER, "no n nr num number code nummer numero codigo codice numer cislo numarası nomor номер "
             "编号 編號 番号 رقم"},
    {NAME, "name nom nombre nome nominativo naam namn navn nimi nazwa jmeno ad adı isim nama имя "
           "姓名 名字 氏名 名前 اسم الاسم नाम"},
    {FULL, "full display complete vollstandiger voller complet completo volledige lengkap полное"},
    {NAME | FULL, "фио"},
    {FIRST, "first given christian f"},
    {MIDDLE, "middle отчество"},
    {LAST, "last family famille"},
    {FORENAME, "forename vorname prenom voornaam fornamn fornavn etunimi imie 名"},
    {SURNAME, "surname lname nachname familienname apellido sobrenome cognome achternaam efternamn "
              "etternavn efternavn sukunimi nazwisko prijmeni soyad soyadı фамилия 姓"},
    {PHOTO, "photo photograph image img picture pic portrait headshot avatar foto bild passbild "
            "lichtbild imagen imagem immagine fotografia afbeelding bilde billede kuva zdjecie "
            "fotograf фото фотография 照片 相片 写真 صورة الصورة"},
    {FILE_, "file datei fichier archivo arquivo bestand plik фаил"},
    {PATH, "path url link location pfad chemin ruta"},
    {MASK, "mask"},
};

/* The first line whose `all` meanings are there, and no others than those and `may`, decides. */
static const struct {
    unsigned all, may;
    spf_heading heading;
} rules[] = {
    {MASK, NAME | PHOTO | FILE_ | PATH, {SPF_COLUMN_MASK, 1}},
    {PATH, NAME | FULL | PHOTO | FILE_ | PERSON, {SPF_COLUMN_PHOTO, 3}},
    {FILE_, NAME | PHOTO | PERSON, {SPF_COLUMN_PHOTO, 2}},
    {PHOTO, NAME | PERSON | USER | RECORD | ID | NUMBER, {SPF_COLUMN_PHOTO, 1}},

    {PERSON | ID, NUMBER | RECORD, {SPF_COLUMN_ID, 4}},
    {PERSON | NUMBER, RECORD, {SPF_COLUMN_ID, 4}},
    {ID, NUMBER, {SPF_COLUMN_ID, 3}},
    {RECORD, PERSON | ID | NUMBER, {SPF_COLUMN_ID, 2}},
    {USER | ID, 0, {SPF_COLUMN_ID, 1}},
    {USER | NUMBER, 0, {SPF_COLUMN_ID, 1}},
    {FILE_ | NUMBER, 0, {SPF_COLUMN_ID, 1}},

    {NAME | FULL, PERSON | USER, {SPF_COLUMN_NAME, 5}},
    {FIRST | LAST, NAME | PERSON, {SPF_COLUMN_NAME, 5}},
    {FORENAME | SURNAME, PERSON, {SPF_COLUMN_NAME, 5}},
    {FORENAME | NAME, PERSON, {SPF_COLUMN_NAME, 5}},
    {SURNAME | NAME, PERSON | FIRST, {SPF_COLUMN_NAME, 5}},
    {NAME | PERSON, 0, {SPF_COLUMN_NAME, 4}},
    {NAME, 0, {SPF_COLUMN_NAME, 3}},
    {PERSON, 0, {SPF_COLUMN_NAME, 2}},
    {USER, NAME, {SPF_COLUMN_NAME, 1}},

    {FIRST, NAME | PERSON, {SPF_COLUMN_FIRST, 1}},
    {FORENAME, PERSON, {SPF_COLUMN_FIRST, 1}},
    {MIDDLE, NAME | PERSON, {SPF_COLUMN_MIDDLE, 1}},
    {LAST, NAME | PERSON, {SPF_COLUMN_LAST, 1}},
    {SURNAME, PERSON, {SPF_COLUMN_LAST, 1}},
};

/* Splits the text into known words from the left. found[i] holds the meanings of one way to spell
 * its first i bytes, which is the way with the longest last word, or 0 if there is none. */
static unsigned meanings_of(const char *text)
{
    size_t size = strlen(text);
    unsigned found[MAX_HEADING_BYTES + 1] = {FILLER};
    for (size_t at = 0; at < size && size <= MAX_HEADING_BYTES; at++)
        for (size_t i = 0; found[at] && i < SPF_COUNT(vocabulary); i++)
            for (const char *word = vocabulary[i].words; *word; word += *word == ' ') {
                size_t length = strcspn(word, " ");
                if (strncmp(text + at, word, length) == 0 && !found[at + length])
                    found[at + length] = found[at] | vocabulary[i].meaning;
                word += length;
            }
    return size <= MAX_HEADING_BYTES ? found[size] & ~(unsigned)FILLER : 0;
}

spf_heading spf_heading_read(const char *text)
{
    g_autofree char *before_note = g_strndup(text, strcspn(text, "(["));
    g_autofree char *letters = spf_words_joined(before_note);
    unsigned meanings = meanings_of(letters);
    if (meanings && (strchr(before_note, '#') || strstr(before_note, "°")))
        meanings |= NUMBER;
    for (size_t i = 0; i < SPF_COUNT(rules); i++)
        if ((meanings & ~rules[i].may) == rules[i].all)
            return rules[i].heading;
    return (spf_heading){0};
}

const char *spf_column_name(spf_column column)
{
    static const char *const names[SPF_COLUMN_COUNT] = {"id",   "name",  "first", "middle",
                                                        "last", "photo", "mask"};
    return (unsigned)column < SPF_COLUMN_COUNT ? names[column] : NULL;
}
