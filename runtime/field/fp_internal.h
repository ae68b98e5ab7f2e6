/* What the field's source files share. Not part of the API.
 *
 * An element x is stored as x F mod p, where F is the Montgomery factor, or 1. "Plain" limbs hold
 * x itself. The product kernels and fp_reduce divide by F.
 */
#ifndef FP_INTERNAL_H
#define FP_INTERNAL_H

#include "fp_constants.h"

/* r = w, as plain limbs. */
LIB_HIDDEN void fp_set_limbs(fp *r, lib_limb w);

/* r = high 2^(limb width * limb count) + low. */
LIB_HIDDEN void fp_join(fp_wide *r, const fp *high, const fp *low);

/* r = a^e, for the fixed exponent e that `chain` computes. r may be a. */
LIB_HIDDEN void fp_pow_chain(fp *r, const fp *a, const fp_chain_step *chain, size_t steps);

/* Whether a is a square, in one power. r^2 a = 1 if so, and otherwise r^2 a c = 1, for the
 * non-square c = fp_root_of_unity; but 0 gives 0. r is not a. */
LIB_HIDDEN bool fp_inverse_root(fp *r, const fp *a);

/* The self-test, and the checksum that it shares with a curve's. */
LIB_HIDDEN bool fp_gives_known_answers(void);
LIB_HIDDEN void fp_absorb(uint32_t *checksum, uint32_t word);
LIB_HIDDEN void fp_absorb_limbs(uint32_t *checksum, const lib_limb *limbs, size_t count);

/* r = a F, for a < p. r may be a. */
LIB_INLINE void fp_times_factor(fp *r, const fp *a)
{
#if FP_MONTGOMERY
    fp_mul(r, a, &fp_factor_squared);
#else
    fp_copy(r, a);
#endif
}

/* r = r b if c, in the same time either way. */
LIB_INLINE void fp_mul_if(fp *r, const fp *b, bool c, fp *scratch)
{
    fp_mul(scratch, r, b);
    fp_select(r, r, scratch, c);
}

#endif
