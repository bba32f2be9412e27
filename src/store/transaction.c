#include "store/transaction.h"

#include <assert.h>
#include <stdarg.h>

#include "core/error.h"
#include "core/util.h"

spf_status spf_numbers_add(spf_numbers *numbers, int64_t number)
{
    int64_t *items = spf_grow(numbers->items, &numbers->capacity, numbers->count, sizeof *items);
    if (!items)
        return SPF_FAIL_MEMORY();
    numbers->items = items;
    items[numbers->count++] = number;
    return SPF_OK;
}

int spf_numbers_order(const void *a, const void *b)
{
    return SPF_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

spf_status spf_sql_values(bool *row, spf_transaction *transaction, const char *sql,
                          const spf_value *values, size_t count)
{
    transaction->wrote |= !row;
    return transaction->connection->backend->run(row, transaction->connection, sql, values, count);
}

spf_status spf_sql(bool *row, spf_transaction *transaction, const char *sql, const char *types, ...)
{
    spf_value values[SPF_SQL_PARAMETERS];
    size_t count = strlen(types);
    assert(count <= SPF_SQL_PARAMETERS);
    va_list arguments;
    va_start(arguments, types);
    for (size_t i = 0; i < count; i++)
        values[i] = types[i] == 'i' ? (spf_value){true, .number = va_arg(arguments, int64_t)}
                                    : (spf_value){.bytes = va_arg(arguments, spf_span)};
    va_end(arguments);
    return spf_sql_values(row, transaction, sql, values, count);
}

spf_status spf_sql_list(bool *row, spf_transaction *transaction, const char *sql,
                        const int64_t *numbers, size_t count)
{
    spf_value values[SPF_SQL_PARAMETERS];
    for (size_t i = 0; i < SPF_SQL_PARAMETERS; i++)
        values[i] = (spf_value){true, .number = numbers[i < count ? i : 0]};
    return spf_sql_values(row, transaction, sql, values, SPF_SQL_PARAMETERS);
}

spf_status spf_sql_next(bool *row, spf_transaction *transaction)
{
    return transaction->connection->backend->next(row, transaction->connection);
}

int64_t spf_sql_number(const spf_transaction *transaction, int column)
{
    return transaction->connection->backend->number(transaction->connection, column);
}

spf_status spf_sql_bytes(spf_span *out, const spf_transaction *transaction, int column)
{
    return transaction->connection->backend->bytes(out, transaction->connection, column);
}

int64_t spf_sql_checksum(int64_t a, int64_t b, int64_t c)
{
    int64_t numbers[] = {a, b, c};
    return (int64_t)spf_store_hash((spf_span){numbers, sizeof numbers}, 0);
}

bool spf_span_to_text(char *out, size_t size, spf_span bytes)
{
    bool fits = bytes.data && bytes.size < size;
    if (fits)
        memcpy(out, bytes.data, bytes.size);
    out[fits ? bytes.size : 0] = '\0';
    return fits;
}
