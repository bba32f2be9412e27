/* A rewritten or cached model gives what the file's own graph defines. */
#include <glob.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/util.h"
#include "models/model.h"
#include "models/protobuf.h"
#include "models/rewrite.h"
#include "support/test.h"

enum { SIDE = 4, AREA = SIDE * SIDE, MOST_CHANNELS = 32 };

typedef struct recipe {
    size_t channels;
    unsigned values_field; /* ONNX has two ways to store floats */
    unsigned format;       /* from 4 on, weights that are listed as inputs are variables */
    bool lists_weights;
} recipe;

static float weight(size_t index)
{
    return (float)(index % 7) / 3 - 1;
}

static float slope(size_t channel)
{
    return (float)(channel % 9) / 2 - 2;
}

static void put_value(spf_proto_writer *out, unsigned field, const char *name, const size_t *sizes,
                      size_t rank)
{
    size_t value = spf_proto_begin(out, field);
    spf_proto_put_text(out, 1, name);
    size_t type = spf_proto_begin(out, 2), tensor = spf_proto_begin(out, 1);
    spf_proto_put_integer(out, 1, 1);
    size_t shape = spf_proto_begin(out, 2);
    for (size_t i = 0; i < rank; i++) {
        size_t size = spf_proto_begin(out, 1);
        spf_proto_put_integer(out, 1, sizes[i]);
        spf_proto_end(out, size);
    }
    spf_proto_end(out, shape);
    spf_proto_end(out, tensor);
    spf_proto_end(out, type);
    spf_proto_end(out, value);
}

static void put_weights(spf_proto_writer *out, recipe how, const char *name, const size_t *sizes,
                        size_t rank, float (*value)(size_t))
{
    size_t tensor = spf_proto_begin(out, 5), count = 1;
    for (size_t i = 0; i < rank; count *= sizes[i++])
        spf_proto_put_integer(out, 1, sizes[i]);
    spf_proto_put_integer(out, 2, 1);
    spf_proto_put_text(out, 8, name);
    size_t values = spf_proto_begin(out, how.values_field);
    for (size_t i = 0; i < count; i++)
        spf_proto_append(out, &(float){value(i)}, sizeof(float));
    spf_proto_end(out, values);
    spf_proto_end(out, tensor);
    if (how.lists_weights)
        put_value(out, 11, name, sizes, rank);
}

static void put_node(spf_proto_writer *out, const char *output, const char *type, const char *input,
                     const char *weights)
{
    size_t node = spf_proto_begin(out, 1);
    spf_proto_put_text(out, 1, input);
    spf_proto_put_text(out, 1, weights);
    spf_proto_put_text(out, 2, output);
    spf_proto_put_text(out, 4, type);
    spf_proto_end(out, node);
}

/* A 1 x 1 convolution, and the same PRelu twice. */
static spf_model_file make_model(recipe how)
{
    spf_proto_writer out = {0};
    spf_proto_put_integer(&out, 1, how.format);
    size_t graph = spf_proto_begin(&out, 7);
    put_node(&out, "mixed", "Conv", "picture", "weights");
    put_node(&out, "once", "PRelu", "mixed", "slopes");
    put_node(&out, "twice", "PRelu", "once", "slopes");
    put_weights(&out, how, "weights", (size_t[]){how.channels, 3, 1, 1}, 4, weight);
    put_weights(&out, how, "slopes", (size_t[]){how.channels, 1, 1}, 3, slope);
    put_value(&out, 11, "picture", (size_t[]){1, 3, SIDE, SIDE}, 4);
    put_value(&out, 12, "twice", (size_t[]){1, how.channels, SIDE, SIDE}, 4);
    spf_proto_end(&out, graph);
    size_t operators = spf_proto_begin(&out, 8);
    spf_proto_put_integer(&out, 2, 9);
    spf_proto_end(&out, operators);
    assert_that(!out.failed);
    return (spf_model_file){.bytes = out.bytes, .size = out.size};
}

static void check_results(recipe how, const char *path)
{
    spf_model_file file = make_model(how);
    test_write_file(path, file.bytes, file.size);
    free(file.bytes);
    const spf_model *model;
    assert_ok(spf_model_open_file(&model, path));
    uint8_t pixels[3 * AREA];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i * 37);
    spf_planes picture = spf_planes_over(pixels, SIDE, SIDE);
    float results[MOST_CHANNELS * AREA];
    spf_model_output output = {NULL, results, how.channels * AREA};
    assert_ok(spf_model_run(&output, 1, model, &picture, SPF_INPUT_RGB));
    for (size_t i = 0; i < output.count; i++) {
        float expected = 0;
        for (size_t k = 0; k < 3; k++)
            expected += weight(i / AREA * 3 + k) * (float)pixels[k * AREA + i % AREA];
        for (int times = 0; times < 2 && expected < 0; times++)
            expected *= slope(i / AREA);
        assert_that(fabsf(results[i] - expected) < 1e-3F);
    }
}

