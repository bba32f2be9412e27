#include "store/people.h"

#include "core/error.h"
#include "core/util.h"
#include "face/record.h"

/* Names and ids are looked up by 16 bits of their hash, too few to give a removed one away. */
static int64_t bucket_of(const char *text)
{
    return (int64_t)(spf_store_hash(spf_text_span(text), 0) & 0xffff);
}

static spf_status touch(spf_transaction *transaction, int64_t person)
{
    spf_numbers *touched = &transaction->touched;
    bool again = touched->count > 0 && touched->items[touched->count - 1] == person;
    return again ? SPF_OK : spf_numbers_add(touched, person);
}

/* Takes text up to a NUL, or all that is left, off the front. */
static bool take_text(char *out, size_t size, spf_span *rest)
{
    size_t length = strnlen(rest->data, rest->size), taken = length + (length < rest->size);
    bool fits = spf_span_to_text(out, size, (spf_span){rest->data, length});
    *rest = (spf_span){(const char *)rest->data + taken, rest->size - taken};
    return fits;
}

static bool decode_person(spf_person *out, spf_span rest)
{
    if (!rest.data || !take_text(out->name, sizeof out->name, &rest) ||
        !take_text(out->id, sizeof out->id, &rest))
        return false;
    out->consent = 0;
    *out->consent_note = '\0';
    if (rest.size < sizeof out->consent)
        return rest.size == 0;
    memcpy(&out->consent, rest.data, sizeof out->consent);
    rest =
        (spf_span){(const char *)rest.data + sizeof out->consent, rest.size - sizeof out->consent};
    return take_text(out->consent_note, sizeof out->consent_note, &rest);
}

static char *append(char *out, const void *bytes, size_t size)
{
    return (char *)memcpy(out, bytes, size) + size;
}

static spf_span encode_person(char out[sizeof(spf_person)], const spf_person *person)
{
    char *end = append(out, person->name, strlen(person->name) + 1);
    if (!*person->id && !person->consent && !*person->consent_note)
        return spf_text_span(out);
    end = append(end, person->id, strlen(person->id) + 1);
    end = append(end, &person->consent, sizeof person->consent);
    end = append(end, person->consent_note, strlen(person->consent_note));
    return (spf_span){out, (size_t)(end - out)};
}

#define PERSON_COLUMNS "person.id, person.name, person.bucket, person.checksum, n.checksum, n.data"
#define PEOPLE "person LEFT JOIN name n ON n.id = person.name"
enum { AFTER_PERSON = 6, AFTER_PHOTO = AFTER_PERSON + 4 };

static spf_status read_person(spf_person_row *out, const spf_transaction *transaction)
{
    int64_t number = spf_sql_number(transaction, 0);
    out->record = spf_sql_number(transaction, 1);
    if (number < 1 || number > INT32_MAX ||
        spf_sql_number(transaction, 3) !=
            spf_sql_checksum(number, out->record, spf_sql_number(transaction, 2)))
        return SPF_DAMAGED(transaction, "its list of people is altered");
    spf_span bytes;
    SPF_TRY(
        spf_sql_record(&bytes, transaction, 4, (spf_record_key){SPF_RECORD_NAME, out->record, 0}));
    out->damaged = !decode_person(&out->about, bytes);
    if (out->damaged)
        out->about = (spf_person){0};
    out->about.person = number;
    out->about.photos = 0;
    return SPF_OK;
}

#define PHOTO_COLUMNS "photo.id, photo.person, photo.digest, photo.checksum"

static int64_t photo_checksum(spf_photo_row photo)
{
    return spf_sql_checksum(photo.id, photo.person, (int64_t)photo.digest);
}

/* The columns may be empty, which gives no photo. */
static spf_status read_photo(spf_photo_row *out, const spf_transaction *transaction, int column)
{
    *out = (spf_photo_row){spf_sql_number(transaction, column),
                           spf_sql_number(transaction, column + 1),
                           (uint64_t)spf_sql_number(transaction, column + 2)};
    if (!out->id && !out->person)
        return SPF_OK;
    if (out->id < 1 || out->id > INT32_MAX ||
        spf_sql_number(transaction, column + 3) != photo_checksum(*out))
        return SPF_DAMAGED(transaction, "its list of photos is altered");
    return SPF_OK;
}

#define PEOPLE_WITH(columns, joins)                                                                \
    "SELECT " PERSON_COLUMNS ", " PHOTO_COLUMNS columns " FROM " PEOPLE                            \
    " LEFT JOIN photo ON photo.person = person.id" joins                                           \
    " WHERE person.id BETWEEN $1 AND $2 ORDER BY person.id, photo.id"
#define COLUMNS(table) ", " table ".checksum, " table ".data"
#define JOIN(table) " LEFT JOIN " table " ON " table ".id = photo.id"

static const char *const people_with[] = {
    [SPF_RECORD_SOURCE] = PEOPLE_WITH(COLUMNS("source"), JOIN("source")),
    [SPF_RECORD_CODE] = PEOPLE_WITH(COLUMNS("code"), JOIN("code")),
    [SPF_RECORD_DETAIL] =
        PEOPLE_WITH(COLUMNS("code") COLUMNS("detail"), JOIN("code") JOIN("detail"))};

