/* Kiltz and Pietrzak's leakage-resilient KEM. Unaudited. A ciphertext has no integrity: a changed
 * one may be accepted, and then gives another key. The secret is a point in two shares, which
 * change at every use, so one secret key serves one thread at a time. */
#define LIB_KP_KEM_PUBLIC_KEY_BYTES LIB_GT_COMPRESSED_BYTES /* X */
#define LIB_KP_KEM_SECRET_KEY_BYTES                                                                \
    (2 * LIB_G1_COMPRESSED_BYTES + LIB_FINGERPRINT_BYTES)   /* S1, S2, fingerprint */
#define LIB_KP_KEM_CIPHERTEXT_BYTES LIB_G2_COMPRESSED_BYTES /* C */

typedef struct {
    lib_gt x;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_kp_kem_public_key;

typedef struct {
    lib_g1 point;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_kp_kem_first_share;

typedef struct {
    lib_g1 point;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_kp_kem_second_share;

/* What the first phase leaves for the second. It is secret, and part of the key. */
typedef struct {
    lib_g1 owed;
    lib_g2 ciphertext;
    lib_gt factor;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_kp_kem_handover;

/* These three members are part of the API. They may be moved apart, but never saved or restored
 * one without the others. */
typedef struct {
    lib_kp_kem_first_share first;
    lib_kp_kem_second_share second;
    lib_kp_kem_handover handover;
} lib_kp_kem_secret_key;

LIB_MUST_USE bool lib_kp_kem_keygen(
        uint8_t *public_key, uint8_t *secret_key, lib_random *random, void *context);
LIB_MUST_USE bool lib_kp_kem_public_key_from_bytes(lib_kp_kem_public_key *r, const uint8_t *in);
LIB_MUST_USE bool lib_kp_kem_secret_key_from_bytes(lib_kp_kem_secret_key *r, const uint8_t *in);

/* Both shares as they now are. Between the phases too, this gives a whole key. */
LIB_MUST_USE bool lib_kp_kem_secret_key_to_bytes(uint8_t *out, const lib_kp_kem_secret_key *secret);

/* key has LIB_KEM_KEY_BYTES. */
LIB_MUST_USE bool lib_kp_kem_encapsulate(uint8_t *key, uint8_t *ciphertext,
        const lib_kp_kem_public_key *public_key, lib_random *random, void *context);

/* The two phases below, in turn. A refusal zeroes key, and leaves the secret key as it was. */
LIB_MUST_USE bool lib_kp_kem_decapsulate(uint8_t *key, lib_kp_kem_secret_key *secret,
        const uint8_t *ciphertext, lib_random *random, void *context);

/* Each touches one share, and changes neither it nor the handover if it refuses. The second gives
 * the key of the last ciphertext that the first accepted, once. It may be skipped. */
LIB_MUST_USE bool lib_kp_kem_first_phase(lib_kp_kem_first_share *share,
        lib_kp_kem_handover *handover, const uint8_t *ciphertext, lib_random *random,
        void *context);
LIB_MUST_USE bool lib_kp_kem_second_phase(
        uint8_t *key, lib_kp_kem_second_share *share, lib_kp_kem_handover *handover);
