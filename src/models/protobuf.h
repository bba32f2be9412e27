/* The wire format of Protocol Buffers, as far as editing an ONNX file needs it. */
#ifndef SPF_MODELS_PROTOBUF_H
#define SPF_MODELS_PROTOBUF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A message, a text or an array. */
typedef struct spf_proto_span {
    uint8_t *bytes;
    size_t size;
} spf_proto_span;

typedef struct spf_proto_field {
    uint8_t *start;
    uint64_t integer;       /* 0 unless it is one */
    spf_proto_span content; /* empty for an integer */
} spf_proto_field;

/* Takes fields off the front of a message, up to the next one with this number. False at the end,
 * and where the message is malformed. */
bool spf_proto_next(spf_proto_field *out, spf_proto_span *rest, unsigned number);

/* The first field with this number; all zero if there is none. */
spf_proto_field spf_proto_get(spf_proto_span message, unsigned number);

/* Starts as all zero. Release with free(bytes), also after a failure. */
typedef struct spf_proto_writer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; /* for lack of memory */
} spf_proto_writer;

void spf_proto_put_integer(spf_proto_writer *out, unsigned number, uint64_t value);
void spf_proto_put_text(spf_proto_writer *out, unsigned number, const char *text);

/* What is written between these two, less than 4 GB, is the content of one field. */
size_t spf_proto_begin(spf_proto_writer *out, unsigned number);
void spf_proto_end(spf_proto_writer *out, size_t begun);
void spf_proto_append(spf_proto_writer *out, const void *bytes, size_t size);

#endif
