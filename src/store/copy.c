/* Rows go across as they are, with their checksums, so damage is neither hidden nor in the way. */
#include "store/copy.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/util.h"
#include "store/history.h"
#include "store/records.h"

static const spf_table_sql row_tables[] = {
    {"SELECT * FROM person ORDER BY id", "INSERT INTO person VALUES($1, $2, $3, $4)", "iiii", 1},
    {"SELECT * FROM photo ORDER BY person, id", "INSERT INTO photo VALUES($1, $2, $3, $4)", "iiii",
     1},
    {"SELECT * FROM person_id ORDER BY person", "INSERT INTO person_id VALUES($1, $2)", "ii", 2},
    {"SELECT * FROM visit ORDER BY id",
     "INSERT INTO visit VALUES($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)", "iiiiiiiiib", 2},
    {"SELECT * FROM site", "INSERT INTO site VALUES($1, $2, $3)", "bbi", 2},
};

/* A photo has about this many rows, and progress is told after so many. */
enum { ROWS_A_PHOTO = 7, ROWS_A_REPORT = 256 };

typedef struct copying {
    const char *path;
    const spf_runtime *runtime;
    spf_transaction *from;
    size_t rows, expected_rows;
} copying;

static spf_status copy_row(spf_transaction *to, const spf_transaction *from, spf_table_sql table)
{
    spf_value values[SPF_SQL_PARAMETERS] = {0};
    int count = 0;
    for (; table.types[count]; count++) {
        values[count].is_number = table.types[count] == 'i';
        if (values[count].is_number)
            values[count].number = spf_sql_number(from, count);
        else
            SPF_TRY(spf_sql_bytes(&values[count].bytes, from, count));
    }
    return spf_sql_values(NULL, to, table.insert, values, (size_t)count);
}

static spf_status copy_table(spf_transaction *to, copying *job, spf_table_sql table)
{
    bool row = false;
    if (job->from->format >= table.format)
        SPF_TRY(spf_sql(&row, job->from, table.select, ""));
    while (row) {
        SPF_TRY(copy_row(to, job->from, table));
        if (++job->rows % ROWS_A_REPORT == 0 && job->from->connection->location->address)
            SPF_TRY(spf_progress(job->runtime, job->rows, SPF_MAX(job->rows, job->expected_rows)));
        SPF_TRY(spf_sql_next(&row, job->from));
    }
    return SPF_OK;
}

static spf_status fill(spf_transaction *to, void *context)
{
    copying *job = context;
    size_t people, photos;
    SPF_TRY(spf_store_count(&people, &photos, job->from));
    job->rows = 0;
    job->expected_rows = photos * ROWS_A_PHOTO;
    to->settings = job->from->settings;
    to->settings.people = (int64_t)people;
    to->settings.photos = (int64_t)photos;
    for (size_t i = 0; i < SPF_COUNT(row_tables); i++)
        SPF_TRY(copy_table(to, job, row_tables[i]));
    for (spf_record_kind kind = 0; kind < SPF_RECORD_KINDS; kind++)
        if (kind != SPF_RECORD_SETTINGS && kind != SPF_RECORD_HISTORY)
            SPF_TRY(copy_table(to, job, spf_record_table(kind)));
    return SPF_OK;
}

static spf_status copy_from(spf_transaction *from, void *context)
{
    copying *job = context;
    job->from = from;
    return spf_store_create(job->path, job->runtime, fill, job);
}

spf_status spf_store_copy(spf_store *store, const char *path, const spf_runtime *runtime)
{
    return spf_store_read_steadily(store, copy_from, &(copying){path, .runtime = runtime});
}
