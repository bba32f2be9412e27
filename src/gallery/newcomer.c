#include "gallery/newcomer.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"

void spf_newcomer_refuse(spf_newcomer *newcomer, spf_status status)
{
    newcomer->status = status;
    snprintf(newcomer->entry->reason, sizeof newcomer->entry->reason, "%s", spf_last_error());
}

spf_status spf_newcomers_find_new(spf_newcomer *group, size_t count, spf_transaction *transaction)
{
    spf_naming namings[SPF_SQL_PARAMETERS] = {0};
    const char *names[SPF_SQL_PARAMETERS], *ids[SPF_SQL_PARAMETERS];
    bool taken[SPF_SQL_PARAMETERS] = {false};
    for (size_t i = 0; i < count; i++) {
        const spf_enrolment *entry = group[i].entry;
        if (group[i].status == SPF_OK && !entry->to_person)
            SPF_TRY(spf_naming_make(&namings[i], entry->name, entry->id));
        names[i] = namings[i].name;
        ids[i] = namings[i].id;
        for (size_t earlier = 0; earlier < i; earlier++)
            taken[i] |= strcmp(names[i], names[earlier]) == 0 ||
                        (*ids[i] && strcmp(ids[i], ids[earlier]) == 0);
    }
    SPF_TRY(spf_store_find_taken(taken, transaction, names, count, false));
    SPF_TRY(spf_store_find_taken(taken, transaction, ids, count, true));
    for (size_t i = 0; i < count; i++)
        group[i].surely_new = !taken[i];
    return SPF_OK;
}

static spf_status find_namesake(spf_newcomer *newcomer, spf_transaction *transaction)
{
    spf_numbers found = {0};
    spf_status status = spf_store_find_people(&found, transaction, newcomer->owner.naming.name, "");
    for (size_t i = 0; i < found.count && status == SPF_OK && !newcomer->namesake; i++) {
        spf_person_row person;
        status = spf_store_person(&person, transaction, found.items[i]);
        if (status == SPF_OK && !*person.about.id)
            newcomer->namesake = found.items[i];
    }
    free(found.items);
    return status;
}

spf_status spf_newcomer_find_owner(spf_person_row *out, const spf_newcomer *newcomer,
                                   spf_transaction *transaction)
{
    const spf_enrolment *entry = newcomer->entry;
    if (entry->to_person)
        return spf_store_person(out, transaction, entry->to_person);
    spf_naming naming;
    SPF_TRY(spf_naming_make(&naming, entry->name, entry->id));
    *out = (spf_person_row){0};
    if (!newcomer->surely_new)
        SPF_TRY(spf_find_person(out, transaction, naming.name, naming.id));
    if (out->about.person)
        return SPF_OK;
    memcpy(out->about.name, naming.name, sizeof naming.name);
    memcpy(out->about.id, naming.id, sizeof naming.id);
    return SPF_OK;
}

spf_status spf_newcomer_look_up(spf_newcomer *newcomer, spf_transaction *transaction)
{
    spf_person_row person;
    SPF_TRY(spf_newcomer_find_owner(&person, newcomer, transaction));
    spf_identity *owner = &newcomer->owner;
    owner->person = person.about.person;
    memcpy(owner->naming.name, person.about.name, sizeof owner->naming.name);
    memcpy(owner->naming.id, person.about.id, sizeof owner->naming.id);
    char name[SPF_NAME_SIZE];
    const spf_enrolment *entry = newcomer->entry;
    newcomer->renames = !entry->to_person && spf_name_normalise(name, entry->name) == SPF_OK &&
                        strcmp(name, owner->naming.name) != 0;
    newcomer->namesake = 0;
    if (!owner->person && *owner->naming.id && !newcomer->surely_new)
        SPF_TRY(find_namesake(newcomer, transaction));
    spf_photo_row same = {0};
    int64_t holder = owner->person ? owner->person : newcomer->namesake;
    if (holder)
        SPF_TRY(spf_store_find_photo(&same, transaction, holder, newcomer->digest));
    newcomer->photo = same.id;
    return SPF_OK;
}
