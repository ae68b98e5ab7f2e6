/* Read GFK_BYTES bytes: each coefficient in turn. Refuses what gf_from_bytes does. */
LIB_MUST_USE bool gfk_from_bytes(gfk *r, const uint8_t *in);
void gfk_to_bytes(uint8_t *out, const gfk *a);

/* r = a b;  r = 1 / a, or 0 for a = 0;  r = a^q;  whether a = b. */
void gfk_mul(gfk *r, const gfk *a, const gfk *b);
void gfk_inv(gfk *r, const gfk *a);
void gfk_pow_q(gfk *r, const gfk *a);
bool gfk_equal(const gfk *a, const gfk *b);

/* r = a^((q^k - 1) / N), for the curve's count of points N. 0 gives 0. */
void lib_eta_final_exp(gfk *r, const gfk *a);

/* The point (x / z, y / z), or the identity if z = 0. Its bytes are x, then y. */
#define LIB_ETA_POINT_BYTES (2 * GF_BYTES)

typedef struct {
    gf x, y, z;
} lib_eta_point;

/* A null `in` is the identity. Refuses what gf_from_bytes does, and a point off the curve. It
 * accepts every point on the curve, whatever its order. */
LIB_MUST_USE bool lib_eta_point_from_bytes(lib_eta_point *r, const uint8_t *in);

/* Refuses the identity, which has no bytes. */
LIB_MUST_USE bool lib_eta_point_to_bytes(uint8_t *out, const lib_eta_point *a);

/* r = a + b, for all pairs of points;  r = -a. */
void lib_eta_point_add(lib_eta_point *r, const lib_eta_point *a, const lib_eta_point *b);
void lib_eta_point_neg(lib_eta_point *r, const lib_eta_point *a);

/* r = [k]a, for a big-endian k of k_len bytes. k_len may be 0. */
void lib_eta_point_mul(lib_eta_point *r, const lib_eta_point *a, const uint8_t *k, size_t k_len);

/* The eta-T pairing. It lost its security in 2013-14: this is a workload, and gives no protection.
 *
 * out = the GFK_BYTES bytes of e(p, q). A null point is the identity, and gives 1; the time shows
 * that. Refuses what lib_eta_point_from_bytes does. */
LIB_MUST_USE bool lib_eta_pairing(uint8_t *out, const uint8_t *p, const uint8_t *q);

/* The same for p[i] and q[i], for i < n, at out + i * GFK_BYTES. n may be 0, and `out` overlaps no
 * point. One bad point makes it refuse, and then all of the output is zero. */
LIB_MUST_USE bool lib_eta_pairing_batch(
        uint8_t *out, const uint8_t *const *p, const uint8_t *const *q, size_t n);
