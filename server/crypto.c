#include "server/crypto.h"

#include <nettle/base16.h>
#include <nettle/base64.h>
#include <nettle/eddsa.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>
#include <nettle/sha2.h>
#include <string.h>

static void digest_of(const char *text, uint8_t digest[SHA256_DIGEST_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, strlen(text), (const uint8_t *)text);
    sha256_digest(&hash, SHA256_DIGEST_SIZE, digest);
}

/* Comparing digests means that texts of different lengths need no early exit. */
bool crypto_equal(const char *one, const char *other) {
    uint8_t digests[2][SHA256_DIGEST_SIZE];
    digest_of(one, digests[0]);
    digest_of(other, digests[1]);
    return memeql_sec(digests[0], digests[1], SHA256_DIGEST_SIZE) != 0;
}

static void add_hex(hm_buffer *out, const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char digits[BASE16_ENCODE_LENGTH(1)];
        base16_encode_single(digits, bytes[i]);
        hm_buffer_add_bytes(out, digits, sizeof digits);
    }
}

void crypto_add_digest(hm_buffer *out, const char *text) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    digest_of(text, digest);
    add_hex(out, digest, sizeof digest);
}

bool crypto_decode_base64(const char *text, hm_buffer *bytes) {
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    for (; *text; text++) {
        uint8_t byte = 0;
        int decoded = base64_decode_single(&decoder, &byte, *text);
        if (decoded < 0)
            return false;
        hm_buffer_add_bytes(bytes, (const char *)&byte, (size_t)decoded);
    }
    return base64_decode_final(&decoder) && !bytes->overflowed;
}

bool crypto_is_sha1_base64(const char *signature, const char *key, const hm_buffer *text) {
    struct hmac_sha1_ctx hmac;
    uint8_t digest[SHA1_DIGEST_SIZE];
    hmac_sha1_set_key(&hmac, strlen(key), (const uint8_t *)key);
    hmac_sha1_update(&hmac, text->length, (const uint8_t *)text->text);
    hmac_sha1_digest(&hmac, sizeof digest, digest);
    char expected[BASE64_ENCODE_RAW_LENGTH(sizeof digest) + 1] = {0};
    base64_encode_raw(expected, sizeof digest, digest);
    return crypto_equal(signature, expected) && !text->overflowed;
}

void crypto_add_signature(hm_buffer *out, const char *key, const hm_buffer *text) {
    struct hmac_sha256_ctx hmac;
    uint8_t digest[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&hmac, strlen(key), (const uint8_t *)key);
    hmac_sha256_update(&hmac, text->length, (const uint8_t *)text->text);
    hmac_sha256_digest(&hmac, sizeof digest, digest);
    add_hex(out, digest, sizeof digest);
}

bool crypto_is_sha256_hex(const char *signature, const char *key, const hm_buffer *text) {
    hm_buffer expected = HM_BUFFER(2 * SHA256_DIGEST_SIZE + 1);
    crypto_add_signature(&expected, key, text);
    return crypto_equal(signature, expected.text) && !text->overflowed;
}

/* Whether the text is exactly `size` bytes in hex. */
static bool decode_hex(const char *text, uint8_t *bytes, size_t size) {
    struct base16_decode_ctx decoder;
    base16_decode_init(&decoder);
    size_t decoded = 0;
    return strlen(text) == 2 * size &&
           base16_decode_update(&decoder, &decoded, bytes, 2 * size, text) && decoded == size;
}

bool crypto_is_ed25519_key(const char *key) {
    return decode_hex(key, (uint8_t[ED25519_KEY_SIZE]){0}, ED25519_KEY_SIZE);
}

/* Nettle takes a small block of scratch space from GMP, which aborts if malloc fails. */
bool crypto_is_ed25519_hex(const char *signature, const char *key, const hm_buffer *text) {
    uint8_t key_bytes[ED25519_KEY_SIZE];
    uint8_t signature_bytes[ED25519_SIGNATURE_SIZE];
    return !text->overflowed && decode_hex(key, key_bytes, sizeof key_bytes) &&
           decode_hex(signature, signature_bytes, sizeof signature_bytes) &&
           ed25519_sha512_verify(key_bytes, text->length, (const uint8_t *)text->text,
                                 signature_bytes);
}
