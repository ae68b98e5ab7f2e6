/* Hwang, Lee, Chung, Cho and Nyang's group signatures with controllable linkability. Unaudited. The
 * issuer makes a member's whole key, and so could sign as that member. Nobody can be revoked. */

/* G, K1, K2, U, W, D, H, Htheta */
#define LIB_GROUP_PUBLIC_KEY_BYTES (6 * LIB_G1_COMPRESSED_BYTES + 2 * LIB_G2_COMPRESSED_BYTES)

#define LIB_GROUP_ISSUING_KEY_BYTES FR_BYTES                                /* theta */
#define LIB_GROUP_OPENING_KEY_BYTES (2 * FR_BYTES)                          /* eta, zeta */
#define LIB_GROUP_LINKING_KEY_BYTES LIB_G2_COMPRESSED_BYTES                 /* L */
#define LIB_GROUP_MEMBER_KEY_BYTES (LIB_G1_COMPRESSED_BYTES + 3 * FR_BYTES) /* A, x, y, z */
#define LIB_GROUP_RECORD_BYTES (2 * LIB_G1_COMPRESSED_BYTES)                /* A, [y] G */
#define LIB_GROUP_SIGNATURE_BYTES                                                                  \
    (3 * LIB_G1_COMPRESSED_BYTES + 5 * FR_BYTES) /* D1, D2, D3, c, salpha, sx, sy, sgamma */

typedef struct {
    lib_g1 g, k1, k2, u, w, d;
    lib_g2 h[2];
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_group_public_key;

typedef struct {
    fr theta;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_group_issuing_key;

typedef struct {
    fr eta, zeta;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_group_opening_key;

typedef struct {
    lib_g2 h_and_l[2];
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_group_linking_key;

typedef struct {
    lib_g1 a, y_g;
    fr x, y, z;
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_group_member_key;

/* What lib_group_verify keeps of a valid signature. Only this can be opened or linked. */
typedef struct {
    lib_g1 d[3];
    uint8_t fingerprint[LIB_FINGERPRINT_BYTES];
} lib_group_verified;

LIB_MUST_USE bool lib_group_setup(uint8_t *public_key, uint8_t *issuing_key, uint8_t *opening_key,
        uint8_t *linking_key, lib_random *random, void *context);
LIB_MUST_USE bool lib_group_public_key_from_bytes(lib_group_public_key *r, const uint8_t *in);

/* Each also refuses a key that does not belong to this group. The last is the member's check. */
LIB_MUST_USE bool lib_group_issuing_key_from_bytes(
        lib_group_issuing_key *r, const uint8_t *in, const lib_group_public_key *group);
LIB_MUST_USE bool lib_group_opening_key_from_bytes(
        lib_group_opening_key *r, const uint8_t *in, const lib_group_public_key *group);
LIB_MUST_USE bool lib_group_linking_key_from_bytes(
        lib_group_linking_key *r, const uint8_t *in, const lib_group_public_key *group);
LIB_MUST_USE bool lib_group_member_key_from_bytes(
        lib_group_member_key *r, const uint8_t *in, const lib_group_public_key *group);

/* A new member's key, and the record to file under that member's name. */
LIB_MUST_USE bool lib_group_join(uint8_t *member_key, uint8_t *record,
        const lib_group_public_key *group, const lib_group_issuing_key *key, lib_random *random,
        void *context);

LIB_MUST_USE bool lib_group_sign(uint8_t *signature, const lib_group_public_key *group,
        const lib_group_member_key *key, const uint8_t *msg, size_t msg_len, lib_random *random,
        void *context);

/* r may be null. */
LIB_MUST_USE bool lib_group_verify(lib_group_verified *r, const lib_group_public_key *group,
        const uint8_t *msg, size_t msg_len, const uint8_t *signature);

/* The signer's record; and whether one member made both signatures. These refuse what was not
 * verified under the key's own group. */
LIB_MUST_USE bool lib_group_open(
        uint8_t *record, const lib_group_opening_key *key, const lib_group_verified *a);
LIB_MUST_USE bool lib_group_link(bool *same, const lib_group_linking_key *key,
        const lib_group_verified *a, const lib_group_verified *b);
