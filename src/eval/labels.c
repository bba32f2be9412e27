/* Gives each name of a protocol a number, and checks each face as enrolment would. */
#include "eval/labels.h"

#include <string.h>
#include <xxhash.h>

#include "core/error.h"
#include "core/util.h"

typedef struct named {
    char name[SPF_NAME_SIZE];
    spf_label *label;
} named;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const named *)a)->name, ((const named *)b)->name);
}

static spf_status number_names(spf_labels *labels, spf_label *list, size_t count)
{
    named *sorted = spf_alloc(count, sizeof *sorted);
    if (!sorted)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < count; i++) {
        sorted[i].label = &list[i];
        spf_status status = spf_name_normalise(sorted[i].name, list[i].sample->name);
        if (status != SPF_OK) {
            free(sorted);
            return status;
        }
    }
    qsort(sorted, count, sizeof *sorted, by_name);
    for (size_t i = 0; i < count; i++) {
        labels->identities += i == 0 || by_name(&sorted[i - 1], &sorted[i]) != 0;
        sorted[i].label->identity = (uint32_t)labels->identities - 1;
    }
    free(sorted);
    return SPF_OK;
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
    SPF_TRY(number_names(labels, labels->enroll, protocol->enroll.count + protocol->probe.count));
    return number_names(labels, labels->padding, protocol->padding.count);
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
