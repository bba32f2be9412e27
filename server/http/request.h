/* One request: what a route's handler reads, and how it answers.
 *
 * A handler either calls one http_reply function or fails. A failure becomes CompreFace's error
 * object, {"message", "code"}, with an HTTP status that follows from the spf_status unless
 * HTTP_REFUSE() chose one. */
#ifndef SERVER_REQUEST_H
#define SERVER_REQUEST_H

#include <microhttpd.h>
#include <spectroface/keys.h>

#include "common/rows.h"

/* CompreFace's error codes. Its clients tell "no face" from other failures by them. */
typedef enum http_code {
    CODE_OTHER = 0,
    CODE_BAD_IMAGE = 21,
    CODE_NO_FACE = 28,
    CODE_SEVERAL_FACES = 31,
    CODE_MISSING_PARAMETER = 33,
    CODE_MISSING_PART = 34,
    CODE_BAD_ARGUMENT = 36,
    CODE_NOT_FOUND = 42,
    CODE_EXISTS = 43
} http_code;

/* A field or file of a multipart form. */
typedef struct http_part {
    char *field, *file_name;
    GString *content;
} http_part;

typedef struct http_request {
    struct MHD_Connection *connection;
    spf_gallery *gallery;
    spf_key key;          /* that it carried */
    const char *argument; /* the path's last variable part, such as a subject's name */
    GStringChunk *texts;  /* decoded parts of the address */
    GString *body;        /* unless it is a form */
    GPtrArray *parts;     /* of http_part, if it is */
    struct MHD_PostProcessor *form;
    json_t *json; /* the body, once it has been asked for */

    unsigned status;
    http_code code;
    struct MHD_Response *response;
} http_request;

typedef spf_status http_handler(http_request *request);

#define HTTP_REFUSE(request, http_status, error_code, ...)                                         \
    ((request)->status = (http_status), (request)->code = (error_code),                            \
     CLI_FAIL(SPF_ERR_ARGUMENT, __VA_ARGS__))

void http_request_init(http_request *request, struct MHD_Connection *connection,
                       spf_gallery *gallery);
void http_request_clear(http_request *request);

/* Takes the next piece of the body, and then its end. */
spf_status http_request_append(http_request *request, const char *bytes, size_t size);
spf_status http_request_end(http_request *request);

/* What these give lasts as long as the request. They leave *out as it is if the value is absent or
 * empty. */
const char *http_header(const http_request *request, const char *name);
spf_status http_unescape(const char **out, http_request *request, const char *escaped);
spf_status http_query_text(const char **out, http_request *request, const char *name);
spf_status http_query_number(int64_t *out, http_request *request, const char *name);
spf_status http_query_flag(bool *out, http_request *request, const char *name);

/* The argument as a whole number from 1. */
spf_status http_argument_number(int64_t *out, const http_request *request);

spf_status http_json(json_t **out, http_request *request);

/* Reads the JSON body as json_unpack() does. */
spf_status http_unpack(http_request *request, const char *format, ...);

/* NULL if the form has no such field. */
const http_part *http_part_named(const http_request *request, const char *field);

/* An uploaded file: the form's field of that name, the JSON body's in Base64, or for "file" also a
 * body that is neither. */
spf_status http_file(const http_part **out, http_request *request, const char *field);

/* These take over `json`, and `bytes`, which are from g_malloc(). */
spf_status http_reply(http_request *request, unsigned status, json_t *json);
spf_status http_reply_bytes(http_request *request, const char *type, void *bytes, size_t size);
spf_status http_reply_with(http_request *request, const char *type, struct MHD_Response *response);

/* Answers with spf_last_error(). */
void http_reply_failure(http_request *request, spf_status failure);

#define HTTP_JSON_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(15))

#endif
