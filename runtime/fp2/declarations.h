/* Fp2 = Fp[i] / (i^2 - beta). An element is c0 + c1 i, and its bytes are those of c0, then c1.
 * A function without a comment does what its namesake does in Fp. */
#define FP2_BYTES (2 * FP_BYTES)

typedef struct {
    fp c0, c1;
} fp2;

LIB_MUST_USE bool fp2_from_bytes(fp2 *r, const uint8_t *in);
void fp2_to_bytes(uint8_t *out, const fp2 *a);
void fp2_zero(fp2 *r);
void fp2_one(fp2 *r);
void fp2_copy(fp2 *r, const fp2 *a);
void fp2_select(fp2 *r, const fp2 *a, const fp2 *b, bool c);
bool fp2_equal(const fp2 *a, const fp2 *b);
bool fp2_is_zero(const fp2 *a);
LIB_KERNEL void fp2_add(fp2 *r, const fp2 *a, const fp2 *b);
LIB_KERNEL void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b);
LIB_KERNEL void fp2_neg(fp2 *r, const fp2 *a);
void fp2_half(fp2 *r, const fp2 *a);
LIB_KERNEL void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b);
LIB_KERNEL void fp2_sqr(fp2 *r, const fp2 *a);
void fp2_inv(fp2 *r, const fp2 *a);
bool fp2_is_square(const fp2 *a);

/* r = c0 - c1 i, which is a^p. */
void fp2_conj(fp2 *r, const fp2 *a);

/* r = a b, for b in Fp. b is no part of r. */
LIB_KERNEL void fp2_mul_fp(fp2 *r, const fp2 *a, const fp *b);

/* Whether c0 is odd or, if c0 = 0, whether c1 is. Of a and -a, one is odd, unless a = 0. */
bool fp2_is_odd(const fp2 *a);

/* r = the even square root of a. Refuses a non-square, and then r = 0. */
LIB_MUST_USE bool fp2_sqrt(fp2 *r, const fp2 *a);