static spf_status read_records(spf_photo_records *out, const spf_transaction *transaction,
                               spf_record_key key)
{
    *out = (spf_photo_records){0};
    if (key.kind == SPF_RECORD_SOURCE)
        return spf_sql_record(&out->source, transaction, AFTER_PHOTO, key);
    if (key.kind == SPF_RECORD_DETAIL)
        SPF_TRY(spf_sql_record(&out->detail, transaction, AFTER_PHOTO + 2, key));
    key.kind = SPF_RECORD_CODE;
    return spf_sql_record(&out->code, transaction, AFTER_PHOTO, key);
}

spf_status spf_store_people(spf_transaction *transaction, int64_t from, int64_t to,
                            spf_record_key extra, spf_member_fn *receive, void *context)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction, people_with[extra.kind], "ii", from, to));
    spf_person_row person = {0};
    while (row) {
        spf_photo_row photo;
        spf_photo_records records;
        int64_t before = person.about.person;
        SPF_TRY(read_person(&person, transaction));
        SPF_TRY(read_photo(&photo, transaction, AFTER_PERSON));
        if (person.about.person < before || (photo.id && photo.person != person.about.person))
            return SPF_LISTS_DISAGREE(transaction);
        extra.id = photo.id;
        SPF_TRY(read_records(&records, transaction, extra));
        SPF_TRY(receive(context, &person, photo, records));
        SPF_TRY(spf_sql_next(&row, transaction));
    }
    return SPF_OK;
}

spf_status spf_store_last_of_page(int64_t *out, spf_transaction *transaction, int64_t after,
                                  size_t count)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction,
                    "SELECT id FROM person WHERE id > $1 ORDER BY id LIMIT 1 OFFSET $2", "ii",
                    after, (int64_t)SPF_MIN(count - 1, (size_t)INT32_MAX)));
    *out = row ? spf_sql_number(transaction, 0) : INT64_MAX;
    return SPF_OK;
}

spf_status spf_store_person(spf_person_row *out, spf_transaction *transaction, int64_t person)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction,
                    "SELECT " PERSON_COLUMNS " FROM " PEOPLE " WHERE person.id = $1", "i", person));
    if (!row)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has no person %lld", transaction->label,
                        (long long)person);
    return read_person(out, transaction);
}

#define WITH_NAME(test)                                                                            \
    "SELECT " PERSON_COLUMNS " FROM " PEOPLE " WHERE person.bucket " test " ORDER BY person.id"
#define WITH_ID(test)                                                                              \
    "SELECT " PERSON_COLUMNS " FROM " PEOPLE                                                       \
    " WHERE person.id IN (SELECT person FROM person_id WHERE person_id.bucket " test ")"

spf_status spf_store_find_people(spf_numbers *out, spf_transaction *transaction, const char *name,
                                 const char *id)
{
    bool row = false;
    if (!*id || transaction->format > 1)
        SPF_TRY(spf_sql(&row, transaction, *id ? WITH_ID("= $1") : WITH_NAME("= $1"), "i",
                        bucket_of(*id ? id : name)));
    while (row) {
        spf_person_row person;
        SPF_TRY(read_person(&person, transaction));
        if (person.damaged)
            return SPF_DAMAGED(transaction, "the name of person %lld is altered, who may be \"%s\"",
                               (long long)person.about.person, *id ? id : name);
        if (*id ? strcmp(person.about.id, id) == 0 : strcmp(person.about.name, name) == 0)
            SPF_TRY(spf_numbers_add(out, person.about.person));
        SPF_TRY(spf_sql_next(&row, transaction));
    }
    return SPF_OK;
}

spf_status spf_store_find_taken(bool *taken, spf_transaction *transaction, const char *const *texts,
                                size_t count, bool as_id)
{
    int64_t buckets[SPF_SQL_PARAMETERS];
    size_t wanted = 0;
    for (size_t i = 0; i < count; i++)
        if (*texts[i])
            buckets[wanted++] = bucket_of(texts[i]);
    bool row = false;
    if (wanted > 0 && (!as_id || transaction->format > 1))
        SPF_TRY(spf_sql_list(&row, transaction,
                             as_id ? WITH_ID("IN " SPF_SQL_LIST) : WITH_NAME("IN " SPF_SQL_LIST),
                             buckets, wanted));
    while (row) {
        spf_person_row person;
        SPF_TRY(read_person(&person, transaction));
        const char *text = as_id ? person.about.id : person.about.name;
        for (size_t i = 0; i < count; i++)
            taken[i] |= person.damaged || strcmp(texts[i], text) == 0;
        SPF_TRY(spf_sql_next(&row, transaction));
    }
    return SPF_OK;
}

