/* The files that are compiled in. */
#include "pages.h"
#include "api/routes.h"

static spf_status reply_file(http_request *request, const char *name, const char *type)
{
    for (const page_file *file = page_files; file->name && type; file++)
        if (g_str_equal(file->name, name))
            return http_reply_bytes(request, type, g_memdup2(file->bytes, file->size), file->size);
    return HTTP_REFUSE(request, 404, CODE_OTHER, "there is no such page");
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    return NULL;
}

spf_status get_page(http_request *request)
{
    const char *name = g_str_equal(request->argument, "kiosk") ? "kiosk.html" : request->argument;
    return reply_file(request, name, type_of(name));
}

spf_status get_openapi(http_request *request)
{
    return reply_file(request, "openapi.yaml", "application/yaml");
}
