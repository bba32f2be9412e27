/* Reading a request's address and body. */
#include "http/request.h"

enum {
    FORM_BUFFER = 16 << 10,
    MAX_PARTS = 20000,
    MAX_JSON_TOKENS = 10000 /* parsed, each takes some 100 bytes */
};

static void free_part(void *pointer)
{
    http_part *part = pointer;
    g_free(part->field);
    g_free(part->file_name);
    g_string_free(part->content, true);
    g_free(part);
}

static http_part *add_part(http_request *request, const char *field, const char *file_name)
{
    http_part *part = g_new(http_part, 1);
    *part = (http_part){g_strdup(field), g_strdup(file_name), g_string_new(NULL)};
    g_ptr_array_add(request->parts, part);
    return part;
}

static enum MHD_Result take_form_data(void *user, enum MHD_ValueKind kind, const char *field,
                                      const char *file_name, const char *type, const char *encoding,
                                      const char *bytes, uint64_t offset, size_t size)
{
    (void)kind, (void)type, (void)encoding;
    http_request *request = user;
    GPtrArray *parts = request->parts;
    http_part *part = parts->len ? parts->pdata[parts->len - 1] : NULL;
    /* A part may begin with an empty piece, after which the offset is still 0. */
    bool continues = part && part->content->len == offset && g_strcmp0(part->field, field) == 0 &&
                     g_strcmp0(part->file_name, file_name) == 0;
    if (!continues)
        part = add_part(request, field, file_name);
    g_string_append_len(part->content, bytes, (gssize)size);
    return parts->len <= MAX_PARTS ? MHD_YES : MHD_NO;
}

static bool has_type(const http_request *request, const char *type)
{
    const char *given = http_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    return given && g_ascii_strncasecmp(given, type, strlen(type)) == 0;
}

void http_request_init(http_request *request, struct MHD_Connection *connection,
                       spf_gallery *gallery)
{
    *request = (http_request){
        .connection = connection,
        .gallery = gallery,
        .texts = g_string_chunk_new(256),
        .body = g_string_new(NULL),
        .parts = g_ptr_array_new_with_free_func(free_part),
    };
    if (has_type(request, "multipart/form-data"))
        request->form = MHD_create_post_processor(connection, FORM_BUFFER, take_form_data, request);
}

void http_request_clear(http_request *request)
{
    g_clear_pointer(&request->form, MHD_destroy_post_processor);
    g_clear_pointer(&request->response, MHD_destroy_response);
    g_string_chunk_free(request->texts);
    g_string_free(request->body, true);
    g_ptr_array_unref(request->parts);
    json_decref(request->json);
}

static spf_status refuse_form(void)
{
    return CLI_FAIL(SPF_ERR_ARGUMENT, "the form is malformed, or has more than %d parts",
                    MAX_PARTS);
}

spf_status http_request_append(http_request *request, const char *bytes, size_t size)
{
    if (request->form)
        return MHD_post_process(request->form, bytes, size) == MHD_YES ? SPF_OK : refuse_form();
    g_string_append_len(request->body, bytes, (gssize)size);
    return SPF_OK;
}

spf_status http_request_end(http_request *request)
{
    struct MHD_PostProcessor *form = g_steal_pointer(&request->form);
    return !form || MHD_destroy_post_processor(form) == MHD_YES ? SPF_OK : refuse_form();
}

const char *http_header(const http_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

spf_status http_unescape(const char **out, http_request *request, const char *escaped)
{
    if (!escaped || !escaped[0])
        return SPF_OK;
    g_autofree char *text = g_uri_unescape_string(escaped, NULL);
    if (!text)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "the address has a wrong %% escape");
    *out = g_string_chunk_insert(request->texts, text);
    return SPF_OK;
}

spf_status http_query_text(const char **out, http_request *request, const char *name)
{
    const char *escaped =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return http_unescape(out, request, escaped);
}

spf_status http_query_number(int64_t *out, http_request *request, const char *name)
{
    const char *text = NULL;
    CLI_TRY(http_query_text(&text, request, name));
    if (text && !g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, out, NULL))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s takes a whole number, not \"%s\"", name, text);
    return SPF_OK;
}

spf_status http_query_flag(bool *out, http_request *request, const char *name)
{
    const char *text = *out ? "true" : "false";
    CLI_TRY(http_query_text(&text, request, name));
    *out = g_ascii_strcasecmp(text, "true") == 0;
    if (!*out && g_ascii_strcasecmp(text, "false") != 0)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s takes true or false, not \"%s\"", name, text);
    return SPF_OK;
}

spf_status http_argument_number(int64_t *out, const http_request *request)
{
    if (!g_ascii_string_to_signed(request->argument, 10, 1, G_MAXINT64, out, NULL))
        return CLI_FAIL(SPF_ERR_NOT_FOUND, "nothing has the number \"%s\"", request->argument);
    return SPF_OK;
}

/* At least as many as the values that parsing would make. */
static size_t count_json_tokens(const GString *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->len; i++)
        count += text->str[i] == ',' || text->str[i] == '[' || text->str[i] == '{';
    return count;
}

spf_status http_json(json_t **out, http_request *request)
{
    json_error_t error;
    if (!request->json && count_json_tokens(request->body) > MAX_JSON_TOKENS)
        return CLI_FAIL(SPF_ERR_LIMIT, "the body has more than %d values", MAX_JSON_TOKENS);
    if (!request->json)
        request->json = json_loadb(request->body->str, request->body->len, 0, &error);
    *out = request->json;
    return *out ? SPF_OK : CLI_FAIL(SPF_ERR_ARGUMENT, "the body is not JSON: %s", error.text);
}

spf_status http_unpack(http_request *request, const char *format, ...)
{
    json_t *json;
    json_error_t error;
    CLI_TRY(http_json(&json, request));
    va_list arguments;
    va_start(arguments, format);
    int failed = json_vunpack_ex(json, &error, 0, format, arguments);
    va_end(arguments);
    return failed ? CLI_FAIL(SPF_ERR_ARGUMENT, "the body is wrong: %s", error.text) : SPF_OK;
}

const http_part *http_part_named(const http_request *request, const char *field)
{
    for (size_t i = 0; i < request->parts->len; i++) {
        const http_part *part = request->parts->pdata[i];
        if (g_strcmp0(part->field, field) == 0)
            return part;
    }
    return NULL;
}

/* Makes a part of a file that did not come in a form. */
static spf_status add_from_body(http_request *request, const char *field)
{
    const char *base64 = NULL;
    if (has_type(request, "application/json"))
        CLI_TRY(http_unpack(request, "{s?s}", field, &base64));
    else if (g_str_equal(field, "file") && request->body->len > 0)
        g_string_append_len(add_part(request, field, NULL)->content, request->body->str,
                            (gssize)request->body->len);
    if (base64) {
        gsize size;
        g_autofree guchar *bytes = g_base64_decode(base64, &size);
        g_string_append_len(add_part(request, field, NULL)->content, (char *)bytes, (gssize)size);
    }
    return SPF_OK;
}

spf_status http_file(const http_part **out, http_request *request, const char *field)
{
    CLI_TRY(http_part_named(request, field) ? SPF_OK : add_from_body(request, field));
    *out = http_part_named(request, field);
    return *out ? SPF_OK
                : HTTP_REFUSE(request, 400, CODE_MISSING_PART, "the request has no \"%s\"", field);
}
