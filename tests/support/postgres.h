/* A private PostgreSQL server, which is started when first needed and goes with the program. */
#ifndef SPF_TESTS_POSTGRES_H
#define SPF_TESTS_POSTGRES_H

#include "support/test.h"

/* The URI of its database, with a password that begins with "secret". */
const char *test_postgres_uri(void);
int test_postgres_port(void);

/* The same, once any gallery has been taken out of the database. */
const char *test_postgres_blank(void);

void test_postgres_sql(const char *sql);

/* Gives tools/postgres.sh the command "crash" or "start". */
void test_postgres_control(const char *command);

#endif
