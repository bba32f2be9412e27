/* The keys of `spectroface serve`. They are kept with the gallery, so that a change holds on every
 * server that shares it. The gallery never sees a key, only its SHA-256. */
#ifndef SPECTROFACE_KEYS_H
#define SPECTROFACE_KEYS_H

#include <spectroface/gallery.h>

#define SPF_KEY_HASH_SIZE 32

/* Each may do all that the later ones may. */
typedef enum spf_role { SPF_ROLE_ADMIN, SPF_ROLE_CLIENT, SPF_ROLE_KIOSK } spf_role;

typedef struct spf_key {
    int64_t number; /* never reused */
    spf_role role;
    uint8_t hash[SPF_KEY_HASH_SIZE];
    int64_t created;           /* milliseconds since 1970 */
    char label[SPF_NAME_SIZE]; /* spelled like a name; may be empty */
} spf_key;

/* Stores the key, and sets its `number` and `created`. */
SPF_API spf_status spf_gallery_add_key(spf_gallery *gallery, spf_key *key);

/* SPF_ERR_NOT_FOUND: no key has that number. */
SPF_API spf_status spf_gallery_revoke_key(spf_gallery *gallery, int64_t number);

/* The key is on loan for the call. */
typedef void spf_key_fn(void *user, const spf_key *key);

/* Gives each key, oldest first. */
SPF_API spf_status spf_gallery_keys(spf_gallery *gallery, spf_key_fn *receive, void *user);

#endif
