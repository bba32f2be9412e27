/* A header, the crop row by row, and then any mask. */
#include "face/record.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

typedef struct header {
    uint16_t width, height;
    uint16_t cropped, masked;
    spf_rect box;
} header;

_Static_assert(sizeof(header) == 24 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "galleries are stored packed and little-endian");

spf_status spf_face_encode(void **out, size_t *size, const spf_face *face)
{
    header head = {(uint16_t)face->crop.width, (uint16_t)face->crop.height, face->cropped,
                   face->mask.pixels != NULL, face->box};
    size_t plane = (size_t)head.width * head.height;
    *size = sizeof head + (head.masked ? 2 : 1) * plane;
    uint8_t *bytes = *out = malloc(*size);
    if (!bytes)
        return SPF_FAIL_MEMORY();
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, face->crop.pixels, plane);
    if (face->mask.pixels)
        memcpy(bytes + sizeof head + plane, face->mask.pixels, plane);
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
    size_t plane = (size_t)head.width * head.height;
    if (plane > SPF_CROP_PIXELS || head.cropped > 1 || head.masked > 1 ||
        size != sizeof head + (head.masked ? 2 : 1) * plane ||
        !lies_within(head.box.x, head.box.width, head.width) ||
        !lies_within(head.box.y, head.box.height, head.height))
        return SPF_FAIL(SPF_ERR_DAMAGED, "a stored face makes no sense");

    SPF_TRY(spf_face_create(out, head.width, head.height, head.masked));
    spf_face *face = *out;
    const uint8_t *pixels = (const uint8_t *)bytes + sizeof head;
    face->cropped = head.cropped;
    face->box = head.box;
    memcpy(face->crop.pixels, pixels, plane);
    if (head.masked)
        memcpy(face->mask.pixels, pixels + plane, plane);
    return SPF_OK;
}