spf_status spf_store_delete_person(spf_transaction *transaction, const spf_person_row *person)
{
    int64_t number = person->about.person;
    SPF_TRY(spf_store_erase(transaction, SPF_RECORD_NAME, person->record));
    SPF_TRY(spf_sql(NULL, transaction, "DELETE FROM person_id WHERE person = $1", "i", number));
    SPF_TRY(spf_sql(NULL, transaction, "DELETE FROM person WHERE id = $1", "i", number));
    transaction->settings.people--;
    return touch(transaction, number);
}

spf_status spf_store_put_person(spf_transaction *transaction, spf_person_row *person)
{
    spf_person *about = &person->about;
    char bytes[sizeof *about];
    if (about->person)
        SPF_TRY(spf_store_delete_person(transaction, person));
    SPF_TRY(spf_store_next_id(&person->record, transaction, SPF_RECORD_NAME));
    SPF_TRY(spf_store_put(transaction, (spf_record_key){SPF_RECORD_NAME, person->record, 0},
                          encode_person(bytes, about)));
    if (!about->person)
        about->person = person->record;
    int64_t bucket = bucket_of(about->name);
    SPF_TRY(spf_sql(NULL, transaction, "INSERT INTO person VALUES($1, $2, $3, $4)", "iiii",
                    about->person, person->record, bucket,
                    spf_sql_checksum(about->person, person->record, bucket)));
    if (*about->id)
        SPF_TRY(spf_sql(NULL, transaction, "INSERT INTO person_id VALUES($1, $2)", "ii",
                        about->person, bucket_of(about->id)));
    transaction->settings.people++;
    return touch(transaction, about->person);
}

spf_status spf_store_photo(spf_photo_row *out, spf_transaction *transaction, int64_t photo)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction, "SELECT " PHOTO_COLUMNS " FROM photo WHERE id = $1", "i",
                    photo));
    if (!row)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has no photo %lld", transaction->label,
                        (long long)photo);
    return read_photo(out, transaction, 0);
}

spf_status spf_store_find_photo(spf_photo_row *out, spf_transaction *transaction, int64_t person,
                                uint64_t digest)
{
    bool row;
    *out = (spf_photo_row){0};
    SPF_TRY(spf_sql(&row, transaction,
                    "SELECT " PHOTO_COLUMNS " FROM photo WHERE person = $1 AND $2 IN (0, digest)"
                    " ORDER BY id LIMIT 1",
                    "ii", person, (int64_t)digest));
    return row ? read_photo(out, transaction, 0) : SPF_OK;
}

uint64_t spf_face_digest(spf_span record)
{
    return spf_store_hash(record, 0) | 1;
}

static spf_status count_photo(spf_transaction *transaction, int64_t person, int step)
{
    transaction->settings.photos += step;
    transaction->settings.photos_sequence = transaction->settings.sequence + 1;
    return touch(transaction, person);
}

static spf_status insert_photo_row(spf_transaction *transaction, spf_photo_row photo)
{
    SPF_TRY(spf_sql(NULL, transaction, "INSERT INTO photo VALUES($1, $2, $3, $4)", "iiii",
                    photo.person, photo.id, (int64_t)photo.digest, photo_checksum(photo)));
    return count_photo(transaction, photo.person, 1);
}

static spf_status delete_photo_row(spf_transaction *transaction, spf_photo_row photo)
{
    bool row;
    SPF_TRY(spf_sql(&row, transaction,
                    "DELETE FROM photo WHERE person = $1 AND id = $2 RETURNING id", "ii",
                    photo.person, photo.id));
    if (!row)
        return SPF_DAMAGED(transaction, "its photos are out of order");
    return count_photo(transaction, photo.person, -1);
}

spf_status spf_store_add_photo(spf_transaction *transaction, spf_photo_row *photo, spf_span face,
                               const char *source)
{
    SPF_TRY(spf_store_next_id(&photo->id, transaction, SPF_RECORD_FACE));
    SPF_TRY(insert_photo_row(transaction, *photo));
    SPF_TRY(spf_store_put(transaction, (spf_record_key){SPF_RECORD_FACE, photo->id, 0}, face));
    return spf_store_put(transaction, (spf_record_key){SPF_RECORD_SOURCE, photo->id, 0},
                         (spf_span){source, strnlen(source, SPF_NAME_SIZE - 1)});
}

spf_status spf_store_move_photo(spf_transaction *transaction, spf_photo_row photo, int64_t person)
{
    SPF_TRY(delete_photo_row(transaction, photo));
    photo.person = person;
    return insert_photo_row(transaction, photo);
}

spf_status spf_store_delete_photo(spf_transaction *transaction, spf_photo_row photo)
{
    SPF_TRY(spf_store_erase_of_photo(transaction, photo.id));
    return delete_photo_row(transaction, photo);
}

spf_status spf_store_face(spf_face **out, spf_transaction *transaction, int64_t photo)
{
    spf_span bytes;
    SPF_TRY(spf_store_get(&bytes, transaction, (spf_record_key){SPF_RECORD_FACE, photo, 0}));
    spf_status status = spf_face_decode(out, bytes.data, bytes.size);
    return status == SPF_ERR_DAMAGED ? SPF_DAMAGED(transaction, "%s", spf_last_error()) : status;
}
