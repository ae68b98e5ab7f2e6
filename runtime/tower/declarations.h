/* Fp6 = Fp2[v] / (v^3 - xi) and Fp12 = Fp6[w] / (w^2 - v). Bytes follow the order of the members.
 * A function without a comment does what its namesake does in Fp. */
#define FP12_BYTES (12 * FP_BYTES)

typedef struct {
    fp2 c0, c1, c2;
} fp6;

typedef struct {
    fp6 c0, c1;
} fp12;

void fp6_add(fp6 *r, const fp6 *a, const fp6 *b);
void fp6_sub(fp6 *r, const fp6 *a, const fp6 *b);
void fp6_neg(fp6 *r, const fp6 *a);
void fp6_mul(fp6 *r, const fp6 *a, const fp6 *b);
void fp6_sqr(fp6 *r, const fp6 *a);
void fp6_inv(fp6 *r, const fp6 *a);

LIB_MUST_USE bool fp12_from_bytes(fp12 *r, const uint8_t *in);
void fp12_to_bytes(uint8_t *out, const fp12 *a);
void fp12_zero(fp12 *r);
void fp12_one(fp12 *r);
void fp12_copy(fp12 *r, const fp12 *a);
void fp12_select(fp12 *r, const fp12 *a, const fp12 *b, bool c);
bool fp12_equal(const fp12 *a, const fp12 *b);
bool fp12_is_zero(const fp12 *a);
bool fp12_is_one(const fp12 *a);
void fp12_add(fp12 *r, const fp12 *a, const fp12 *b);
void fp12_sub(fp12 *r, const fp12 *a, const fp12 *b);
void fp12_neg(fp12 *r, const fp12 *a);
LIB_KERNEL void fp12_mul(fp12 *r, const fp12 *a, const fp12 *b);
LIB_KERNEL void fp12_sqr(fp12 *r, const fp12 *a);
void fp12_inv(fp12 *r, const fp12 *a);

/* r = c0 - c1 w, which is a^(p^6). */
void fp12_conj(fp12 *r, const fp12 *a);

/* r = a^(p^n), for any public n. */
void fp12_frobenius(fp12 *r, const fp12 *a, size_t n);

/* r = a^2, for an a of the cyclotomic subgroup: one with a^(p^4 - p^2 + 1) = 1, as in GT. */
LIB_KERNEL void fp12_cyclotomic_sqr(fp12 *r, const fp12 *a);
