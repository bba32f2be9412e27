/* Numbers the people of a protocol as a gallery would tell them apart: by id, and where a photo has
 * none by name. A name alone stands for the person who has it with an id, if there is just one. */
#include "eval/labels.h"

#include <string.h>
#include <xxhash.h>

#include "core/error.h"
#include "core/util.h"

typedef struct key {
    char name[SPF_NAME_SIZE], id[SPF_ID_SIZE];
    spf_label *label;
} key;

static int by_id(const void *a, const void *b)
{
    return strcmp(((const key *)a)->id, ((const key *)b)->id);
}

/* Within a name, those without an id come last. */
static int by_name(const void *a, const void *b)
{
    int order = strcmp(((const key *)a)->name, ((const key *)b)->name);
    return order ? order : by_id(b, a);
}

static spf_status read_key(key *out, spf_label *label)
{
    const char *name = label->sample->name;
    *out = (key){.label = label};
    SPF_TRY(spf_id_normalise(out->id, label->sample->id));
    return out->id[0] && !(name && name[0]) ? SPF_OK : spf_name_normalise(out->name, name);
}

static void number_ids(spf_labels *labels, key *keys, size_t count)
{
    qsort(keys, count, sizeof *keys, by_id);
    for (size_t i = 0; i < count; i++)
        if (keys[i].id[0]) {
            labels->identities += i == 0 || by_id(&keys[i - 1], &keys[i]) != 0;
            keys[i].label->identity = (uint32_t)labels->identities - 1;
        }
}

static spf_status number_names(spf_labels *labels, key *keys, size_t count)
{
    qsort(keys, count, sizeof *keys, by_name);
    const key *first = keys; /* of the current name */
    for (const key *at = keys; at < keys + count; at++) {
        if (strcmp(at->name, first->name) != 0)
            first = at;
        if (at->id[0])
            continue;
        if (at > first && at[-1].id[0] && by_id(first, at - 1) != 0)
            return SPF_FAIL(SPF_ERR_AMBIGUOUS,
                            "a photo of \"%s\" has no id, but both %s and %s have that name",
                            at->name, at[-1].id, first->id);
        at->label->identity = at > first ? first->label->identity : (uint32_t)labels->identities++;
    }
    return SPF_OK;
}

static spf_status number_people(spf_labels *labels, spf_label *list, size_t count)
{
    key *keys = spf_alloc(count, sizeof *keys);
    if (!keys)
        return SPF_FAIL_MEMORY();
    spf_status status = SPF_OK;
    for (size_t i = 0; i < count && status == SPF_OK; i++)
        status = read_key(&keys[i], &list[i]);
    if (status == SPF_OK) {
        number_ids(labels, keys, count);
        status = number_names(labels, keys, count);
    }
    free(keys);
    return status;
}

static spf_status add_labels(spf_label *list, spf_samples samples, bool to_enrol)
{
    for (size_t i = 0; i < samples.count; i++) {
        const spf_sample *sample = &samples.items[i];
        spf_status fit =
            to_enrol && sample->face ? spf_face_check(NULL, sample->face) : SPF_ERR_FACE;
        if (fit != SPF_OK && fit != SPF_ERR_FACE)
            return fit;
        list[i] = (spf_label){sample, 0, fit == SPF_OK};
    }
    return SPF_OK;
}

static spf_status fill(spf_labels *labels, const spf_protocol *protocol)
{
    SPF_TRY(add_labels(labels->enroll, protocol->enroll, true));
    SPF_TRY(add_labels(labels->probe, protocol->probe, false));
    SPF_TRY(add_labels(labels->padding, protocol->padding, true));
    SPF_TRY(number_people(labels, labels->enroll, protocol->enroll.count + protocol->probe.count));
    return number_people(labels, labels->padding, protocol->padding.count);
}

spf_status spf_labels_create(spf_labels *out, const spf_protocol *protocol)
{
    size_t own = protocol->enroll.count + protocol->probe.count;
    spf_label *list = spf_zalloc(own + protocol->padding.count, sizeof *list);
    if (!list)
        return SPF_FAIL_MEMORY();
    *out = (spf_labels){protocol, list, list + protocol->enroll.count, list + own, 0};
    spf_status status = fill(out, protocol);
    if (status != SPF_OK)
        spf_labels_clear(out);
    return status;
}

void spf_labels_clear(spf_labels *labels)
{
    free(labels->enroll);
    *labels = (spf_labels){0};
}

uint64_t spf_labels_hash(const spf_labels *labels)
{
    const spf_protocol *p = labels->protocol;
    const uint64_t shape[] = {p->enroll.count,  p->probe.count, p->strangers.count,
                              p->padding.count, p->per_person,  p->people,
                              p->runs};
    uint64_t hash = XXH3_64bits_withSeed(shape, sizeof shape, p->seed);
    for (const spf_label *label = labels->enroll; label < labels->padding; label++)
        hash = XXH3_64bits_withSeed(&label->identity, sizeof label->identity, hash);
    return hash;
}
