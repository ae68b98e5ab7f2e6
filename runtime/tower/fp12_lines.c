/* Products by the lines of a Miller loop, which have three coefficients of the six. M counts
 * products in Fp2. */
#include "lib_tower.h"

#if !LIB_SMALL
/* r = a (s + t v) = (a0 s + xi a2 t, a0 t + a1 s, a1 t + a2 s). 5 M. */
LIB_CODE(fp6_sum_mul_sparse)
static void fp6_sum_mul_sparse(fp6_sum *r, const fp6 *a, const fp2 *s, const fp2 *t)
{
    fp2_sum term;

    fp2_sum_mul(&r->c0, &a->c0, s);
    fp2_sum_mul(&r->c2, &a->c1, t);
    fp2_sum_karatsuba(&r->c1, &a->c0, &a->c1, s, t, &r->c0, &r->c2);
    fp2_sum_mul(&term, &a->c2, t);
    fp2_sum_add_xi(&r->c0, &r->c0, &term);
    fp2_sum_mul(&term, &a->c2, s);
    fp2_sum_add(&r->c2, &r->c2, &term);
}

LIB_CODE(fp6_mul_sparse)
void fp6_mul_sparse(fp6 *r, const fp6 *a, const fp2 *s, const fp2 *t)
{
    fp6_sum product;

    fp6_sum_mul_sparse(&product, a, s, t);
    fp6_sum_reduce(r, &product);
}
#endif

LIB_CODE(fp12_from_line)
void fp12_from_line(fp12 *r, const fp12_line *line)
{
    fp12_zero(r);
    fp2_copy(LIB_TWIST_IS_D ? &r->c0.c0 : &r->c1.c1, &line->y);
    fp2_copy(LIB_TWIST_IS_D ? &r->c1.c0 : &r->c0.c1, &line->x);
    fp2_copy(LIB_TWIST_IS_D ? &r->c1.c1 : &r->c0.c0, &line->c);
}

#if !LIB_SMALL && !defined(FP12_MUL_LINE_IS_FUSED)
/* Karatsuba. 13 M. */
LIB_CODE(fp12_mul_line)
LIB_KERNEL void fp12_mul_line(fp12 *r, const fp12 *a, const fp12_line *line)
{
    fp2 t;
    fp6_sum low, high, both;

#if LIB_TWIST_IS_D
    /* The line is y + (x + c v) w. */
    fp2_sum_mul(&low.c0, &a->c0.c0, &line->y);
    fp2_sum_mul(&low.c1, &a->c0.c1, &line->y);
    fp2_sum_mul(&low.c2, &a->c0.c2, &line->y);
    fp6_sum_mul_sparse(&high, &a->c1, &line->x, &line->c);
#else
    /* The line is (c + x v) + y v w. */
    fp6_sum_mul_sparse(&low, &a->c0, &line->c, &line->x);
    fp2_mul_xi(&t, &a->c1.c2);
    fp2_sum_mul(&high.c0, &t, &line->y);
    fp2_sum_mul(&high.c1, &a->c1.c0, &line->y);
    fp2_sum_mul(&high.c2, &a->c1.c1, &line->y);
#endif
    fp6_add(&r->c0, &a->c0, &a->c1);
    fp2_add(&t, &line->y, &line->x);
    fp6_sum_mul_sparse(
            &both, &r->c0, LIB_TWIST_IS_D ? &t : &line->c, LIB_TWIST_IS_D ? &line->c : &t);
    fp12_join(r, &low, &high, &both);
}
#endif

#ifndef FP12_MUL_AFFINE_LINE_IS_FUSED
/* 10 M. */
LIB_CODE(fp12_mul_affine_line)
LIB_KERNEL void fp12_mul_affine_line(fp12 *r, const fp12 *a, const fp12_line *line)
{
    fp6 low, high;

#if LIB_TWIST_IS_D
    /* With s = x + c v: (a0 + v s a1) + (a1 + s a0) w. */
    fp6_mul_sparse(&low, &a->c0, &line->x, &line->c);
    fp6_mul_sparse(&high, &a->c1, &line->x, &line->c);
    fp6_add_v(&r->c0, &a->c0, &high);
    fp6_add(&r->c1, &a->c1, &low);
#else
    /* With s = c + x v: (s a0 + v^2 a1) + (s a1 + v a0) w. */
    fp6_mul_sparse(&low, &a->c0, &line->c, &line->x);
    fp6_mul_sparse(&high, &a->c1, &line->c, &line->x);
    fp6_add_v(&high, &high, &a->c0);
    fp2_add(&r->c0.c2, &low.c2, &a->c1.c0);
    fp2_mul_xi(&r->c0.c1, &a->c1.c2);
    fp2_mul_xi(&r->c0.c0, &a->c1.c1);
    fp2_add(&r->c0.c1, &r->c0.c1, &low.c1);
    fp2_add(&r->c0.c0, &r->c0.c0, &low.c0);
    fp2_copy(&r->c1.c0, &high.c0);
    fp2_copy(&r->c1.c1, &high.c1);
    fp2_copy(&r->c1.c2, &high.c2);
#endif
}
#endif

#ifndef FP12_MUL_LINES_IS_FUSED
/* D-type: (g0 ... g5) = (yy + xi cc, yx, xx, yc, xc, 0). M-type: (cc + xi yy, 0, xc, yc, xx, yx).
 * yy is the product of the two y, yx is y x' + x y', and so on. 6 M. */
LIB_CODE(fp12_mul_lines)
LIB_KERNEL void fp12_mul_lines(fp12 *r, const fp12_line *a, const fp12_line *b)
{
    fp2_sum yy, xx, cc, t;

    fp2_sum_mul(&yy, &a->y, &b->y);
    fp2_sum_mul(&xx, &a->x, &b->x);
    fp2_sum_mul(&cc, &a->c, &b->c);
    fp2_sum_add_xi(&t, LIB_TWIST_IS_D ? &yy : &cc, LIB_TWIST_IS_D ? &cc : &yy);
    fp2_sum_reduce(&r->c0.c0, &t);
    fp2_sum_reduce(LIB_TWIST_IS_D ? &r->c0.c1 : &r->c0.c2, &xx);

    fp2_sum_karatsuba(&t, &a->y, &a->x, &b->y, &b->x, &yy, &xx);
    fp2_sum_reduce(LIB_TWIST_IS_D ? &r->c1.c0 : &r->c1.c2, &t);
    fp2_sum_karatsuba(&t, &a->y, &a->c, &b->y, &b->c, &yy, &cc);
    fp2_sum_reduce(&r->c1.c1, &t);
    fp2_sum_karatsuba(&t, &a->x, &a->c, &b->x, &b->c, &xx, &cc);
    fp2_sum_reduce(LIB_TWIST_IS_D ? &r->c0.c2 : &r->c0.c1, &t);
    fp2_zero(LIB_TWIST_IS_D ? &r->c1.c2 : &r->c1.c0);
}
#endif
