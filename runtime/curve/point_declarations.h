/* The group of order r on the curve over fq. */
#define EC_BYTES (2 * FQ_BYTES)
#define EC_COMPRESSED_BYTES (FQ_BYTES + (8 * FP_BYTES - FP_BITS < 3))

/* The point (x / z, y / z), or infinity if z = 0. So a zeroed point is infinity. */
typedef struct {
    fq x, y, z;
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

/* r = a fixed multiple of a that lies in the subgroup, for any point of the curve. On a BLS12 curve
 * it is the multiple that RFC 9380 takes for BLS12-381. */
void ec_clear_cofactor(ec *r, const ec *a);

/* x = y = 0 is infinity. Refuses a point off the curve, and one outside the subgroup. Here and
 * below, a function that ends in _on_curve accepts those outside the subgroup. */
LIB_MUST_USE bool ec_from_affine(ec *r, const fq *x, const fq *y);
LIB_MUST_USE bool ec_from_affine_on_curve(ec *r, const fq *x, const fq *y);
void ec_to_affine(fq *x, fq *y, const ec *a);

/* The same for the bytes of x, then y. A coordinate >= p is refused too. */
LIB_MUST_USE bool ec_from_bytes(ec *r, const uint8_t *in);
LIB_MUST_USE bool ec_from_bytes_on_curve(ec *r, const uint8_t *in);
void ec_to_bytes(uint8_t *out, const ec *a);

/* The same in EC_COMPRESSED_BYTES. Flags that the encoder would not write are refused. */
LIB_MUST_USE bool ec_from_compressed(ec *r, const uint8_t *in);
LIB_MUST_USE bool ec_from_compressed_on_curve(ec *r, const uint8_t *in);
void ec_to_compressed(uint8_t *out, const ec *a);

/* r = [k] a, for a in the subgroup and a big-endian k of k_len bytes. k_len may be 0. */
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len);

/* The same for any point of the curve. k is not reduced. */
void ec_mul_on_curve(ec *r, const ec *a, const uint8_t *k, size_t k_len);

/* r = [k[0]] a[0] + ... + [k[n - 1]] a[n - 1], for points in the subgroup. The n scalars of k_len
 * bytes follow one another. n may be 0. The second is for public scalars and points, and is faster
 * where there are many terms or the scalars are short. */
void ec_msm(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n);
void ec_msm_vartime(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n);
