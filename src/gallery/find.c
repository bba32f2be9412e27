#include "gallery/find.h"

#include <ctype.h>
#include <stdio.h>

#include "core/error.h"
#include "core/util.h"

enum { MOST_LISTED = 6 };

spf_status spf_naming_make(spf_naming *out, const char *name, const char *id)
{
    SPF_TRY(spf_id_normalise(out->id, id));
    *out->name = '\0';
    if (!name && !*out->id)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a name or an id is needed");
    return name ? spf_name_normalise(out->name, name) : SPF_OK;
}

static spf_status fail_ambiguous(spf_transaction *transaction, const char *name,
                                 const spf_numbers *found)
{
    char list[MOST_LISTED * (SPF_ID_SIZE + 32)] = "";
    for (size_t i = 0; i < SPF_MIN(found->count, MOST_LISTED); i++) {
        spf_person_row person;
        SPF_TRY(spf_store_person(&person, transaction, found->items[i]));
        size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%sperson %lld with %s%s", i ? ", " : "",
                 (long long)found->items[i], *person.about.id ? "id " : "no id", person.about.id);
    }
    return SPF_FAIL(SPF_ERR_AMBIGUOUS, "%s has %zu people called \"%s\": %s%s", transaction->label,
                    found->count, name, list, found->count > MOST_LISTED ? " and others" : "");
}

spf_status spf_find_person(spf_person_row *out, spf_transaction *transaction, const char *name,
                           const char *id)
{
    spf_numbers found = {0};
    *out = (spf_person_row){0};
    spf_status status = spf_store_find_people(&found, transaction, name, id);
    if (status == SPF_OK && found.count > 0)
        status = found.count == 1 ? spf_store_person(out, transaction, found.items[0])
                                  : fail_ambiguous(transaction, name, &found);
    free(found.items);
    return status;
}

static int fold(char letter)
{
    return letter == '_' ? ' ' : (unsigned char)letter < 128 ? tolower(letter) : letter;
}

/* How many bytes must be inserted, deleted or replaced to make `a` into `b`, letter case aside
 * (Levenshtein's distance); or with `to_part`, into some part of `b`. */
static size_t edit_distance(const char *a, const char *b, bool to_part)
{
    size_t length = strlen(b), row[SPF_NAME_SIZE];
    for (size_t j = 0; j <= length; j++)
        row[j] = to_part ? 0 : j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (fold(*a) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = SPF_MIN(replaced, 1 + SPF_MIN(row[j], row[j - 1]));
        }
    }
    size_t least = row[length];
    for (size_t j = 0; to_part && j < length; j++)
        least = SPF_MIN(least, row[j]);
    return least;
}

typedef struct suggestion {
    const char *wanted;
    size_t distance; /* of the nearest so far, at first the least that is too far */
    char name[SPF_NAME_SIZE];
} suggestion;

/* A first or last name alone counts as one mistake. */
static spf_status consider(void *context, const spf_person_row *person, spf_photo_row photo,
                           spf_photo_records records)
{
    (void)photo, (void)records;
    suggestion *best = context;
    const char *name = person->about.name;
    size_t distance = 1 + edit_distance(best->wanted, name, true);
    if (distance <= best->distance) {
        size_t whole = edit_distance(best->wanted, name, false);
        distance = SPF_MIN(distance, whole);
    }
    if (*name && distance < best->distance) {
        best->distance = distance;
        memcpy(best->name, name, sizeof best->name);
    }
    return SPF_OK;
}

static spf_status fail_unknown(spf_transaction *transaction, const char *name)
{
    suggestion best = {name, (strlen(name) + 1) / 2, ""};
    SPF_TRY(spf_store_people(transaction, 1, INT64_MAX, (spf_record_key){.kind = SPF_RECORD_SOURCE},
                             consider, &best));
    spf_error_set("%s has nobody called \"%s\"", transaction->label, name);
    if (*best.name)
        spf_error_set("%s; did you mean \"%s\"?", spf_last_error(), best.name);
    return SPF_ERR_NOT_FOUND;
}

spf_status spf_require_person(spf_person_row *out, spf_transaction *transaction,
                              const spf_naming *wanted)
{
    SPF_TRY(spf_find_person(out, transaction, wanted->name, wanted->id));
    if (out->about.person)
        return SPF_OK;
    if (*wanted->id)
        return SPF_FAIL(SPF_ERR_NOT_FOUND, "%s has nobody with the id \"%s\"", transaction->label,
                        wanted->id);
    return fail_unknown(transaction, wanted->name);
}
