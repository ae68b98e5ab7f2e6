/* The points of y^2 = x^3 + a x + b. "The subgroup" is that of the generator, of prime order r. */
#define EC_BYTES (2 * FP_BYTES)
#define EC_SEC1_BYTES (1 + 2 * FP_BYTES)
#define EC_SEC1_COMPRESSED_BYTES (1 + FP_BYTES)

/* The point (x / z, y / z), or infinity if z = 0. So a zeroed point is infinity. */
typedef struct {
    fp x, y, z;
} ec;

void ec_infinity(ec *r);
void ec_generator(ec *r);
void ec_copy(ec *r, const ec *a);

/* r = c ? b : a. */
void ec_select(ec *r, const ec *a, const ec *b, bool c);

/* These are right for all points of the curve, in the subgroup or not. */
bool ec_is_infinity(const ec *a);
bool ec_equal(const ec *a, const ec *b);
void ec_neg(ec *r, const ec *a);
void ec_add(ec *r, const ec *a, const ec *b);
void ec_sub(ec *r, const ec *a, const ec *b);
void ec_double(ec *r, const ec *a);

/* Whether three coordinates are a point of the curve, and whether they are one of order r or 1. */
bool ec_is_on_curve(const ec *a);
bool ec_in_subgroup(const ec *a);

/* r = [h] a, for the cofactor h and any point of the curve. */
void ec_clear_cofactor(ec *r, const ec *a);

/* x = y = 0 is infinity, even where b = 0. Refuses a point off the curve, and one outside the
 * subgroup. A function that ends in _on_curve accepts those outside the subgroup. */
LIB_MUST_USE bool ec_from_affine(ec *r, const fp *x, const fp *y);
LIB_MUST_USE bool ec_from_affine_on_curve(ec *r, const fp *x, const fp *y);
void ec_to_affine(fp *x, fp *y, const ec *a);

/* The same for the bytes of x, then y. A coordinate >= p is refused too. */
LIB_MUST_USE bool ec_from_bytes(ec *r, const uint8_t *in);
LIB_MUST_USE bool ec_from_bytes_on_curve(ec *r, const uint8_t *in);
void ec_to_bytes(uint8_t *out, const ec *a);

/* Read one of SEC 1's forms: 04, x and y; 02 or 03, and x; or 00 alone, for infinity. Refuses any
 * other length or first byte, and whatever ec_from_bytes does. */
LIB_MUST_USE bool ec_from_sec1(ec *r, const uint8_t *in, size_t len);

/* Write EC_SEC1_BYTES, or EC_SEC1_COMPRESSED_BYTES. Infinity has neither form, and is
 * refused. */
LIB_MUST_USE bool ec_to_sec1(uint8_t *out, const ec *a);
LIB_MUST_USE bool ec_to_sec1_compressed(uint8_t *out, const ec *a);

/* r = [k] a, for a in the subgroup and a big-endian k of k_len bytes. k_len may be 0. */
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len);

/* r = [k] a, for any point of the curve and a big-endian k, which is not reduced. */
void ec_mul_on_curve(ec *r, const ec *a, const uint8_t *k, size_t k_len);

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