static void results_stay_the_same(void **state)
{
    (void)state;
    test_use_models();
    setenv("XDG_CACHE_HOME", "/dev/null", 1);
    const recipe recipes[] = {
        {32, 9, 7, false}, {16, 4, 7, true}, {16, 9, 3, true}, {5, 9, 7, true}};
    for (size_t i = 0; i < SPF_COUNT(recipes); i++)
        check_results(recipes[i], test_scratch("%zu.onnx", i));
}

/* Each path is loaded anew, and all of them share the entry of their bytes. */
static void a_cache_entry_is_used_only_while_it_is_whole(void **state)
{
    (void)state;
    test_use_models();
    setenv("XDG_CACHE_HOME", test_scratch("cache"), 1);
    const recipe how = {32, 9, 7, false};
    check_results(how, test_scratch("first.onnx"));
    glob_t entries;
    assert_int_equal(glob(test_scratch("cache/spectroface/*"), 0, NULL, &entries), 0);
    assert_int_equal(entries.gl_pathc, 1);
    const char *entry = entries.gl_pathv[0];
    size_t size;
    free(test_read_file(entry, &size));
    for (size_t damage = 0; damage < 4; damage++) {
        char *written = test_read_file(entry, NULL);
        for (size_t i = size / 2; damage == 1 && i < size - 8; i++)
            written[i] ^= 1;
        unlink(entry);
        test_write_file(entry, written, damage < 2 ? size : (3 - damage) * size / 2);
        free(written);
        assert_int_equal(link(entry, test_scratch("link-%zu", damage)), 0);
        check_results(how, test_scratch("again-%zu.onnx", damage));
        struct stat after;
        assert_int_equal(stat(entry, &after), 0);
        assert_int_equal(after.st_nlink, damage ? 1 : 2); /* a replaced file has lost its link */
        assert_int_equal(after.st_size, size);
    }
    globfree(&entries);
}

static size_t count_after_rewrite(recipe how, unsigned field)
{
    spf_model_file file = make_model(how);
    assert_ok(spf_model_rewrite(&file));
    spf_proto_span model = {file.bytes, file.size};
    size_t count = 0;
    for (spf_proto_field graph, each; spf_proto_next(&graph, &model, 7);)
        while (spf_proto_next(&each, &graph.content, field))
            count++;
    free(file.bytes);
    return count;
}

static void only_what_is_slow_is_replaced(void **state)
{
    (void)state;
    assert_int_equal(count_after_rewrite((recipe){16, 9, 7, true}, 11), 1);
    assert_int_equal(count_after_rewrite((recipe){5, 9, 7, false}, 1), 3);
#ifdef __x86_64__
    assert_int_equal(count_after_rewrite((recipe){16, 9, 7, false}, 1), 9);
    assert_int_equal(count_after_rewrite((recipe){16, 4, 7, false}, 1), 9);
#endif
}

/* Each copy has its exact size, so that AddressSanitizer sees a read past it. */
static spf_status rewrite_copy(void *context)
{
    const spf_model_file *original = context;
    spf_model_file copy = {.bytes = malloc(original->size), .size = original->size};
    if (!copy.bytes)
        return SPF_ERR_MEMORY;
    memcpy(copy.bytes, original->bytes, copy.size);
    spf_status status = spf_model_rewrite(&copy);
    free(copy.bytes);
    return status;
}

static void damage_and_lack_of_memory_are_survived(void **state)
{
    (void)state;
    spf_model_file file = make_model((recipe){16, 9, 7, true});
    test_each_allocation(rewrite_copy, &file);
    uint8_t *bytes = file.bytes;
    for (size_t i = 0; i < file.size; i++) {
        assert_ok(rewrite_copy(&(spf_model_file){.bytes = bytes, .size = i + 1}));
        for (int bit = 0; bit < 8; bit++) {
            bytes[i] ^= (uint8_t)(1 << bit);
            assert_ok(rewrite_copy(&file));
            bytes[i] ^= (uint8_t)(1 << bit);
        }
    }
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_stay_the_same),
        cmocka_unit_test(a_cache_entry_is_used_only_while_it_is_whole),
        cmocka_unit_test(only_what_is_slow_is_replaced),
        cmocka_unit_test(damage_and_lack_of_memory_are_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
