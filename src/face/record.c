/* A header, the crop row by row, any mask, and any chroma planes. */
#include "face/record.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

typedef struct header {
    uint16_t width, height;
    uint16_t cropped, planes;
    spf_rect box;
} header;

_Static_assert(sizeof(header) == 24 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "galleries are stored packed and little-endian");

spf_status spf_face_encode(void **out, size_t *size, const spf_face *face)
{
    header head = {(uint16_t)face->crop.width, (uint16_t)face->crop.height, face->cropped,
                   (uint16_t)spf_face_planes(face), face->box};
    *size = sizeof head + spf_face_bytes(head.width, head.height, head.planes);
    uint8_t *bytes = *out = malloc(*size);
    if (!bytes)
        return SPF_FAIL_MEMORY();
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, face->crop.pixels, *size - sizeof head);
    return SPF_OK;
}

/* False for NaN too. */
static bool lies_within(float start, float length, int size)
{
    return start >= 0 && length > 0 && start + length <= (float)size;
}

spf_status spf_face_decode(spf_face **out, const void *bytes, size_t size)
{
    header head = {0};
    *out = NULL;
    if (size >= sizeof head)
        memcpy(&head, bytes, sizeof head);
    if ((size_t)head.width * head.height > SPF_CROP_PIXELS || head.cropped > 1 ||
        head.planes > (SPF_WITH_MASK | SPF_WITH_CHROMA) ||
        size != sizeof head + spf_face_bytes(head.width, head.height, head.planes) ||
        !lies_within(head.box.x, head.box.width, head.width) ||
        !lies_within(head.box.y, head.box.height, head.height))
        return SPF_FAIL(SPF_ERR_DAMAGED, "a stored face makes no sense");

    SPF_TRY(spf_face_create(out, head.width, head.height, head.planes));
    (*out)->cropped = head.cropped;
    (*out)->box = head.box;
    memcpy((*out)->crop.pixels, (const uint8_t *)bytes + sizeof head, size - sizeof head);
    return SPF_OK;
}
