/* On x86-64, ONNX Runtime keeps a network's pictures in blocks of 8 or 16 channels, but has no
 * PRelu for that layout. It converts each picture before and after one, and so spends two fifths of
 * a face network's time. With a slope a for each channel,
 *
 *     PRelu(x) = x + (1 - a) Relu(-x)
 *
 * is two depthwise 1 x 1 convolutions, into which it fuses the Relu and the sum.
 *
 * Older exporters also list the weights as inputs. The runtime then takes them for variables, and
 * optimises nothing that has weights. Those inputs are dropped.
 *
 * No weights are moved for this. A field is dropped by giving it a number that readers skip, and a
 * second graph is appended, which they merge with the first. The runtime sorts the nodes. */
#include "models/rewrite.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "models/protobuf.h"

/* Field numbers and constants of onnx.proto. */
enum { MODEL_FORMAT = 1, MODEL_GRAPH = 7, UNLISTED_WEIGHTS_FORMAT = 4 };
enum { GRAPH_NODE = 1, GRAPH_RETIRED = 3, GRAPH_INITIALIZER = 5, GRAPH_INPUT = 11 };
enum { NODE_INPUT = 1, NODE_OUTPUT = 2, NODE_TYPE = 4, NODE_ATTRIBUTE = 5, NODE_DOMAIN = 7 };
enum { ATTRIBUTE_NAME = 1, ATTRIBUTE_INTEGER = 3, ATTRIBUTE_TYPE = 20, TYPE_INTEGER = 2 };
enum { TENSOR_SIZE = 1, TENSOR_TYPE = 2, TENSOR_FLOATS = 4, TENSOR_NAME = 8, TENSOR_RAW = 9 };
enum { TYPE_FLOAT = 1, VALUE_NAME = 1 };

/* Other numbers of channels, and other CPUs, are faster as they are. */
enum { BLOCK = 16, NAME_SIZE = 256 };
#ifdef __x86_64__
static const bool has_blocks = true;
#else
static const bool has_blocks = false;
#endif

static bool equal(spf_proto_span span, const void *bytes, size_t size)
{
    return span.size == size && (size == 0 || memcmp(span.bytes, bytes, size) == 0);
}

static void drop(spf_proto_field field)
{
    *field.start = (uint8_t)((*field.start & 0x87) | GRAPH_RETIRED << 3);
}

/* The tensor with this name; empty if there is none. */
static spf_proto_span find_weights(spf_proto_span graph, spf_proto_span name)
{
    for (spf_proto_field tensor; spf_proto_next(&tensor, &graph, GRAPH_INITIALIZER);)
        if (equal(spf_proto_get(tensor.content, TENSOR_NAME).content, name.bytes, name.size))
            return tensor.content;
    return (spf_proto_span){0};
}

typedef struct prelu {
    char input[NAME_SIZE], output[NAME_SIZE];
    const uint8_t *slopes; /* floats, not aligned */
    size_t channels;
} prelu;

/* They must have the shape channels x 1 x 1, perhaps after a 1. */
static bool read_slopes(prelu *out, spf_proto_span tensor)
{
    spf_proto_span values = spf_proto_get(tensor, TENSOR_RAW).content;
    if (values.size == 0)
        values = spf_proto_get(tensor, TENSOR_FLOATS).content;
    out->slopes = values.bytes;
    out->channels = values.size / sizeof(float);
    if (spf_proto_get(tensor, TENSOR_TYPE).integer != TYPE_FLOAT || out->channels == 0 ||
        out->channels % BLOCK != 0)
        return false;
    uint64_t sizes[5];
    size_t rank = 0;
    for (spf_proto_field size; rank < 5 && spf_proto_next(&size, &tensor, TENSOR_SIZE);)
        sizes[rank++] = size.integer;
    return (rank == 3 || (rank == 4 && sizes[0] == 1)) && sizes[rank - 3] == out->channels &&
           sizes[rank - 2] == 1 && sizes[rank - 1] == 1;
}

static bool read_name(char out[NAME_SIZE], spf_proto_span name)
{
    if (name.size == 0 || name.size >= NAME_SIZE)
        return false;
    memcpy(out, name.bytes, name.size);
    out[name.size] = '\0';
    return true;
}

static bool read_prelu(prelu *out, spf_proto_span node, spf_proto_span graph)
{
    spf_proto_span inputs = node;
    spf_proto_field x, slopes;
    return equal(spf_proto_get(node, NODE_TYPE).content, "PRelu", 5) &&
           spf_proto_get(node, NODE_DOMAIN).content.size == 0 &&
           spf_proto_next(&x, &inputs, NODE_INPUT) && read_name(out->input, x.content) &&
           read_name(out->output, spf_proto_get(node, NODE_OUTPUT).content) &&
           spf_proto_next(&slopes, &inputs, NODE_INPUT) &&
           read_slopes(out, find_weights(graph, slopes.content));
}

