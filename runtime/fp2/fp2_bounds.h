/* The checking build. With -DLIB_CHECK_BOUNDS, each call of a kernel from the layers above Fp first
 * asserts the ranges that the kernel requires. That is slow, and not constant time. A broken bound
 * traps, unless LIB_ASSERT(condition) is defined to do something else.
 */
#ifndef FP2_BOUNDS_H
#define FP2_BOUNDS_H

#include "fp_internal.h"

#ifdef LIB_CHECK_BOUNDS

#ifndef LIB_ASSERT
#define LIB_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

/* Whether a < k limit, for k = 1 or 2. */
LIB_INLINE bool lib_limbs_below(const lib_limb *a, int k, const lib_limb *limit, size_t count)
{
    lib_limb carry = 0;

    while (count-- > 0) {
        lib_limb limb = k == 2 ? a[count] >> 1 | carry : a[count];

        if (limb != limit[count]) {
            return limb < limit[count];
        }
        carry = a[count] << (LIB_LIMB_BITS - 1);
    }
    return false;
}

static inline const fp *fp_reduced(const fp *a)
{
    LIB_ASSERT(lib_limbs_below(a->limb, 1, fp_modulus.limb, FP_LIMBS));
    return a;
}

static inline const fp *fp_loose(const fp *a)
{
    LIB_ASSERT(lib_limbs_below(a->limb, FP_LAZY_BOUND, fp_modulus.limb, FP_LIMBS));
    return a;
}

static inline const fp_wide *fp_reducible(const fp_wide *a)
{
    LIB_ASSERT(lib_limbs_below(a->limb + FP_LIMBS, 1, fp_modulus.limb, FP_LIMBS));
    return a;
}

#define fp_add(r, a, b) fp_add(r, fp_reduced(a), fp_reduced(b))
#define fp_sub(r, a, b) fp_sub(r, fp_reduced(a), fp_reduced(b))
#define fp_neg(r, a) fp_neg(r, fp_reduced(a))
#define fp_half(r, a) fp_half(r, fp_reduced(a))
#define fp_inv(r, a) fp_inv(r, fp_reduced(a))
#define fp_equal(a, b) fp_equal(fp_reduced(a), fp_reduced(b))
#define fp_is_zero(a) fp_is_zero(fp_reduced(a))
#define fp_add_lazy(r, a, b) fp_add_lazy(r, fp_reduced(a), fp_reduced(b))
#define fp_sub_lazy(r, a, b) fp_sub_lazy(r, fp_reduced(a), fp_reduced(b))
#define fp_mul(r, a, b) fp_mul(r, fp_loose(a), fp_loose(b))
#define fp_sqr(r, a) fp_sqr(r, fp_loose(a))
#define fp_mul_wide(r, a, b) fp_mul_wide(r, fp_loose(a), fp_loose(b))
#define fp_wide_add(r, a, b) fp_wide_add(r, fp_reducible(a), fp_reducible(b))
#define fp_wide_sub(r, a, b) fp_wide_sub(r, fp_reducible(a), fp_reducible(b))
#define fp_reduce(r, a) fp_reduce(r, fp_reducible(a))

#else

#define fp_reduced(a) (a)

#endif

#endif
