/* Making a method from its spec, and calling it. */
#include "methods/method.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

#include "core/error.h"
#include "core/util.h"

static const spf_method_class *class_at(size_t index)
{
    for (size_t i = 0; spf_method_classes[i]; i++)
        if (i == index)
            return spf_method_classes[i];
    return NULL;
}

bool spf_method_at(spf_method_info *out, size_t method)
{
    const spf_method_class *class = class_at(method);
    if (!class || !out)
        return false;
    *out = class->info;
    return true;
}

bool spf_method_option_at(spf_option_info *out, size_t method, size_t option)
{
    const spf_method_class *class = class_at(method);
    for (size_t i = 0; out && class && class->options[i].name; i++)
        if (i == option) {
            spf_option_describe(out, &class->options[i]);
            return true;
        }
    return false;
}

static bool is_named(const spf_method_class *class, const char *spec)
{
    size_t length = strcspn(spec, ":");
    return strlen(class->info.name) == length && strncasecmp(class->info.name, spec, length) == 0;
}

static spf_status find_class(const spf_method_class **out, const char *name, size_t length)
{
    for (size_t i = 0; (*out = spf_method_classes[i]); i++)
        if (is_named(*out, name))
            return SPF_OK;
    spf_error_set("there is no method \"%.*s\"", (int)length, name);
    for (size_t i = 0; spf_method_classes[i]; i++)
        spf_error_set("%s%s%s", spf_last_error(), i ? ", " : "; there are ",
                      spf_method_classes[i]->info.name);
    return SPF_ERR_ARGUMENT;
}

static void settle_sizes(spf_method *method)
{
    method->code_size = spf_round_up(method->code_size, SPF_ALIGN);
    method->detail_size = spf_round_up(method->detail_size, SPF_ALIGN);
    method->extra_size = spf_round_up(method->extra_size, SPF_ALIGN);
    method->probe_size =
        method->class->prepare ? spf_round_up(method->probe_size, SPF_ALIGN) : method->code_size;
}

spf_status spf_method_parse(spf_method **out, const char *spec, spf_isa isa)
{
    *out = NULL;
    if (!spec)
        spec = spf_method_default();
    if (strnlen(spec, SPF_SPEC_SIZE) == SPF_SPEC_SIZE)
        return SPF_FAIL(SPF_ERR_LIMIT, "a method's spec has at most %d bytes", SPF_SPEC_SIZE - 1);
    size_t length = strcspn(spec, ":");
    const spf_method_class *class;
    SPF_TRY(find_class(&class, spec, length));

    size_t head = spf_round_up(sizeof(spf_method), SPF_ALIGN);
    spf_method *method = spf_alloc(1, head + class->state_size);
    if (!method)
        return SPF_FAIL_MEMORY();
    *method = (spf_method){.holders = 1, .class = class, .isa = spf_isa_resolve(isa)};
    method->state = memset((char *)method + head, 0, class->state_size);
    snprintf(method->spec, sizeof method->spec, "%s", class->info.name);
    spf_status status = spf_options_parse(method->state, method->spec, method->template_spec,
                                          class->options, spec + length + (spec[length] == ':'));
    if (status == SPF_OK)
        status = class->init(method);
    if (status != SPF_OK) {
        spf_method_free(method);
        return status;
    }
    *out = method;
    return SPF_OK;
}

spf_status spf_method_create(spf_method **out, const char *spec, spf_isa isa)
{
    SPF_TRY(spf_method_parse(out, spec, isa));
    spf_method *method = *out;
    spf_status status = method->class->open ? method->class->open(method) : SPF_OK;
    settle_sizes(method);
    if (status != SPF_OK) {
        spf_method_free(method);
        *out = NULL;
    }
    return status;
}

void spf_method_copy(spf_method *out, const spf_method *method)
{
    size_t start = offsetof(spf_method, class); /* after the count of holders */
    memcpy((char *)out + start, (const char *)method + start, sizeof *out - start);
    out->holders = 1;
}

spf_method *spf_method_retain(spf_method *method)
{
    method->holders++;
    return method;
}

void spf_method_free(spf_method *method)
{
    if (!method || --method->holders > 0)
        return;
    if (method->class->release)
        method->class->release(method);
    free(method);
}

spf_status spf_method_check(spf_method_info *out, const char *spec)
{
    spf_method *method;
    SPF_TRY(spf_method_parse(&method, spec, SPF_ISA_BEST));
    if (out)
        *out = method->class->info;
    if (out && method->class->is_calibrated && !method->class->is_calibrated(method))
        out->lowest_false_match = 0;
    spf_method_free(method);
    return SPF_OK;
}

spf_status spf_method_normalise(char out[SPF_SPEC_SIZE], const char *spec)
{
    SPF_REQUIRE(out);
    spf_method *method;
    SPF_TRY(spf_method_parse(&method, spec, SPF_ISA_BEST));
    memcpy(out, method->spec, SPF_SPEC_SIZE);
    spf_method_free(method);
    return SPF_OK;
}

spf_status spf_method_load(spf_method *method, const void *basis, size_t size)
{
    SPF_TRY(method->class->load(method, basis, size));
    settle_sizes(method);
    return SPF_OK;
}

spf_status spf_method_fit(void **basis, size_t *size, spf_method *method,
                          const spf_face_source *faces, const spf_runtime *runtime)
{
    void *fitted = NULL;
    size_t bytes = 0;
    spf_status status = SPF_OK;
    if (method->class->fit) {
        SPF_TRY(method->class->fit(&fitted, &bytes, method, faces, runtime));
        status = spf_method_load(method, fitted, bytes);
    }
    if (status == SPF_OK && basis) {
        *basis = fitted;
        *size = bytes;
    } else {
        free(fitted);
    }
    return status;
}

spf_status spf_method_describe(void *code, void *detail, const spf_method *method,
                               const spf_face *face)
{
    memset(code, 0, method->code_size);
    if (method->detail_size)
        memset(detail, 0, method->detail_size);
    return method->class->describe(code, detail, method, face);
}

spf_status spf_method_prepare(void *probe, const spf_method *method, const spf_face *face)
{
    if (method->class->prepare)
        return method->class->prepare(probe, method, face);
    memset(probe, 0, method->code_size);
    return method->class->describe(probe, NULL, method, face);
}

uint64_t spf_method_stamp(const spf_method *method)
{
    char text[SPF_SPEC_SIZE + SPF_MODEL_HASH_SIZE];
    int length = snprintf(text, sizeof text, "%s%s", method->template_spec, method->model);
    uint64_t stamp =
        XXH3_64bits_withSeed(text, (size_t)length, (uint64_t)method->class->info.version);
    return stamp ? stamp : 1;
}
