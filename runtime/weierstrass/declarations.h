/* r = [h] a, for the cofactor h and any point of the curve. */
void ec_clear_cofactor(ec *r, const ec *a);

#define EC_SEC1_BYTES (1 + 2 * FP_BYTES)
#define EC_SEC1_COMPRESSED_BYTES (1 + FP_BYTES)

/* Read one of SEC 1's forms: 04, x and y; 02 or 03, and x; or 00 alone, for infinity. Refuses any
 * other length or first byte, and whatever ec_from_bytes does. */
LIB_MUST_USE bool ec_from_sec1(ec *r, const uint8_t *in, size_t len);

/* Write EC_SEC1_BYTES, or EC_SEC1_COMPRESSED_BYTES. Infinity has neither form, and is
 * refused. */
LIB_MUST_USE bool ec_to_sec1(uint8_t *out, const ec *a);
LIB_MUST_USE bool ec_to_sec1_compressed(uint8_t *out, const ec *a);

/* Key agreement: the Diffie-Hellman primitive of SEC 1. A secret k is big-endian, of any length,
 * and counts modulo r. Both functions refuse k = 0 mod r. */
#define LIB_ECDH_SECRET_BYTES FR_BYTES
#define LIB_ECDH_PUBLIC_BYTES EC_SEC1_BYTES
#define LIB_ECDH_SHARED_BYTES FP_BYTES

/* out = [k] times the generator, in SEC 1's uncompressed form. */
LIB_MUST_USE bool lib_ecdh_public(uint8_t *out, const uint8_t *k, size_t k_len);

/* out = the x of [k] peer: put it through a key derivation function. Refuses infinity, and every
 * peer that ec_from_sec1 refuses. */
LIB_MUST_USE bool lib_ecdh_shared(
        uint8_t *out, const uint8_t *k, size_t k_len, const uint8_t *peer, size_t peer_len);
