/* Read FP_BYTES big-endian bytes. Refuses a value >= p, and then r = 0. */
LIB_MUST_USE bool fp_from_bytes(fp *r, const uint8_t *in);

/* Write FP_BYTES big-endian bytes. */
void fp_to_bytes(uint8_t *out, const fp *a);

/* r = the big-endian number of len bytes at `in`, mod p. len may be 0. */
void fp_reduce_bytes(fp *r, const uint8_t *in, size_t len);

/* r = 0, r = 1, and r = v mod p. */
void fp_zero(fp *r);
void fp_one(fp *r);
void fp_from_u32(fp *r, uint32_t v);

/* Whether a is odd, as an integer below p. */
bool fp_is_odd(const fp *a);

/* r = 1 / a, or 0 for a = 0. */
void fp_inv(fp *r, const fp *a);

/* r[i] = 1 / a[i], or 0 for a[i] = 0, for i < n. n may be 0. Separate arrays cost one inversion in
 * all. r may also be a, which costs one for each group that fits on the stack. */
void fp_inv_batch(fp *r, const fp *a, size_t n);

/* r = the even square root of a. Refuses a non-square, and then r = 0. */
LIB_MUST_USE bool fp_sqrt(fp *r, const fp *a);

/* Whether a has a square root. 0 has one. */
bool fp_is_square(const fp *a);

/* r = a^k, for a big-endian k of k_len bytes. k_len may be 0, and 0^0 = 1. */
void fp_pow(fp *r, const fp *a, const uint8_t *k, size_t k_len);

/* The same, but faster, for a public k: the time depends on k, though not on a. */
void fp_pow_vartime(fp *r, const fp *a, const uint8_t *k, size_t k_len);
