/* Boneh and Boyen's identity-based KEM. Unaudited. A ciphertext has no integrity: a changed one may
 * be accepted, and then gives another key. The master key opens every ciphertext. */
#define LIB_BB_KEM_PUBLIC_KEY_BYTES                                                                \
    (2 * LIB_G1_COMPRESSED_BYTES + LIB_GT_COMPRESSED_BYTES) /* A, C, V */
#define LIB_BB_KEM_MASTER_KEY_BYTES                                                                \
    (3 * FR_BYTES + LIB_FINGERPRINT_BYTES)                        /* a, b, c, fingerprint */
#define LIB_BB_KEM_USER_KEY_BYTES (2 * LIB_G2_COMPRESSED_BYTES)   /* D0, D1 */
#define LIB_BB_KEM_CIPHERTEXT_BYTES (2 * LIB_G1_COMPRESSED_BYTES) /* C0, C1 */

typedef struct {
    lib_g1 a, c;
    lib_gt v;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_bb_kem_public_key;

typedef struct {
    fr a, b, c;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_bb_kem_master_key;

typedef struct {
    lib_g2 d[2];
    uint8_t recipient[LIB_FINGERPRINT_BYTES];
} lib_bb_kem_user_key;

LIB_MUST_USE bool lib_bb_kem_setup(
        uint8_t *public_key, uint8_t *master_key, lib_random *random, void *context);
LIB_MUST_USE bool lib_bb_kem_public_key_from_bytes(lib_bb_kem_public_key *r, const uint8_t *in);
LIB_MUST_USE bool lib_bb_kem_master_key_from_bytes(lib_bb_kem_master_key *r, const uint8_t *in);

LIB_MUST_USE bool lib_bb_kem_extract(uint8_t *user_key, const lib_bb_kem_master_key *master,
        const uint8_t *identity, size_t identity_len, lib_random *random, void *context);

/* Also refuses a key that is not one of this identity under this public key. */
LIB_MUST_USE bool lib_bb_kem_user_key_from_bytes(lib_bb_kem_user_key *r, const uint8_t *in,
        const lib_bb_kem_public_key *public_key, const uint8_t *identity, size_t identity_len);

/* key has LIB_KEM_KEY_BYTES. */
LIB_MUST_USE bool lib_bb_kem_encapsulate(uint8_t *key, uint8_t *ciphertext,
        const lib_bb_kem_public_key *public_key, const uint8_t *identity, size_t identity_len,
        lib_random *random, void *context);
LIB_MUST_USE bool lib_bb_kem_decapsulate(
        uint8_t *key, const lib_bb_kem_user_key *user, const uint8_t *ciphertext);
