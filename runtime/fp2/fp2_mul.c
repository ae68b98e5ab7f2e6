/* Products, squares and inverses in Fp2. [k] marks a value below k p; all others are below p. */
#include "fp2_internal.h"

/* r = a + sign beta b, for sign = 1 or -1. */
LIB_INLINE void fp_sum_add_beta(fp_sum *r, const fp_sum *a, const fp_sum *b, int sign)
{
#if FP2_SMALL_BETA
    fp_sum_add_times(r, a, b, sign * FP2_SMALL_BETA);
#else
    fp reduced;
    fp_sum multiple;

    fp_sum_reduce(&reduced, b);
    fp_sum_mul(&multiple, &reduced, &fp2_beta);
    fp_sum_add_times(r, a, &multiple, sign);
#endif
}

/* Karatsuba: a0 b0 + beta a1 b1 + ((a0 + a1)(b0 + b1) - a0 b0 - a1 b1) i. */
LIB_INLINE void fp2_karatsuba(fp2_sum *r, const fp2 *a, const fp2 *b)
{
    union {
        fp sums[2];
        fp_sum high;
    } t; /* this frame is under every other of the towers */

    fp_add_lazy(&t.sums[0], &a->c0, &a->c1); /* [2] */
    fp_add_lazy(&t.sums[1], &b->c0, &b->c1); /* [2] */
    fp_sum_mul_lazy(&r->c1, &t.sums[0], &t.sums[1]);
    fp_sum_mul(&r->c0, &a->c0, &b->c0);
    fp_sum_mul(&t.high, &a->c1, &b->c1);
    fp_sum_cross_terms(&r->c1, &r->c0, &t.high);
    fp_sum_add_beta(&r->c0, &r->c0, &t.high, 1);
}

LIB_CODE(fp2_sum_mul)
void fp2_sum_mul(fp2_sum *r, const fp2 *a, const fp2 *b)
{
    fp2_karatsuba(r, a, b);
}

#ifndef FP2_MUL_IS_FUSED
LIB_CODE(fp2_mul)
LIB_KERNEL void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b)
{
#if FP2_NARROW_SUMS /* the same products, in an order that lets r be an operand */
    fp cross, high;

    fp_add_lazy(&cross, &a->c0, &a->c1); /* [2] */
    fp_add_lazy(&high, &b->c0, &b->c1);  /* [2] */
    fp_mul(&cross, &cross, &high);
    fp_mul(&high, &a->c1, &b->c1);
    fp_mul(&r->c0, &a->c0, &b->c0);
    fp_sub(&cross, &cross, &r->c0);
    fp_sub(&r->c1, &cross, &high);
    fp_sum_add_beta(&r->c0, &r->c0, &high, 1);
#else
    fp2_sum product;

    fp2_karatsuba(&product, a, b);
    fp_sum_reduce(&r->c0, &product.c0);
    fp_sum_reduce(&r->c1, &product.c1);
#endif
}
#endif

#if FP2_SMALL_BETA == -1

/* (a0 + a1)(a0 - a1) + 2 a0 a1 i. */
LIB_CODE(fp2_sum_sqr)
void fp2_sum_sqr(fp2_sum *r, const fp2 *a)
{
    fp sum, difference;

    fp_add_lazy(&sum, &a->c0, &a->c1);        /* [2] */
    fp_sub_lazy(&difference, &a->c0, &a->c1); /* [2] */
    fp_sum_mul_lazy(&r->c0, &sum, &difference);
    fp_add_lazy(&sum, &a->c0, &a->c0); /* [2] */
    fp_sum_mul_lazy(&r->c1, &sum, &a->c1);
}

#ifndef FP2_SQR_IS_FUSED
LIB_CODE(fp2_sqr)
LIB_KERNEL void fp2_sqr(fp2 *r, const fp2 *a)
{
    fp sum, difference, twice;

    fp_add_lazy(&sum, &a->c0, &a->c1); /* [2] */
#if FP2_NARROW_SUMS
    fp_sub(&difference, &a->c0, &a->c1); /* nothing else in a pairing links the lazy one */
#else
    fp_sub_lazy(&difference, &a->c0, &a->c1); /* [2] */
#endif
    fp_add_lazy(&twice, &a->c0, &a->c0); /* [2] */
    fp_mul(&r->c1, &twice, &a->c1);
    fp_mul(&r->c0, &sum, &difference);
}
#endif

#else

/* With t = a0 a1: (a0 + a1)(a0 + beta a1) - (1 + beta) t + 2 t i. */
LIB_CODE(fp2_sum_sqr)
void fp2_sum_sqr(fp2_sum *r, const fp2 *a)
{
    fp sum, twisted;

    fp_add_lazy(&sum, &a->c0, &a->c1); /* [2] */
    fp_sum_mul(&r->c1, &a->c0, &a->c1);
#if FP2_SMALL_BETA
    fp_add_times(&twisted, &a->c0, &a->c1, FP2_SMALL_BETA);
    fp_sum_mul_lazy(&r->c0, &sum, &twisted);
    fp_sum_add_times(&r->c0, &r->c0, &r->c1, -1 - FP2_SMALL_BETA);
#else
    fp_mul(&twisted, &a->c1, &fp2_beta);
    fp_add(&twisted, &twisted, &a->c0);
    fp_sum_mul_lazy(&r->c0, &sum, &twisted);
    fp_sum_sub(&r->c0, &r->c0, &r->c1);
    fp_sum_add_beta(&r->c0, &r->c0, &r->c1, -1);
#endif
    fp_sum_add(&r->c1, &r->c1, &r->c1);
}

#ifndef FP2_SQR_IS_FUSED
LIB_CODE(fp2_sqr)
LIB_KERNEL void fp2_sqr(fp2 *r, const fp2 *a)
{
    fp2_sum square;

    fp2_sum_sqr(&square, a);
    fp2_sum_reduce(r, &square);
}
#endif

#endif

LIB_CODE(fp2_norm)
void fp2_norm(fp *r, const fp2 *a)
{
    fp_sum real, imaginary;

    /* Products, since nothing else in a small pairing would link the wide square. */
    fp_sum_mul(&real, &a->c0, &a->c0);
    fp_sum_mul(&imaginary, &a->c1, &a->c1);
    fp_sum_add_beta(&real, &real, &imaginary, -1);
    fp_sum_reduce(r, &real);
}

LIB_CODE(fp2_inv)
void fp2_inv(fp2 *r, const fp2 *a)
{
    fp norm;

    fp2_norm(&norm, a);
    fp_inv(&norm, &norm);
    fp2_mul_fp(r, a, &norm);
    fp_neg(&r->c1, &r->c1);
}
