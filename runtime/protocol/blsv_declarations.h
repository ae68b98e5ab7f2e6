/* BLS signatures with keys in eck and signatures in ecs.
 *
 * A null `tag` stands for the standard domain tag of the curve and the scheme. Any other is a
 * string that is not empty. Lists are arrays of n members, and n = 0 is refused. */
#define BLSV_KEY_BYTES ECK_COMPRESSED_BYTES
#define BLSV_SIGNATURE_BYTES ECS_COMPRESSED_BYTES

LIB_MUST_USE bool blsv_public_key(
        uint8_t key[BLSV_KEY_BYTES], const uint8_t secret[LIB_BLS_SECRET_BYTES]);

/* KeyValidate. Every function that verifies does this too. */
LIB_MUST_USE bool blsv_key_is_valid(const uint8_t key[BLSV_KEY_BYTES]);

LIB_MUST_USE bool blsv_sign(uint8_t signature[BLSV_SIGNATURE_BYTES],
        const uint8_t secret[LIB_BLS_SECRET_BYTES], const uint8_t *msg, size_t msg_len,
        lib_bls_scheme scheme, const char *tag);
LIB_MUST_USE bool blsv_verify(const uint8_t signature[BLSV_SIGNATURE_BYTES],
        const uint8_t key[BLSV_KEY_BYTES], const uint8_t *msg, size_t msg_len,
        lib_bls_scheme scheme, const char *tag);

/* The same for a message in pieces: start, update for each piece, and then one finish. A second
 * finish refuses, and so does signing with a secret that is not that of the key. The members are
 * not part of the API. */
typedef struct {
    lib_sha256 hash;
    uint8_t key[BLSV_KEY_BYTES];
    uint8_t scheme;
} blsv_stream;

void blsv_start(blsv_stream *stream, const uint8_t key[BLSV_KEY_BYTES], lib_bls_scheme scheme);
void blsv_update(blsv_stream *stream, const uint8_t *piece, size_t piece_len);
LIB_MUST_USE bool blsv_sign_finish(uint8_t signature[BLSV_SIGNATURE_BYTES], blsv_stream *stream,
        const uint8_t secret[LIB_BLS_SECRET_BYTES], const char *tag);
LIB_MUST_USE bool blsv_verify_finish(
        blsv_stream *stream, const uint8_t signature[BLSV_SIGNATURE_BYTES], const char *tag);

/* Aggregate: one signature that stands for n, each of which may be an aggregate. */
LIB_MUST_USE bool blsv_aggregate_signatures(
        uint8_t signature[BLSV_SIGNATURE_BYTES], const uint8_t *signatures, size_t n);

/* Whether key i signed message i, for each i < n. The messages follow one another in msgs. */
LIB_MUST_USE bool blsv_aggregate_verify(const uint8_t signature[BLSV_SIGNATURE_BYTES],
        const uint8_t *keys, const uint8_t *msgs, const size_t *msg_lens, size_t n,
        lib_bls_scheme scheme, const char *tag);

/* A proof of possession. A tag of your own must be one under which nothing is ever signed. */
LIB_MUST_USE bool blsv_pop_prove(uint8_t proof[BLSV_SIGNATURE_BYTES],
        const uint8_t secret[LIB_BLS_SECRET_BYTES], const char *tag);
LIB_MUST_USE bool blsv_pop_verify(const uint8_t proof[BLSV_SIGNATURE_BYTES],
        const uint8_t key[BLSV_KEY_BYTES], const char *tag);

/* For n signers of one message under LIB_BLS_POP: the one key that verifies their aggregate, and
 * the verification with it. One signer can forge for all, unless EACH KEY HAS PASSED
 * blsv_pop_verify. */
LIB_MUST_USE bool blsv_aggregate_keys(uint8_t key[BLSV_KEY_BYTES], const uint8_t *keys, size_t n);
LIB_MUST_USE bool blsv_fast_aggregate_verify(const uint8_t signature[BLSV_SIGNATURE_BYTES],
        const uint8_t *keys, size_t n, const uint8_t *msg, size_t msg_len, const char *tag);
