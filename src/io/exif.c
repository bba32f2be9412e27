/* The one EXIF tag that we read. */
#include <libexif/exif-data.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "io/decode.h"

spf_status spf_decoding_read_exif(spf_decoding *job, const uint8_t *tags, size_t size)
{
    /* libexif wants the mark that comes before the tags in a JPEG, and reads no more than that
     * format can hold. */
    size = SPF_MIN(size, UINT16_MAX);
    uint8_t *marked = malloc(sizeof SPF_EXIF_MARK + size);
    if (!marked)
        return SPF_FAIL_MEMORY();
    memcpy(marked, SPF_EXIF_MARK, sizeof SPF_EXIF_MARK);
    memcpy(marked + sizeof SPF_EXIF_MARK, tags, size);
    ExifData *exif = exif_data_new_from_data(marked, (unsigned)(sizeof SPF_EXIF_MARK + size));
    free(marked);
    if (!exif)
        return SPF_FAIL_MEMORY();
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        job->orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return SPF_OK;
}
