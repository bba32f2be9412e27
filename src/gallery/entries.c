#include "gallery/entries.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "gallery/details.h"

enum { TEXT_BLOCK = 32 << 10, SPARE = 16 };

struct spf_text_block {
    struct spf_text_block *earlier;
    size_t used;
    char bytes[TEXT_BLOCK];
};

spf_status spf_entries_create(spf_entries **out, spf_method *method, size_t people, size_t photos,
                              bool all_details)
{
    spf_entries *entries = *out = calloc(1, sizeof *entries);
    if (!entries)
        return SPF_FAIL_MEMORY();
    people += people / 2 + SPARE;
    photos += photos / 2 + SPARE;
    entries->holders = 1;
    entries->index.method = spf_method_retain(method);
    entries->index.read_details = all_details ? NULL : spf_read_details;
    entries->numbers = spf_alloc(people, sizeof *entries->numbers);
    entries->names = spf_alloc(people, sizeof *entries->names);
    entries->photo_ids = spf_alloc(photos, sizeof *entries->photo_ids);
    spf_status status = entries->numbers && entries->names && entries->photo_ids
                            ? spf_index_allocate(&entries->index, people, photos)
                            : SPF_FAIL_MEMORY();
    if (status != SPF_OK) {
        spf_entries_release(entries);
        *out = NULL;
    }
    return status;
}

void spf_entries_release(spf_entries *entries)
{
    if (!entries || --entries->holders > 0)
        return;
    for (struct spf_text_block *block; (block = entries->text); free(block))
        entries->text = block->earlier;
    spf_index_clear(&entries->index);
    free(entries->numbers);
    free(entries->names);
    free(entries->photo_ids);
    free(entries);
}

spf_roster spf_entries_empty_roster(const spf_entries *entries)
{
    spf_roster roster = spf_index_first_people(&entries->index, 0);
    roster.numbers = entries->numbers;
    return roster;
}

bool spf_entries_have_room(const spf_entries *entries, const spf_roster *roster, size_t people,
                           size_t photos)
{
    return roster->people + people <= entries->index.roster.people &&
           roster->photos + photos <= entries->index.roster.photos;
}

static char *claim_text(spf_entries *entries, size_t size)
{
    struct spf_text_block *block = entries->text;
    if (!block || block->used + size > TEXT_BLOCK) {
        if (!(block = malloc(sizeof *block)))
            return NULL;
        block->earlier = entries->text;
        block->used = 0;
        entries->text = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

spf_status spf_entries_add_person(spf_entries *entries, spf_roster *roster, int64_t number,
                                  const char *name, const char *id)
{
    size_t name_size = strlen(name) + 1, id_size = strlen(id) + 1;
    char *text = claim_text(entries, name_size + id_size);
    if (!text)
        return SPF_FAIL_MEMORY();
    memcpy(text, name, name_size);
    memcpy(text + name_size, id, id_size);
    entries->numbers[roster->people] = (uint32_t)number;
    entries->names[roster->people++] = text;
    return SPF_OK;
}

void spf_entries_add_photo(spf_entries *entries, spf_roster *roster, int64_t id, const void *code,
                           const void *detail)
{
    spf_index *index = &entries->index;
    size_t photo = roster->photos++;
    entries->photo_ids[photo] = (uint32_t)id;
    index->person[photo] = (uint32_t)roster->people - 1;
    index->first[roster->people] = (uint32_t)roster->photos;
    spf_index_set(index, photo, code, detail);
}

spf_status spf_entries_add_all(spf_entries *entries, spf_roster *roster, const spf_entries *other,
                               const spf_roster *others)
{
    size_t size = entries->index.method->code_size;
    for (size_t person = 0; person < others->people; person++) {
        if (spf_roster_removed(others, person))
            continue;
        const char *name = other->names[person];
        SPF_TRY(spf_entries_add_person(entries, roster, other->numbers[person], name,
                                       name + strlen(name) + 1));
        for (size_t photo = others->first[person]; photo < others->first[person + 1]; photo++)
            spf_entries_add_photo(entries, roster, other->photo_ids[photo],
                                  others->codes + photo * size,
                                  spf_index_detail(&other->index, photo));
    }
    return SPF_OK;
}
