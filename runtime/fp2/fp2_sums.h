/* Lazy reduction: products are added at double width, and their sum is reduced once.
 *
 * With R = 2^(limb width * limb count), fp_reduce needs a value in [0, pR). If FP2_EXACT_SUMS,
 * the prime has so much headroom that no sum of the runtime leaves [FP2_LEAST_SUM p^2,
 * FP2_GREATEST_SUM p^2]. Sums are then plain two's complement numbers, and an offset moves them
 * into range at the end. Otherwise each addition corrects its result modulo pR.
 *
 * If FP2_NARROW_SUMS, each product is reduced at once instead, and no wide kernel is linked.
 *
 * In all of these, r may be any operand of its type.
 */
#ifndef FP2_SUMS_H
#define FP2_SUMS_H

#include "fp2_bounds.h"
#include "fp2_constants.h"

#if FP2_NARROW_SUMS

typedef fp fp_sum;
#define fp_sum_mul fp_mul
#define fp_sum_sqr fp_sqr
#define fp_sum_mul_lazy fp_mul
#define fp_sum_add fp_add
#define fp_sum_sub fp_sub
#define fp_sum_reduce fp_copy

LIB_INLINE void fp_sum_cross_terms(fp_sum *r, const fp_sum *t0, const fp_sum *t1)
{
    fp_sub(r, r, t0);
    fp_sub(r, r, t1);
}

#else

#if defined(LIB_CHECK_BOUNDS) && FP2_EXACT_SUMS

/* The checking build carries the worst case over all inputs, which no test would hit. */
typedef struct {
    fp_wide wide;
    long least, greatest; /* in units of p^2 */
} fp_sum;

static inline void fp_sum_bound(fp_sum *r, long least, long greatest)
{
    LIB_ASSERT(least >= FP2_LEAST_SUM && greatest <= FP2_GREATEST_SUM);
    r->least = least;
    r->greatest = greatest;
}

#else

typedef struct {
    fp_wide wide;
} fp_sum;

#define fp_sum_bound(r, least, greatest) ((void)0)

#endif

LIB_INLINE void fp_sum_mul(fp_sum *r, const fp *a, const fp *b)
{
    fp_mul_wide(&r->wide, fp_reduced(a), fp_reduced(b));
    fp_sum_bound(r, 0, 1);
}

LIB_INLINE void fp_sum_sqr(fp_sum *r, const fp *a)
{
    fp_sqr_wide(&r->wide, fp_reduced(a));
    fp_sum_bound(r, 0, 1);
}

/* a and b may be results of lazy kernels. */
LIB_INLINE void fp_sum_mul_lazy(fp_sum *r, const fp *a, const fp *b)
{
    fp_mul_wide(&r->wide, a, b);
    fp_sum_bound(r, 0, 4);
}

LIB_INLINE void fp_sum_add(fp_sum *r, const fp_sum *a, const fp_sum *b)
{
#if FP2_EXACT_SUMS
    fp_wide_add_lazy(&r->wide, &a->wide, &b->wide);
    fp_sum_bound(r, a->least + b->least, a->greatest + b->greatest);
#else
    fp_wide_add(&r->wide, &a->wide, &b->wide);
#endif
}

LIB_INLINE void fp_sum_sub(fp_sum *r, const fp_sum *a, const fp_sum *b)
{
#if FP2_EXACT_SUMS
    fp_wide_sub_lazy(&r->wide, &a->wide, &b->wide);
    fp_sum_bound(r, a->least - b->greatest, a->greatest - b->least);
#else
    fp_wide_sub(&r->wide, &a->wide, &b->wide);
#endif
}

/* From r = (a0 + a1)(b0 + b1) with lazy sums, t0 = a0 b0 and t1 = a1 b1, make r = a0 b1 + a1 b0.
 * That is an identity of integers, so it needs no correction. Where the prime has no headroom,
 * the lazy kernels reduce, and it holds modulo p. */
LIB_INLINE void fp_sum_cross_terms(fp_sum *r, const fp_sum *t0, const fp_sum *t1)
{
    fp_wide_sub_lazy(&r->wide, &r->wide, &t0->wide);
    fp_wide_sub_lazy(&r->wide, &r->wide, &t1->wide);
    fp_sum_bound(r, 0, 2);
#if defined(LIB_CHECK_BOUNDS) && FP_LAZY_BOUND == 2
    fp_wide p_squared;

    fp_sqr_wide(&p_squared, &fp_modulus);
    LIB_ASSERT(lib_limbs_below(r->wide.limb, 2, p_squared.limb, 2 * FP_LIMBS));
#endif
}

LIB_INLINE void fp_sum_reduce(fp *r, const fp_sum *a)
{
#if FP2_EXACT_SUMS
    fp_wide positive;

    fp_wide_add_lazy(&positive, &a->wide, &fp2_sum_offset);
    fp_reduce(r, &positive);
#else
    fp_reduce(r, &a->wide);
#endif
}

#endif

typedef struct {
    fp_sum c0, c1;
} fp2_sum;

LIB_HIDDEN void fp2_sum_mul(fp2_sum *r, const fp2 *a, const fp2 *b);
LIB_HIDDEN void fp2_sum_sqr(fp2_sum *r, const fp2 *a);
LIB_HIDDEN void fp2_sum_add(fp2_sum *r, const fp2_sum *a, const fp2_sum *b);
LIB_HIDDEN void fp2_sum_sub(fp2_sum *r, const fp2_sum *a, const fp2_sum *b);
LIB_HIDDEN void fp2_sum_reduce(fp2 *r, const fp2_sum *a);

#endif
