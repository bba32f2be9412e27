#include "common/keys.h"

#include <errno.h>
#include <sys/random.h>

#include "common/attendance.h"

spf_status cli_secret_create(char out[CLI_SECRET_SIZE])
{
    uint8_t bytes[CLI_SECRET_SIZE / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return CLI_FAIL(SPF_ERR_IO, "the system gives no random bytes: %s", g_strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(out + 2 * i, 3, "%02x", bytes[i]);
    return SPF_OK;
}

void cli_secret_hash(uint8_t out[SPF_KEY_HASH_SIZE], const char *secret)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)secret, -1);
    g_checksum_get_digest(checksum, out, &(gsize){SPF_KEY_HASH_SIZE});
}

const char *cli_role_name(spf_role role)
{
    return role == SPF_ROLE_ADMIN ? "admin" : role == SPF_ROLE_CLIENT ? "client" : "kiosk";
}

static json_t *key_row(const spf_key *key)
{
    static const spf_site machine = {.zone = ""};
    return CLI_ROW({"number", json_integer(key->number)},
                   {"role", json_string(cli_role_name(key->role))},
                   {"label", cli_json_text(key->label[0] ? key->label : NULL)},
                   {"created", cli_json_time(&machine, key->created)});
}

spf_status cli_key_add(json_t **out, spf_gallery *gallery, spf_role role, const char *label)
{
    spf_key key = {.role = role};
    char secret[CLI_SECRET_SIZE];
    CLI_TRY(label ? spf_name_normalise(key.label, label) : SPF_OK);
    CLI_TRY(cli_secret_create(secret));
    cli_secret_hash(key.hash, secret);
    CLI_TRY(spf_gallery_add_key(gallery, &key));
    *out = key_row(&key);
    json_object_set_new(*out, "key", json_string(secret));
    return SPF_OK;
}

/* The time that this takes tells about hashes only, from which no key follows. */
static void take_if_wanted(void *wanted, const spf_key *key)
{
    if (memcmp(((spf_key *)wanted)->hash, key->hash, sizeof key->hash) == 0)
        *(spf_key *)wanted = *key;
}

spf_status cli_key_find(spf_key *out, spf_gallery *gallery, const uint8_t hash[SPF_KEY_HASH_SIZE])
{
    *out = (spf_key){0};
    memcpy(out->hash, hash, sizeof out->hash);
    return spf_gallery_keys(gallery, take_if_wanted, out);
}

static void append_row(void *rows, const spf_key *key)
{
    json_array_append_new(rows, key_row(key));
}

spf_status cli_key_list(json_t **out, spf_gallery *gallery)
{
    *out = json_array();
    return spf_gallery_keys(gallery, append_row, *out);
}
