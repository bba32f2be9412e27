/* A visit is an ordinary row, so that the space of expired ones is used again. Only its note, which
 * is free text about a person, is a record. */
#include "store/visits.h"

#include "core/error.h"
#include "core/util.h"
#include "store/people.h"

static int64_t checksum(const spf_visit_row *visit, int64_t note)
{
    int64_t numbers[] = {visit->number, visit->person, visit->first, visit->last,
                         visit->made,   visit->kind,   visit->day,   note};
    return (int64_t)spf_store_hash((spf_span){numbers, sizeof numbers},
                                   spf_store_hash(spf_text_span(visit->door), 0));
}

/* Erases the notes of the visits that a condition on $1 picks, and then the visits. */
#define ERASE_WHERE(transaction, condition, value)                                                 \
    erase(transaction,                                                                             \
          "UPDATE note SET checksum = NULL, data = NULL WHERE id IN"                               \
          " (SELECT note FROM visit WHERE note > 0 AND " condition ")",                            \
          "DELETE FROM visit WHERE " condition, value)

static spf_status erase(spf_transaction *transaction, const char *notes, const char *visits,
                        int64_t value)
{
    SPF_TRY(spf_sql(NULL, transaction, notes, "i", value));
    return spf_sql(NULL, transaction, visits, "i", value);
}

spf_status spf_store_delete_visit(spf_transaction *transaction, int64_t number)
{
    return ERASE_WHERE(transaction, "visit.id = $1", number);
}

spf_status spf_store_expire_visits(spf_transaction *transaction, int64_t time)
{
    bool any;
    SPF_TRY(spf_sql(&any, transaction,
                    "SELECT id FROM visit WHERE first < $1 AND last < $1 LIMIT 1", "i", time));
    return any ? ERASE_WHERE(transaction, "first < $1 AND last < $1", time) : SPF_OK;
}

static spf_status insert(spf_transaction *transaction, const spf_visit_row *visit)
{
    int64_t note = 0;
    if (*visit->note) {
        SPF_TRY(spf_store_next_id(&note, transaction, SPF_RECORD_NOTE));
        SPF_TRY(spf_store_put(transaction, (spf_record_key){SPF_RECORD_NOTE, note, 0},
                              spf_text_span(visit->note)));
    }
    return spf_sql(NULL, transaction,
                   "INSERT INTO visit VALUES($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
                   "iiiiiiiiib", visit->number, visit->person, visit->first, visit->last,
                   visit->made, (int64_t)visit->kind, (int64_t)visit->day, note,
                   checksum(visit, note), spf_text_span(visit->door));
}

spf_status spf_store_put_visit(spf_transaction *transaction, spf_visit_row *visit)
{
    spf_person_row person;
    SPF_TRY(spf_store_person(&person, transaction, visit->person));
    if (visit->number) {
        SPF_TRY(spf_store_delete_visit(transaction, visit->number));
    } else {
        bool row;
        SPF_TRY(spf_sql(&row, transaction, "SELECT max(id) FROM visit", ""));
        visit->number = SPF_CLAMP(spf_sql_number(transaction, 0), 0, INT64_MAX - 1) + 1;
    }
    return insert(transaction, visit);
}

static spf_status read_visit(spf_visit_row *out, const spf_transaction *transaction)
{
    out->number = spf_sql_number(transaction, 0);
    out->person = spf_sql_number(transaction, 1);
    out->first = spf_sql_number(transaction, 2);
    out->last = spf_sql_number(transaction, 3);
    out->made = spf_sql_number(transaction, 4);
    out->kind = (int32_t)spf_sql_number(transaction, 5);
    out->day = (int32_t)spf_sql_number(transaction, 6);
    int64_t note = spf_sql_number(transaction, 7);
    spf_span door, text;
    SPF_TRY(spf_sql_bytes(&door, transaction, 9));
    SPF_TRY(spf_sql_record(&text, transaction, 10, (spf_record_key){SPF_RECORD_NOTE, note, 0}));
    bool has_note = spf_span_to_text(out->note, sizeof out->note, text);
    if (!spf_span_to_text(out->door, sizeof out->door, door) || has_note != (note != 0) ||
        spf_sql_number(transaction, 8) != checksum(out, note))
        return SPF_DAMAGED(transaction, "a visit of person %lld is altered",
                           (long long)out->person);
    return SPF_OK;
}

#define VISITS_WHERE(condition)                                                                    \
    "SELECT visit.*, note.checksum, note.data FROM visit LEFT JOIN note ON note.id = visit.note"   \
    " WHERE first >= $1 AND first < $2" condition " ORDER BY first, visit.id"

spf_status spf_store_visits(spf_transaction *transaction, int64_t person, int64_t from, int64_t to,
                            spf_visit_row_fn *receive, void *context)
{
    bool row = false;
    if (transaction->format > 1)
        SPF_TRY(spf_sql(&row, transaction,
                        person ? VISITS_WHERE(" AND person = $3") : VISITS_WHERE(""),
                        person ? "iii" : "ii", from, to, person));
    spf_visit_row visit = {0};
    while (row) {
        SPF_TRY(read_visit(&visit, transaction));
        SPF_TRY(receive(context, &visit));
        SPF_TRY(spf_sql_next(&row, transaction));
    }
    return SPF_OK;
}

typedef struct visit_list {
    spf_visit_row *items;
    size_t count, capacity;
} visit_list;

static spf_status keep(void *context, const spf_visit_row *visit)
{
    visit_list *list = context;
    spf_visit_row *items = spf_grow(list->items, &list->capacity, list->count, sizeof *items);
    if (!items)
        return SPF_FAIL_MEMORY();
    list->items = items;
    items[list->count++] = *visit;
    return SPF_OK;
}

spf_status spf_store_move_visits(spf_transaction *transaction, int64_t person, int64_t into)
{
    visit_list moved = {0};
    spf_status status =
        into ? spf_store_visits(transaction, person, INT64_MIN, INT64_MAX, keep, &moved) : SPF_OK;
    if (status == SPF_OK)
        status = ERASE_WHERE(transaction, "person = $1", person);
    for (size_t i = 0; i < moved.count && status == SPF_OK; i++) {
        moved.items[i].person = into;
        status = insert(transaction, &moved.items[i]);
    }
    free(moved.items);
    return status;
}

spf_status spf_store_has_visits(bool *out, spf_transaction *transaction, int64_t person)
{
    return spf_sql(out, transaction, "SELECT id FROM visit WHERE person = $1 LIMIT 1", "i", person);
}
