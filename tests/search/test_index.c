/* A method whose details are so large that an index keeps only two. */
#include "search/index.h"
#include "support/test.h"

enum { PHOTOS = 6, DETAIL = 30 << 20 };

static size_t reads;

static spf_status read_details(uint8_t *const *out, void *context, const uint32_t *photos,
                               size_t count)
{
    for (size_t i = 0; i < count; i++, reads++)
        out[i][DETAIL - 1] = (uint8_t)photos[i];
    return *(spf_status *)context;
}

static void assert_fetches(const spf_roster *roster, uint8_t *scratch, size_t expected_reads)
{
    const uint32_t photos[] = {3, 0, 2, 1};
    const void *details[4];
    reads = 0;
    assert_ok(roster->fetch(details, scratch, roster, photos, 4));
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(((const uint8_t *)details[i])[DETAIL - 1], roster->offset + photos[i]);
    assert_int_equal(reads, expected_reads);
}

static void details_past_the_budget_are_read_each_time(void **state)
{
    (void)state;
    spf_status outcome = SPF_OK;
    spf_index index = {.read_details = read_details};
    assert_ok(spf_method_create(&index.method, "spectroface", SPF_ISA_BEST));
    index.method->detail_size = DETAIL;
    spf_face_source faces = {3, PHOTOS, .person = (uint32_t[]){0, 0, 1, 2, 2, 2}};
    assert_ok(spf_index_reserve(&index, &faces));
    assert_memory_equal(index.first, ((uint32_t[]){0, 2, 3, 6}), 4 * sizeof(uint32_t));

    index.roster.reader = &outcome;
    uint8_t *scratch = spf_alloc(4, DETAIL);
    assert_that(scratch);
    assert_fetches(&index.roster, scratch, 4);
    assert_fetches(&index.roster, scratch, 2);
    index.roster.offset = 2;
    assert_fetches(&index.roster, scratch, 3);
    outcome = SPF_ERR_IO;
    const void *detail;
    assert_int_equal(index.roster.fetch(&detail, scratch, &index.roster, &(uint32_t){0}, 1),
                     SPF_ERR_IO);
    free(scratch);
    spf_index_clear(&index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(details_past_the_budget_are_read_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