/* `second` may be NULL. Only a convolution has `groups`. */
static void put_node(spf_proto_writer *out, const char *output, const char *type, const char *first,
                     const char *second, size_t groups)
{
    size_t node = spf_proto_begin(out, GRAPH_NODE);
    spf_proto_put_text(out, NODE_INPUT, first);
    if (second)
        spf_proto_put_text(out, NODE_INPUT, second);
    spf_proto_put_text(out, NODE_OUTPUT, output);
    spf_proto_put_text(out, NODE_TYPE, type);
    if (groups) {
        size_t attribute = spf_proto_begin(out, NODE_ATTRIBUTE);
        spf_proto_put_text(out, ATTRIBUTE_NAME, "group");
        spf_proto_put_integer(out, ATTRIBUTE_INTEGER, groups);
        spf_proto_put_integer(out, ATTRIBUTE_TYPE, TYPE_INTEGER);
        spf_proto_end(out, attribute);
    }
    spf_proto_end(out, node);
}

/* A depthwise 1 x 1 kernel of -1, or else of 1 - a. */
static void put_kernel(spf_proto_writer *out, const char *name, const prelu *node, bool negates)
{
    size_t tensor = spf_proto_begin(out, GRAPH_INITIALIZER);
    for (int i = 0; i < 4; i++)
        spf_proto_put_integer(out, TENSOR_SIZE, i == 0 ? node->channels : 1);
    spf_proto_put_integer(out, TENSOR_TYPE, TYPE_FLOAT);
    spf_proto_put_text(out, TENSOR_NAME, name);
    size_t values = spf_proto_begin(out, TENSOR_RAW);
    for (size_t i = 0; i < node->channels; i++) {
        float slope;
        memcpy(&slope, node->slopes + i * sizeof slope, sizeof slope);
        spf_proto_append(out, &(float){negates ? -1 : 1 - slope}, sizeof slope);
    }
    spf_proto_end(out, values);
    spf_proto_end(out, tensor);
}

static void put_replacement(spf_proto_writer *out, const prelu *node)
{
    enum { MINUS_ONE, NEGATED, BELOW_ZERO, GAIN, CORRECTION, NAMES };
    char names[NAMES][NAME_SIZE + 32];
    for (int i = 0; i < NAMES; i++)
        snprintf(names[i], sizeof names[i], "%s/spf%d", node->output, i);
    put_kernel(out, names[MINUS_ONE], node, true);
    put_kernel(out, names[GAIN], node, false);
    put_node(out, names[NEGATED], "Conv", node->input, names[MINUS_ONE], node->channels);
    put_node(out, names[BELOW_ZERO], "Relu", names[NEGATED], NULL, 0);
    put_node(out, names[CORRECTION], "Conv", names[BELOW_ZERO], names[GAIN], node->channels);
    put_node(out, node->output, "Add", names[CORRECTION], node->input, 0);
}

static void replace_prelus(spf_proto_writer *out, spf_proto_span graph)
{
    spf_proto_span rest = graph;
    size_t added = spf_proto_begin(out, MODEL_GRAPH);
    for (spf_proto_field node; spf_proto_next(&node, &rest, GRAPH_NODE);) {
        prelu found;
        if (read_prelu(&found, node.content, graph)) {
            put_replacement(out, &found);
            drop(node);
        }
    }
    spf_proto_end(out, added);
}

static void drop_weights_from_inputs(spf_proto_span graph)
{
    spf_proto_span rest = graph;
    for (spf_proto_field input; spf_proto_next(&input, &rest, GRAPH_INPUT);)
        if (find_weights(graph, spf_proto_get(input.content, VALUE_NAME).content).size > 0)
            drop(input);
}

spf_status spf_model_rewrite(spf_model_file *file)
{
    spf_proto_span model = {file->bytes, file->size};
    spf_proto_span graph = spf_proto_get(model, MODEL_GRAPH).content;
    if (graph.size == 0)
        return SPF_OK;
    spf_proto_writer added = {0};
    uint64_t format = spf_proto_get(model, MODEL_FORMAT).integer;
    spf_proto_put_integer(&added, MODEL_FORMAT, SPF_MAX(format, UNLISTED_WEIGHTS_FORMAT));
    drop_weights_from_inputs(graph);
    if (has_blocks)
        replace_prelus(&added, graph);
    uint8_t *bytes = added.failed ? NULL : realloc(file->bytes, file->size + added.size);
    if (bytes) {
        memcpy(bytes + file->size, added.bytes, added.size);
        file->bytes = bytes;
        file->size += added.size;
    }
    free(added.bytes);
    return bytes ? SPF_OK : SPF_FAIL_MEMORY();
}
