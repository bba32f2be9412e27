/* Answering a request. */
#include "http/request.h"

/* Nothing is cached, as answers hold faces and names. A page runs only this server's scripts, and
 * no other site may frame or embed an answer. */
static const char *const common_headers[][2] = {
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
};

spf_status http_reply_with(http_request *request, const char *type, struct MHD_Response *response)
{
    if (!response)
        return CLI_FAIL(SPF_ERR_MEMORY, "out of memory");
    request->status = 200;
    request->response = response;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < G_N_ELEMENTS(common_headers); i++)
        MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
    return SPF_OK;
}

spf_status http_reply_bytes(http_request *request, const char *type, void *bytes, size_t size)
{
    return http_reply_with(request, type,
                           MHD_create_response_from_buffer_with_free_callback(size, bytes, g_free));
}

spf_status http_reply(http_request *request, unsigned status, json_t *json)
{
    char *text = json_dumps(json, HTTP_JSON_FLAGS);
    json_decref(json);
    CLI_TRY(http_reply_bytes(request, "application/json", text, strlen(text)));
    request->status = status;
    return SPF_OK;
}

/* Any other failure is the gallery's or the machine's, and may pass. */
static const struct {
    spf_status failure;
    unsigned status;
    http_code code;
} client_errors[] = {
    {SPF_ERR_ARGUMENT, 400, CODE_BAD_ARGUMENT}, {SPF_ERR_NOT_FOUND, 404, CODE_NOT_FOUND},
    {SPF_ERR_EXISTS, 409, CODE_EXISTS},         {SPF_ERR_LIMIT, 413, CODE_BAD_ARGUMENT},
    {SPF_ERR_FACE, 400, CODE_NO_FACE},          {SPF_ERR_AMBIGUOUS, 400, CODE_BAD_ARGUMENT},
};

void http_reply_failure(http_request *request, spf_status failure)
{
    for (size_t i = 0; i < G_N_ELEMENTS(client_errors) && !request->status; i++)
        if (client_errors[i].failure == failure) {
            request->status = client_errors[i].status;
            request->code = client_errors[i].code;
        }
    json_t *error = CLI_ROW({"message", cli_json_text(spf_last_error())},
                            {"code", json_integer(request->code)});
    if (http_reply(request, request->status ? request->status : 503, error) != SPF_OK)
        return;
    if (request->status == 429)
        MHD_add_response_header(request->response, MHD_HTTP_HEADER_RETRY_AFTER, "60");
}
