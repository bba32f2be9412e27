/* The headers of image files, as far as we read them ourselves: every signature, and PNM whole. */
#include "fuzz.h"

#include "io/decode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (spf_kind_of(data, size) != SPF_KIND_PNM)
        return 0;
    spf_decoding job =
        spf_decoding_start(&(spf_load_options){.colour = size & 1, .min_pixels = size & 2});
    job.bytes = data;
    job.size = size;
    if (spf_decode_pnm(&job) == SPF_OK)
        expect((size_t)job.photo.width * (size_t)job.photo.height < size);
    free(job.rows.sums);
    spf_photo_clear(&job.photo);
    return 0;
}
