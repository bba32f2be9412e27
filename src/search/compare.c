/* Comparing two faces: a search for one in a gallery of the other. */
#include "core/error.h"
#include "search/answer.h"
#include "search/index.h"

static spf_status read_only_face(spf_face **out, void *context, size_t photo)
{
    (void)photo;
    *out = spf_face_retain(*(const spf_face **)context);
    return SPF_OK;
}

spf_status spf_compare(spf_answer *out, const char *method, const spf_face *a, const spf_face *b,
                       const spf_search_options *options)
{
    SPF_REQUIRE(out);
    *out = (spf_answer){0};
    SPF_REQUIRE(a && b);
    spf_face_source enrolled = {1, 1, (uint32_t[]){0}, read_only_face, &a};
    spf_request request = {&b, 1, options, SPF_VERIFY_FALSE_MATCH,
                           .labels = {(const char *[]){"\0"}, (uint32_t[]){0}, (uint32_t[]){0}}};
    spf_index index = {0};
    spf_status status = spf_method_create(&index.method, method, SPF_ISA_BEST);
    if (status == SPF_OK)
        status = spf_index_derive(&index, &enrolled, NULL);
    if (status == SPF_OK)
        status = spf_request_answer(out, &request, index.method, &index.roster, NULL);
    spf_index_clear(&index);
    return status;
}
