/* What `spectroface keys` does, for the pages. */
#include "common/keys.h"
#include "api/routes.h"

spf_status list_keys(http_request *request)
{
    g_autoptr(json_t) keys = NULL;
    CLI_TRY(cli_key_list(&keys, request->gallery));
    return http_reply(request, 200, CLI_ROW({"keys", json_incref(keys)}));
}

static spf_status reply_new_key(http_request *request, spf_role role, const char *label)
{
    json_t *row;
    CLI_TRY(cli_key_add(&row, request->gallery, role, label));
    return http_reply(request, 201, row);
}

spf_status add_key(http_request *request)
{
    const char *name, *label = NULL;
    CLI_TRY(http_unpack(request, "{s:s, s?s !}", "role", &name, "label", &label));
    for (spf_role role = 0; role <= SPF_ROLE_KIOSK; role++)
        if (g_str_equal(name, cli_role_name(role)))
            return reply_new_key(request, role, label);
    return CLI_FAIL(SPF_ERR_ARGUMENT, "role takes " CLI_ROLES);
}

spf_status revoke_key(http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    CLI_TRY(spf_gallery_revoke_key(request->gallery, number));
    return http_reply(request, 200, json_object());
}

spf_status sign_in(http_request *request)
{
    return reply_new_key(request, SPF_ROLE_ADMIN, "A browser");
}
