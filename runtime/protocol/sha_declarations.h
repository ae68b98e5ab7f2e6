/* A hash of FIPS 180-4: init, then update any number of times, then final, which zeroes h. */
typedef struct {
    sha_word state[8];
    uint64_t length; /* in bytes */
    uint8_t block[2 * SHA_BYTES];
} sha;

void sha_init(sha *h);
void sha_update(sha *h, const uint8_t *in, size_t len);
void sha_final(uint8_t *out, sha *h); /* SHA_BYTES */

/* expand_message_xmd of RFC 9380, with that hash. Refuses out_len > 255 * SHA_BYTES, and an empty
 * domain tag `dst`. A tag of over 255 bytes is hashed first, as the RFC says. */
LIB_MUST_USE bool xmd_message(uint8_t *out, size_t out_len, const uint8_t *msg, size_t msg_len,
        const uint8_t *dst, size_t dst_len);

/* The same for a message in pieces: start, then sha_update for each, then finish,
 * which zeroes h. A second finish refuses. */
void xmd_start(sha *h);
LIB_MUST_USE bool xmd_finish(
        uint8_t *out, size_t out_len, sha *h, const uint8_t *dst, size_t dst_len);
