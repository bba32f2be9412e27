/* Runs one list of tests on each back end. A test's state is the place for a new gallery. */
#ifndef SPF_TESTS_STORE_BOTH_H
#define SPF_TESTS_STORE_BOTH_H

#include "support/people.h"
#include "support/postgres.h"

static bool in_postgres;

static inline int find_place(void **state)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s", in_postgres ? test_postgres_blank() : test_scratch("g.db"));
    if (!in_postgres)
        remove(path);
    *state = path;
    return 0;
}

#define store_test(test) cmocka_unit_test_setup(test, find_place)

#define run_on_both(tests)                                                                         \
    (cmocka_run_group_tests_name("SQLite", tests, NULL, NULL) ||                                   \
     (in_postgres = true, cmocka_run_group_tests_name("PostgreSQL", tests, NULL, NULL)))

#endif
