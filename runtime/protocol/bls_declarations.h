/* BLS signatures, as in draft-irtf-cfrg-bls-signature. A secret key is a big-endian number from 1
 * to r - 1, and any other is refused. Keys, signatures and proofs are compressed points. One that
 * is malformed, off the curve, outside the subgroup or infinity is refused. */
#define LIB_BLS_SECRET_BYTES FR_BYTES

/* How aggregates are kept safe from a key that was made to cancel others. */
typedef enum {
    LIB_BLS_BASIC = 1, /* the messages of an aggregate must all differ */
    LIB_BLS_AUG = 2,   /* each message is hashed after its signer's key */
    LIB_BLS_POP = 3    /* the caller accepts no key without its proof of possession */
} lib_bls_scheme;

/* KeyGen, from at least 32 secret bytes of key material. info_len may be 0. */
LIB_MUST_USE bool lib_bls_keygen(uint8_t secret[LIB_BLS_SECRET_BYTES], const uint8_t *material,
        size_t material_len, const uint8_t *info, size_t info_len);
LIB_MUST_USE bool lib_bls_keygen_random(
        uint8_t secret[LIB_BLS_SECRET_BYTES], lib_random *random, void *context);
