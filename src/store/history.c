/* A revision is random, so that no two galleries share one, and so that it says nothing of a name
 * that has been erased. */
#include "store/history.h"

#include <sys/random.h>

#include "core/error.h"
#include "core/util.h"
#include "store/records.h"

enum { CHANGES_KEPT = 1000 };

_Static_assert(sizeof(spf_settings) == 680, "the settings are part of the format");

static const spf_record_key settings_key = {SPF_RECORD_SETTINGS, 1, 0};

spf_status spf_store_read_settings(spf_transaction *transaction)
{
    spf_settings *settings = &transaction->settings;
    spf_connection *connection = transaction->connection;
    if (transaction->format == 1 && connection->backend->old_settings)
        return connection->backend->old_settings(settings, connection);
    spf_span bytes;
    spf_status status = spf_store_get(&bytes, transaction, settings_key);
    if (status != SPF_OK && status != SPF_ERR_DAMAGED)
        return status;
    if (status != SPF_OK || bytes.size != sizeof *settings)
        return SPF_DAMAGED(transaction, "its settings are missing or altered");
    memcpy(settings, bytes.data, sizeof *settings);
    settings->method[sizeof settings->method - 1] = settings->model[SPF_MODEL_HASH_SIZE - 1] = '\0';
    if ((uint64_t)settings->people > INT32_MAX || (uint64_t)settings->photos > INT32_MAX ||
        (uint64_t)settings->sequence > INT64_MAX / 2)
        return SPF_DAMAGED(transaction, "its settings are out of range");
    return SPF_OK;
}

static spf_status log_change(spf_transaction *transaction)
{
    const spf_settings *settings = &transaction->settings;
    spf_numbers *list = &transaction->touched;
    SPF_TRY(spf_numbers_add(list, 0));
    list->items[list->count - 1] = list->items[0];
    list->items[0] = settings->revision;
    SPF_TRY(spf_store_put(transaction, (spf_record_key){SPF_RECORD_HISTORY, settings->sequence, 0},
                          (spf_span){list->items, list->count * sizeof *list->items}));
    return spf_sql(NULL, transaction, "DELETE FROM history WHERE id <= $1", "i",
                   settings->sequence - CHANGES_KEPT);
}

spf_status spf_store_record_change(spf_transaction *transaction)
{
    spf_settings *settings = &transaction->settings;
    uint64_t random;
    if (getentropy(&random, sizeof random) != 0)
        return spf_fail_system(transaction->label);
    settings->sequence++;
    settings->revision = (int64_t)(random >> 1);
    SPF_TRY(log_change(transaction));
    SPF_TRY(spf_store_erase_all(transaction, SPF_RECORD_SETTINGS));
    return spf_store_put(transaction, settings_key, (spf_span){settings, sizeof *settings});
}

typedef struct walk {
    const spf_settings *earlier;
    spf_numbers *touched;
    int64_t expected; /* stops rising at a gap or at another gallery's change */
} walk;

static int64_t number_in(spf_span bytes, size_t index)
{
    int64_t number;
    memcpy(&number, (const char *)bytes.data + index * sizeof number, sizeof number);
    return number;
}

static spf_status take_change(void *context, int64_t sequence, spf_span bytes)
{
    walk *way = context;
    size_t count = bytes.size / sizeof(int64_t);
    bool is_start = sequence == way->earlier->sequence;
    if (sequence != way->expected || count == 0 ||
        (is_start && number_in(bytes, 0) != way->earlier->revision))
        return SPF_OK;
    way->expected++;
    for (size_t i = 1; i < count && way->touched && !is_start; i++)
        SPF_TRY(spf_numbers_add(way->touched, number_in(bytes, i)));
    return SPF_OK;
}

static void sort_distinct(spf_numbers *list)
{
    size_t kept = 0;
    qsort(list->items, list->count, sizeof *list->items, spf_numbers_order);
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

spf_status spf_store_follows(bool *out, spf_numbers *touched, spf_transaction *transaction,
                             const spf_settings *earlier)
{
    const spf_settings *now = &transaction->settings;
    *out = now->revision == earlier->revision;
    if (*out || now->sequence <= earlier->sequence)
        return SPF_OK;
    walk way = {earlier, touched, earlier->sequence};
    SPF_TRY(spf_store_scan(transaction, (spf_record_key){SPF_RECORD_HISTORY, earlier->sequence, 0},
                           take_change, &way));
    *out = way.expected == now->sequence + 1;
    if (touched && touched->count > 0)
        sort_distinct(touched);
    return SPF_OK;
}

spf_status spf_store_count_rows(size_t *people, size_t *photos, spf_transaction *transaction)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction,
                    "SELECT (SELECT count(*) FROM person), (SELECT count(*) FROM photo)", ""));
    *people = (size_t)spf_sql_number(transaction, 0);
    *photos = (size_t)spf_sql_number(transaction, 1);
    return SPF_OK;
}

spf_status spf_store_count(size_t *people, size_t *photos, spf_transaction *transaction)
{
    *people = (size_t)transaction->settings.people;
    *photos = (size_t)transaction->settings.photos;
    return transaction->format == 1 ? spf_store_count_rows(people, photos, transaction) : SPF_OK;
}
