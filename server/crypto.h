/* The cryptography that gateways and private keys need, over Nettle. */
#ifndef SERVER_CRYPTO_H
#define SERVER_CRYPTO_H

#include "core/buffer.h"

/* Takes the same time wherever the two differ. */
bool crypto_equal(const char *one, const char *other);

/* Whether a signature, encoded as the name says, is the HMAC of the text. In constant time. */
bool crypto_is_sha1_base64(const char *signature, const char *key, const hm_buffer *text);
bool crypto_is_sha256_hex(const char *signature, const char *key, const hm_buffer *text);

/* Adds the HMAC-SHA256 of the text, in hex. */
void crypto_add_signature(hm_buffer *out, const char *key, const hm_buffer *text);

/* Keys and signatures are in hex. */
bool crypto_is_ed25519_key(const char *key);
bool crypto_is_ed25519_hex(const char *signature, const char *key, const hm_buffer *text);

/* Adds the SHA-256 digest of the text, in hex. */
void crypto_add_digest(hm_buffer *out, const char *text);
bool crypto_decode_base64(const char *text, hm_buffer *bytes);

#endif
