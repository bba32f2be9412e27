/* Making, finding and listing the server's keys.
 *
 * A key is 192 random bits in hexadecimal. That is too many to guess, so one SHA-256 protects the
 * stored copy as well as a slow password hash would. */
#ifndef CLI_KEYS_H
#define CLI_KEYS_H

#include <spectroface/keys.h>

#include "common/rows.h"

#define CLI_ROLES "admin|client|kiosk" /* in the order of spf_role */

enum { CLI_SECRET_SIZE = 49 };

spf_status cli_secret_create(char out[CLI_SECRET_SIZE]);
void cli_secret_hash(uint8_t out[SPF_KEY_HASH_SIZE], const char *secret);

const char *cli_role_name(spf_role role);

/* Stores a new key, and gives its row: the only one with the field `key`. `label` may be NULL. */
spf_status cli_key_add(json_t **out, spf_gallery *gallery, spf_role role, const char *label);

/* Gives the key with this hash, or one whose number is 0. */
spf_status cli_key_find(spf_key *out, spf_gallery *gallery, const uint8_t hash[SPF_KEY_HASH_SIZE]);

/* Gives an array of rows, also if it fails. */
spf_status cli_key_list(json_t **out, spf_gallery *gallery);

#endif
