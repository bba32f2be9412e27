#include "methods/roster.h"
#include "support/test.h"

enum { PEOPLE = 50 };

static int best_first(const void *a, const void *b)
{
    const spf_hit *x = a, *y = b;
    return x->score != y->score ? SPF_ORDER(y->score, x->score) : SPF_ORDER(x->person, y->person);
}

static void a_ranking_is_the_start_of_a_full_sort(void **state)
{
    (void)state;
    spf_random random = {1};
    for (size_t capacity = 1; capacity <= PEOPLE + 2; capacity++) {
        spf_hit all[PEOPLE], kept[PEOPLE + 2];
        spf_ranking ranking = {kept, .capacity = capacity};
        for (uint32_t i = 0; i < PEOPLE; i++) {
            all[i] = (spf_hit){i * 7 % PEOPLE, i, (float)spf_random_below(&random, 12)};
            spf_ranking_offer(&ranking, all[i]);
        }
        spf_ranking_sort(&ranking);
        qsort(all, PEOPLE, sizeof *all, best_first);
        assert_int_equal(ranking.count, SPF_MIN(capacity, PEOPLE));
        for (size_t i = 0; i < ranking.count; i++)
            assert_int_equal(kept[i].photo, all[i].photo);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ranking_is_the_start_of_a_full_sort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
