/* The points of the curve over fq. "The subgroup" is that of the generator, of prime order r. */
#define EC_BYTES (2 * FQ_BYTES)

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

/* x = y = 0 is infinity, even where b = 0. Refuses a point off the curve, and one outside the
 * subgroup. A function that ends in _on_curve accepts those outside the subgroup. */
LIB_MUST_USE bool ec_from_affine(ec *r, const fq *x, const fq *y);
LIB_MUST_USE bool ec_from_affine_on_curve(ec *r, const fq *x, const fq *y);
void ec_to_affine(fq *x, fq *y, const ec *a);

/* The same for the bytes of x, then y. A coordinate >= p is refused too. */
LIB_MUST_USE bool ec_from_bytes(ec *r, const uint8_t *in);
LIB_MUST_USE bool ec_from_bytes_on_curve(ec *r, const uint8_t *in);
void ec_to_bytes(uint8_t *out, const ec *a);

/* r = [k] a, for a in the subgroup and a big-endian k of k_len bytes. k_len may be 0. */
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len);

/* r = [k] a, for any point of the curve and a big-endian k, which is not reduced. */
void ec_mul_on_curve(ec *r, const ec *a, const uint8_t *k, size_t k_len);
