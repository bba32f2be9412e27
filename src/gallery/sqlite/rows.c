/* Settings, people and photos: rows of numbers that tie the records together. */
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "gallery/sqlite/statement.h"

static spf_span text_bytes(const char *text)
{
    return (spf_span){text, strlen(text)};
}

static int64_t settings_checksum(const spf_settings *settings)
{
    double numbers[] = {settings->cropped,    (double)settings->revision, settings->derived,
                        settings->calibrated, settings->factor,           settings->false_match};
    uint64_t seed = spf_store_hash(text_bytes(settings->method), 0);
    return (int64_t)spf_store_hash((spf_span){numbers, sizeof numbers}, seed);
}

spf_status spf_store_read_settings(spf_settings *out, spf_store *store)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store,
                    "SELECT method, cropped, revision, derived, calibrated, factor, false_match,"
                    " checksum FROM settings WHERE id = 1",
                    ""));
    if (!row || sqlite3_column_type(row, 0) != SQLITE_TEXT)
        return SPF_DAMAGED(store, "its settings are missing");
    const char *method = (const char *)sqlite3_column_text(row, 0);
    if (!method)
        return SPF_FAIL_MEMORY();
    *out = (spf_settings){.cropped = sqlite3_column_int(row, 1),
                          .revision = sqlite3_column_int64(row, 2),
                          .derived = sqlite3_column_int(row, 3),
                          .calibrated = sqlite3_column_int(row, 4),
                          .factor = sqlite3_column_double(row, 5),
                          .false_match = sqlite3_column_double(row, 6)};
    snprintf(out->method, sizeof out->method, "%s", method);
    if (sqlite3_column_int64(row, 7) != settings_checksum(out))
        return SPF_DAMAGED(store, "its settings are altered");
    return SPF_OK;
}

spf_status spf_store_write_settings(spf_store *store, const spf_settings *settings)
{
    return spf_sql(NULL, store, "REPLACE INTO settings VALUES(1, ?, ?, ?, ?, ?, ?, ?, ?)",
                   "tiiiiddi", settings->method, (int64_t)settings->cropped, settings->revision,
                   (int64_t)settings->derived, (int64_t)settings->calibrated, settings->factor,
                   settings->false_match, settings_checksum(settings));
}

/* Names are looked up by 16 bits of their hash, which are too few to give a removed one away. */
static int64_t bucket_of(const char *name)
{
    return (int64_t)(spf_store_hash(text_bytes(name), 0) & 0xffff);
}

#define SELECT_PEOPLE                                                                              \
    "SELECT person.id, person.name, bucket, person.checksum, name.checksum, data"                  \
    " FROM person LEFT JOIN name ON name.id = person.name"

static spf_status visit_people(spf_store *store, sqlite3_stmt *row, spf_person_fn *visit,
                               void *context)
{
    while (row) {
        spf_person_row person = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
        if (sqlite3_column_int64(row, 3) !=
            spf_sql_checksum(person.id, person.name, sqlite3_column_int64(row, 2)))
            return SPF_DAMAGED(store, "its list of people is altered");
        spf_span bytes;
        SPF_TRY(
            spf_sql_record(&bytes, store, 4, (spf_record_key){SPF_RECORD_NAME, person.name, 0}));
        char name[SPF_NAME_SIZE];
        bool sound = bytes.data && bytes.size < sizeof name;
        if (sound) {
            memcpy(name, bytes.data, bytes.size);
            name[bytes.size] = '\0';
        }
        SPF_TRY(visit(context, person, sound ? name : NULL));
        SPF_TRY(spf_sql_next(&row, store));
    }
    return SPF_OK;
}

spf_status spf_store_people(spf_store *store, spf_person_fn *visit, void *context)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store, SELECT_PEOPLE " ORDER BY person.id", ""));
    return visit_people(store, row, visit, context);
}

typedef struct lookup {
    const spf_store *store;
    const char *name;
    spf_person_row *found;
} lookup;

static spf_status compare_name(void *context, spf_person_row person, const char *name)
{
    lookup *wanted = context;
    if (!name)
        return SPF_DAMAGED(wanted->store, "a name is altered, which may be \"%s\"", wanted->name);
    if (strcmp(name, wanted->name) == 0)
        *wanted->found = person;
    return SPF_OK;
}

spf_status spf_store_find_person(spf_person_row *out, spf_store *store, const char *name)
{
    sqlite3_stmt *row;
    *out = (spf_person_row){0};
    SPF_TRY(spf_sql(&row, store, SELECT_PEOPLE " WHERE bucket = ?", "i", bucket_of(name)));
    return visit_people(store, row, compare_name, &(lookup){store, name, out});
}

