/* Records: numbered runs of bytes with a checksum, which can be erased without a trace. */
#ifndef SPF_STORE_RECORDS_H
#define SPF_STORE_RECORDS_H

#include "store/transaction.h"

typedef struct spf_record_key {
    spf_record_kind kind;
    int64_t id;     /* from 1. Each kind must be put in ascending order. */
    uint64_t stamp; /* of the method that derived it, or 0. Under another it reads as damaged. */
} spf_record_key;

spf_status spf_store_put(spf_transaction *transaction, spf_record_key key, spf_span bytes);

/* A record that is missing counts as damaged. */
spf_status spf_store_get(spf_span *out, spf_transaction *transaction, spf_record_key key);

/* Gives the sound records of key.kind and key.stamp: those from key.id on in order, or those among
 * at most SPF_SQL_PARAMETERS `ids`. */
typedef spf_status spf_record_fn(void *context, int64_t id, spf_span bytes);
spf_status spf_store_scan(spf_transaction *transaction, spf_record_key key, spf_record_fn *receive,
                          void *context);
spf_status spf_store_get_many(spf_transaction *transaction, spf_record_key key, const int64_t *ids,
                              size_t count, spf_record_fn *receive, void *context);

/* The record in the current row's columns (checksum, data) from `column` on. NULL data if it is not
 * sound. */
spf_status spf_sql_record(spf_span *out, const spf_transaction *transaction, int column,
                          spf_record_key key);

/* Leaves nothing of the record's bytes in the file. Its number is not given out again. */
spf_status spf_store_erase(spf_transaction *transaction, spf_record_kind kind, int64_t id);
spf_status spf_store_erase_all(spf_transaction *transaction, spf_record_kind kind);

/* Erases the photo's record of every kind that a photo has. */
spf_status spf_store_erase_of_photo(spf_transaction *transaction, int64_t photo);

spf_status spf_store_next_id(int64_t *out, spf_transaction *transaction, spf_record_kind kind);

/* Checks the database's structure, and that no record is left of a removed person, photo or visit.
 */
spf_status spf_store_check_records(spf_transaction *transaction);

/* Statements that read all rows of a kind, in order, and insert one; for copying. */
typedef struct spf_table_sql {
    const char *select, *insert;
    const char *types; /* of the columns, as for spf_sql() */
    int format;        /* that first had it */
} spf_table_sql;

spf_table_sql spf_record_table(spf_record_kind kind);

#endif
