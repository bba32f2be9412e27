/* Nothing of a removed person stays in the file. */
#define _GNU_SOURCE /* NOLINT: for memmem() */
#include <unistd.h>

#include "gallery/handle.h"
#include "store/people.h"
#include "support/people.h"

enum { PIECE = 32 };

typedef struct piece {
    uint8_t bytes[PIECE];
} piece;

static size_t count_pieces(const char *path, const piece *pieces, size_t count)
{
    size_t size, found = 0;
    char *file = test_read_file(path, &size);
    for (size_t i = 0; i < count; i++)
        found += memmem(file, size, pieces[i].bytes, PIECE) != NULL;
    free(file);
    return found;
}

/* Pieces of what `with` holds and `without` does not. */
static size_t own_pieces(piece *out, size_t capacity, const char *with, const char *without)
{
    size_t size, other_size, count = 0;
    char *file = test_read_file(with, &size), *other = test_read_file(without, &other_size);
    for (size_t at = 0; at + PIECE <= size && count < capacity; at += 211) {
        bool seen[256] = {0};
        size_t variety = 0;
        for (size_t i = 0; i < PIECE; i++) {
            variety += !seen[(uint8_t)file[at + i]];
            seen[(uint8_t)file[at + i]] = true;
        }
        /* A half that the other file has too may be a neighbour's, or the page's bookkeeping. */
        if (variety > 12 && !memmem(other, other_size, file + at, PIECE / 2) &&
            !memmem(other, other_size, file + at + PIECE / 2, PIECE / 2))
            memcpy(out[count++].bytes, file + at, PIECE);
    }
    free(other);
    free(file);
    return count;
}

static bool holds_text(const char *path, const char *text)
{
    size_t size;
    char *file = test_read_file(path, &size);
    bool found = memmem(file, size, text, strlen(text));
    free(file);
    return found;
}

/* The last person is removed, so the others' records lie as in a gallery that never had them. */
static void crops_templates_and_bases_are_erased(void **state)
{
    (void)state;
    const char *methods[] = {NULL, "pca:size=24"};
    for (size_t m = 0; m < SPF_COUNT(methods); m++) {
        const char *path = test_scratch("with.db"), *without = test_scratch("without.db");
        test_make_gallery(without, methods[m], 3, 2);
        test_make_gallery(path, methods[m], 4, 2);
        test_sql(path, "PRAGMA secure_delete = ON; DELETE FROM history"); /* random, and nobody's */
        static piece pieces[1000];
        size_t count = own_pieces(pieces, SPF_COUNT(pieces), path, without);
        assert_that(count > 50 && holds_text(path, test_name(3)));

        spf_gallery *reader = test_open(path, SPF_OPEN_READ, NULL);
        spf_gallery *writer = test_open(path, SPF_OPEN_WRITE, NULL);
        assert_string_equal(test_nearest(reader, test_face(3, 0)).name, test_name(3));
        assert_ok(spf_gallery_remove_photo(writer, 8));
        assert_ok(spf_gallery_rename(writer, test_name(3), "Renamed", false));
        assert_ok(spf_gallery_remove(writer, "Renamed"));
        assert_int_equal(count_pieces(path, pieces, count), 0);
        assert_that(!holds_text(path, test_name(3)) && !holds_text(path, "Renamed"));
        assert_that(access(test_scratch("with.db-journal"), F_OK) != 0);
        assert_string_not_equal(test_nearest(reader, test_face(3, 0)).name, test_name(3));
        spf_gallery_close(writer);
        spf_gallery_close(reader);
    }
}

static spf_status add_and_delete_thousands(spf_transaction *transaction, void *context)
{
    (void)context;
    enum { PEOPLE = 30000 };
    spf_random random = {1};
    for (int i = 0; i < PEOPLE; i++) {
        spf_person_row row = {0};
        const char *fate = i % 5 ? "-gone" : "-kept";
        snprintf(row.about.name, sizeof row.about.name, "%0*d%s",
                 (int)spf_random_below(&random, 200), i, fate);
        snprintf(row.about.id, sizeof row.about.id, "%d%s", i, fate);
        assert_ok(spf_store_put_person(transaction, &row));
    }
    for (int64_t step = 0; step < PEOPLE; step++) {
        int64_t i = step * 7919 % PEOPLE;
        spf_person_row row;
        assert_ok(spf_store_person(&row, transaction, i + 1));
        if (i % 5)
            assert_ok(spf_store_delete_person(transaction, &row));
    }
    return SPF_OK;
}

/* With this many rows, deleting them would leave copies behind as SQLite rebalanced its pages. */
static void no_name_or_id_survives_among_thousands(void **state)
{
    (void)state;
    const char *path = test_scratch("many.db");
    spf_gallery *gallery = test_open(path, SPF_OPEN_CREATE, NULL);
    assert_ok(spf_gallery_write(gallery, add_and_delete_thousands, NULL));
    spf_gallery_close(gallery);
    assert_that(holds_text(path, "-kept") && !holds_text(path, "-gone"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crops_templates_and_bases_are_erased),
        cmocka_unit_test(no_name_or_id_survives_among_thousands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
