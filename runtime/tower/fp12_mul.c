/* Products, squares and inverses in Fp12 = Fp6[w] / (w^2 - v). M counts products in Fp2. Each
 * coefficient of a result is reduced once, except in the small profile: see fp12_frugal.c. */
#include "lib_tower.h"

#if !LIB_SMALL
LIB_CODE(fp12_join)
void fp12_join(fp12 *r, fp6_sum *low, const fp6_sum *high, fp6_sum *both)
{
    fp6_sum_sub(both, both, low);
    fp6_sum_sub(both, both, high);
    fp6_sum_reduce(&r->c1, both);

    fp2_sum_add_xi(&low->c0, &low->c0, &high->c2);
    fp2_sum_add(&low->c1, &low->c1, &high->c0);
    fp2_sum_add(&low->c2, &low->c2, &high->c1);
    fp6_sum_reduce(&r->c0, low);
}
#endif

#if !LIB_SMALL && !defined(FP12_MUL_IS_FUSED)
/* Karatsuba. 18 M. */
LIB_CODE(fp12_mul)
LIB_KERNEL void fp12_mul(fp12 *r, const fp12 *a, const fp12 *b)
{
    fp6_sum low, high, both;

    fp6_sum_mul(&low, &a->c0, &b->c0);
    fp6_sum_mul(&high, &a->c1, &b->c1);
    /* The two sums live in r. Whichever operand r is, that one is summed first. */
    if (r == b) {
        b = a;
        a = r;
    }
    fp6_add(&r->c0, &a->c0, &a->c1);
    if (a != b) {
        fp6_add(&r->c1, &b->c0, &b->c1);
    }
    fp6_sum_mul(&both, &r->c0, a != b ? &r->c1 : &r->c0);
    fp12_join(r, &low, &high, &both);
}
#endif

#ifndef FP12_SQR_IS_FUSED
/* With t = a0 a1: (a0 + a1)(a0 + v a1) - t - v t + 2 t w. 12 M. */
LIB_CODE(fp12_sqr)
LIB_KERNEL void fp12_sqr(fp12 *r, const fp12 *a)
{
    fp6 t, sum;

    fp6_mul(&t, &a->c0, &a->c1);
    fp6_add(&sum, &a->c0, &a->c1);
    fp6_add_v(&r->c0, &a->c0, &a->c1);
    fp6_mul(&r->c0, &r->c0, &sum);

    fp6_add_v(&sum, &t, &t);
    fp6_sub(&r->c0, &r->c0, &sum);
    fp6_add(&r->c1, &t, &t);
}
#endif

#if !LIB_SMALL
LIB_CODE(fp12_norm)
LIB_NOINLINE void fp12_norm(fp6 *r, const fp12 *a)
{
    fp6_sum low, high;

    fp6_sum_sqr(&low, &a->c0);
    fp6_sum_sqr(&high, &a->c1);
    fp2_sum_sub_xi(&low.c0, &low.c0, &high.c2);
    fp2_sum_sub(&low.c1, &low.c1, &high.c0);
    fp2_sum_sub(&low.c2, &low.c2, &high.c1);
    fp6_sum_reduce(r, &low);
}
#endif

LIB_CODE(fp12_inv)
void fp12_inv(fp12 *r, const fp12 *a)
{
    fp6 norm;

    fp12_norm(&norm, a);
    fp6_inv(&norm, &norm);
    fp6_mul(&r->c0, &a->c0, &norm);
    fp6_mul(&r->c1, &a->c1, &norm);
    fp6_neg(&r->c1, &r->c1);
}
