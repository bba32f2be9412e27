/* A field is a varint of its number times 8 plus its type, and then its value. A varint has 7 bits
 * in each byte, lowest first, and the top bit set in all but the last. */
#include "models/protobuf.h"

#include <string.h>

#include "core/util.h"

enum { VARINT = 0, FIXED64 = 1, SIZED = 2, FIXED32 = 5 };

/* A size is written before it is known, so it is padded to so many bytes. */
enum { SIZE_BYTES = 5 };

static bool take_varint(uint64_t *out, spf_proto_span *rest)
{
    *out = 0;
    for (int shift = 0; shift < 64 && rest->size > 0; shift += 7) {
        uint8_t byte = *rest->bytes++;
        rest->size--;
        *out |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return true;
    }
    return false;
}

static bool take_value(spf_proto_field *out, spf_proto_span *rest, uint64_t type)
{
    if (type == VARINT)
        return take_varint(&out->integer, rest);
    uint64_t size = type == FIXED64 ? 8 : 4;
    bool known = type == SIZED ? take_varint(&size, rest) : type == FIXED64 || type == FIXED32;
    if (!known || size > rest->size)
        return false;
    out->content = (spf_proto_span){rest->bytes, (size_t)size};
    *rest = (spf_proto_span){rest->bytes + size, rest->size - (size_t)size};
    return true;
}

bool spf_proto_next(spf_proto_field *out, spf_proto_span *rest, unsigned number)
{
    uint64_t tag;
    do {
        *out = (spf_proto_field){.start = rest->bytes};
        if (!take_varint(&tag, rest) || !take_value(out, rest, tag & 7))
            return false;
    } while (tag >> 3 != number);
    return true;
}

spf_proto_field spf_proto_get(spf_proto_span message, unsigned number)
{
    spf_proto_field field;
    return spf_proto_next(&field, &message, number) ? field : (spf_proto_field){0};
}

void spf_proto_append(spf_proto_writer *out, const void *bytes, size_t size)
{
    if (out->failed || size == 0)
        return;
    uint8_t *grown = spf_grow(out->bytes, &out->capacity, out->size + size, 1);
    out->failed = !grown;
    if (grown) {
        out->bytes = grown;
        memcpy(grown + out->size, bytes, size);
        out->size += size;
    }
}

static void put_varint(spf_proto_writer *out, uint64_t value)
{
    for (; value >= 128; value >>= 7)
        spf_proto_append(out, &(uint8_t){(uint8_t)(value | 128)}, 1);
    spf_proto_append(out, &(uint8_t){(uint8_t)value}, 1);
}

void spf_proto_put_integer(spf_proto_writer *out, unsigned number, uint64_t value)
{
    put_varint(out, number << 3 | VARINT);
    put_varint(out, value);
}

void spf_proto_put_text(spf_proto_writer *out, unsigned number, const char *text)
{
    size_t field = spf_proto_begin(out, number);
    spf_proto_append(out, text, strlen(text));
    spf_proto_end(out, field);
}

size_t spf_proto_begin(spf_proto_writer *out, unsigned number)
{
    put_varint(out, number << 3 | SIZED);
    spf_proto_append(out, (uint8_t[SIZE_BYTES]){0}, SIZE_BYTES);
    return out->size;
}

void spf_proto_end(spf_proto_writer *out, size_t begun)
{
    size_t size = out->size - begun;
    for (size_t i = SIZE_BYTES; i > 0 && !out->failed; i--, size >>= 7)
        out->bytes[begun - i] = (uint8_t)((size & 127) | (i > 1 ? 128 : 0));
}