spf_status spf_store_name_person(spf_store *store, spf_person_row *person, const char *name)
{
    if (person->id)
        SPF_TRY(spf_store_erase(store, SPF_RECORD_NAME, person->name));
    SPF_TRY(spf_store_next_id(&person->name, store, SPF_RECORD_NAME));
    SPF_TRY(
        spf_store_put(store, (spf_record_key){SPF_RECORD_NAME, person->name, 0}, text_bytes(name)));
    if (!person->id)
        person->id = person->name;
    int64_t bucket = bucket_of(name);
    return spf_sql(NULL, store, "REPLACE INTO person VALUES(?, ?, ?, ?)", "iiii", person->id,
                   person->name, bucket, spf_sql_checksum(person->id, person->name, bucket));
}

static spf_status note_person(void *context, spf_person_row person, const char *name)
{
    (void)name;
    *(spf_person_row *)context = person;
    return SPF_OK;
}

spf_status spf_store_delete_person(spf_store *store, int64_t person)
{
    sqlite3_stmt *row;
    spf_person_row found = {0};
    SPF_TRY(spf_sql(&row, store, SELECT_PEOPLE " WHERE person.id = ?", "i", person));
    SPF_TRY(visit_people(store, row, note_person, &found));
    SPF_TRY(spf_store_erase(store, SPF_RECORD_NAME, found.name));
    return spf_sql(NULL, store, "DELETE FROM person WHERE id = ?", "i", person);
}

#define SELECT_PHOTOS "SELECT id, person, digest, checksum FROM photo"

static int64_t photo_checksum(spf_photo_row photo)
{
    return spf_sql_checksum(photo.id, photo.person, (int64_t)photo.digest);
}

static spf_status read_photo(spf_photo_row *out, const spf_store *store, sqlite3_stmt *row)
{
    *out = (spf_photo_row){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                           (uint64_t)sqlite3_column_int64(row, 2)};
    if (out->id < 1 || sqlite3_column_int64(row, 3) != photo_checksum(*out))
        return SPF_DAMAGED(store, "its list of photos is altered");
    return SPF_OK;
}

spf_status spf_store_photos(spf_store *store, spf_photo_fn *visit, void *context)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store, SELECT_PHOTOS " ORDER BY person, id", ""));
    while (row) {
        spf_photo_row photo;
        SPF_TRY(read_photo(&photo, store, row));
        SPF_TRY(visit(context, photo));
        SPF_TRY(spf_sql_next(&row, store));
    }
    return SPF_OK;
}

spf_status spf_store_find_photo(spf_photo_row *out, spf_store *store, spf_photo_row wanted)
{
    sqlite3_stmt *row;
    *out = (spf_photo_row){0};
    if (wanted.id)
        SPF_TRY(spf_sql(&row, store, SELECT_PHOTOS " WHERE id = ?", "i", wanted.id));
    else if (wanted.person)
        SPF_TRY(spf_sql(&row, store, SELECT_PHOTOS " WHERE person = ?1 AND ?2 IN (0, digest)", "ii",
                        wanted.person, (int64_t)wanted.digest));
    else
        SPF_TRY(spf_sql(&row, store, SELECT_PHOTOS, ""));
    return row ? read_photo(out, store, row) : SPF_OK;
}

spf_status spf_store_add_photo(spf_store *store, spf_photo_row photo)
{
    return spf_sql(NULL, store, "INSERT INTO photo VALUES(?, ?, ?, ?)", "iiii", photo.person,
                   photo.id, (int64_t)photo.digest, photo_checksum(photo));
}

static spf_status delete_row(spf_store *store, spf_photo_row photo)
{
    SPF_TRY(spf_sql(NULL, store, "DELETE FROM photo WHERE person = ? AND id = ?", "ii",
                    photo.person, photo.id));
    return sqlite3_changes(store->db) ? SPF_OK : SPF_DAMAGED(store, "its photos are out of order");
}

spf_status spf_store_move_photo(spf_store *store, spf_photo_row photo, int64_t person)
{
    SPF_TRY(delete_row(store, photo));
    photo.person = person;
    return spf_store_add_photo(store, photo);
}

spf_status spf_store_delete_photo(spf_store *store, spf_photo_row photo)
{
    for (spf_record_kind kind = SPF_RECORD_SOURCE; kind <= SPF_RECORD_DETAIL; kind++)
        SPF_TRY(spf_store_erase(store, kind, photo.id));
    return delete_row(store, photo);
}

spf_status spf_store_count(size_t *people, size_t *photos, spf_store *store)
{
    sqlite3_stmt *row;
    SPF_TRY(spf_sql(&row, store,
                    "SELECT (SELECT count(*) FROM person), (SELECT count(*) FROM photo)", ""));
    *people = (size_t)sqlite3_column_int64(row, 0);
    *photos = (size_t)sqlite3_column_int64(row, 1);
    return SPF_OK;
}
