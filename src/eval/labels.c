/* Gives each name of a protocol a number, and checks each face as enrolment would. */
#include "eval/cast.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"

typedef struct named {
    char name[SPF_NAME_SIZE];
    spf_member *member;
} named;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const named *)a)->name, ((const named *)b)->name);
}

static spf_status number_names(spf_cast *cast, spf_member *members, size_t count)
{
    named *sorted = spf_alloc(count, sizeof *sorted);
    if (!sorted)
        return SPF_FAIL_MEMORY();
    for (size_t i = 0; i < count; i++) {
        sorted[i].member = &members[i];
        spf_status status = spf_name_normalise(sorted[i].name, members[i].sample->name);
        if (status != SPF_OK) {
            free(sorted);
            return status;
        }
    }
    qsort(sorted, count, sizeof *sorted, by_name);
    for (size_t i = 0; i < count; i++) {
        cast->identities += i == 0 || by_name(&sorted[i - 1], &sorted[i]) != 0;
        sorted[i].member->identity = (uint32_t)cast->identities - 1;
    }
    free(sorted);
    return SPF_OK;
}

static spf_status add_members(spf_member *members, spf_samples samples, bool to_enrol)
{
    for (size_t i = 0; i < samples.count; i++) {
        const spf_sample *sample = &samples.items[i];
        spf_status fit =
            to_enrol && sample->face ? spf_face_check(NULL, sample->face) : SPF_ERR_FACE;
        if (fit != SPF_OK && fit != SPF_ERR_FACE)
            return fit;
        members[i] = (spf_member){sample, 0, fit == SPF_OK};
    }
    return SPF_OK;
}

static spf_status fill(spf_cast *cast, const spf_protocol *protocol)
{
    SPF_TRY(add_members(cast->enroll, protocol->enroll, true));
    SPF_TRY(add_members(cast->probe, protocol->probe, false));
    SPF_TRY(add_members(cast->padding, protocol->padding, true));
    SPF_TRY(number_names(cast, cast->enroll, protocol->enroll.count + protocol->probe.count));
    return number_names(cast, cast->padding, protocol->padding.count);
}

spf_status spf_cast_create(spf_cast *out, const spf_protocol *protocol)
{
    size_t own = protocol->enroll.count + protocol->probe.count;
    spf_member *members = spf_zalloc(own + protocol->padding.count, sizeof *members);
    if (!members)
        return SPF_FAIL_MEMORY();
    *out = (spf_cast){protocol, members, members + protocol->enroll.count, members + own, 0};
    spf_status status = fill(out, protocol);
    if (status != SPF_OK)
        spf_cast_clear(out);
    return status;
}

void spf_cast_clear(spf_cast *cast)
{
    free(cast->enroll);
    *cast = (spf_cast){0};
}
