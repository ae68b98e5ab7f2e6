/* Boneh and Boyen's short signatures. Unaudited. */
#define LIB_BB_PUBLIC_KEY_BYTES (2 * LIB_G2_COMPRESSED_BYTES)          /* X, Y */
#define LIB_BB_SECRET_KEY_BYTES (2 * FR_BYTES + LIB_FINGERPRINT_BYTES) /* x, y, fingerprint */
#define LIB_BB_SIGNATURE_BYTES (LIB_G1_COMPRESSED_BYTES + FR_BYTES)    /* sigma, s */

typedef struct {
    lib_g2 x, y;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_bb_public_key;

typedef struct {
    fr x, y;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_bb_secret_key;

LIB_MUST_USE bool lib_bb_keygen(
        uint8_t *public_key, uint8_t *secret_key, lib_random *random, void *context);
LIB_MUST_USE bool lib_bb_public_key_from_bytes(lib_bb_public_key *r, const uint8_t *in);
LIB_MUST_USE bool lib_bb_secret_key_from_bytes(lib_bb_secret_key *r, const uint8_t *in);

LIB_MUST_USE bool lib_bb_sign(uint8_t *signature, const lib_bb_secret_key *key, const uint8_t *msg,
        size_t msg_len, lib_random *random, void *context);
LIB_MUST_USE bool lib_bb_verify(
        const lib_bb_public_key *key, const uint8_t *msg, size_t msg_len, const uint8_t *signature);
