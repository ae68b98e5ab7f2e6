/* Fp6 = Fp2[v] / (v^3 - xi). M and S count products and squares in Fp2. */
#include "lib_tower.h"

LIB_CODE(fp6_add)
void fp6_add(fp6 *r, const fp6 *a, const fp6 *b)
{
    fp2_add(&r->c0, &a->c0, &b->c0);
    fp2_add(&r->c1, &a->c1, &b->c1);
    fp2_add(&r->c2, &a->c2, &b->c2);
}

LIB_CODE(fp6_sub)
void fp6_sub(fp6 *r, const fp6 *a, const fp6 *b)
{
    fp2_sub(&r->c0, &a->c0, &b->c0);
    fp2_sub(&r->c1, &a->c1, &b->c1);
    fp2_sub(&r->c2, &a->c2, &b->c2);
}

LIB_CODE(fp6_neg)
void fp6_neg(fp6 *r, const fp6 *a)
{
    fp2_neg(&r->c0, &a->c0);
    fp2_neg(&r->c1, &a->c1);
    fp2_neg(&r->c2, &a->c2);
}

/* v b = xi b2 + b0 v + b1 v^2. */
LIB_CODE(fp6_add_v)
void fp6_add_v(fp6 *r, const fp6 *a, const fp6 *b)
{
    fp2 wrapped;

    fp2_mul_xi(&wrapped, &b->c2);
    fp2_add(&r->c0, &a->c0, &wrapped);
    fp2_add(&r->c1, &a->c1, &b->c0);
    fp2_add(&r->c2, &a->c2, &b->c1);
}

#if !LIB_SMALL
LIB_CODE(fp6_sum_sub)
void fp6_sum_sub(fp6_sum *r, const fp6_sum *a, const fp6_sum *b)
{
    fp2_sum_sub(&r->c0, &a->c0, &b->c0);
    fp2_sum_sub(&r->c1, &a->c1, &b->c1);
    fp2_sum_sub(&r->c2, &a->c2, &b->c2);
}

LIB_CODE(fp6_sum_reduce)
void fp6_sum_reduce(fp6 *r, const fp6_sum *a)
{
    fp2_sum_reduce(&r->c0, &a->c0);
    fp2_sum_reduce(&r->c1, &a->c1);
    fp2_sum_reduce(&r->c2, &a->c2);
}
#endif

LIB_CODE(fp2_sum_karatsuba)
void fp2_sum_karatsuba(fp2_sum *r, const fp2 *a0, const fp2 *a1, const fp2 *b0, const fp2 *b1,
        const fp2_sum *t0, const fp2_sum *t1)
{
    fp2 a_sum, b_sum;

    fp2_add(&a_sum, a0, a1);
    fp2_add(&b_sum, b0, b1);
    fp2_sum_mul(r, &a_sum, &b_sum);
    fp2_sum_sub(r, r, t0);
    fp2_sum_sub(r, r, t1);
}

#if !LIB_SMALL
/* With tj = aj bj and Kjk = aj bk + ak bj: (t0 + xi K12, K01 + xi t2, K02 + t1). 6 M. */
LIB_CODE(fp6_sum_mul)
void fp6_sum_mul(fp6_sum *r, const fp6 *a, const fp6 *b)
{
    fp2_sum *t0 = &r->c0, t1, t2, k12;

    fp2_sum_mul(t0, &a->c0, &b->c0);
    fp2_sum_mul(&t1, &a->c1, &b->c1);
    fp2_sum_mul(&t2, &a->c2, &b->c2);
    fp2_sum_karatsuba(&r->c1, &a->c0, &a->c1, &b->c0, &b->c1, t0, &t1);
    fp2_sum_karatsuba(&r->c2, &a->c0, &a->c2, &b->c0, &b->c2, t0, &t2);
    fp2_sum_karatsuba(&k12, &a->c1, &a->c2, &b->c1, &b->c2, &t1, &t2);

    fp2_sum_add_xi(&r->c0, t0, &k12);
    fp2_sum_add_xi(&r->c1, &r->c1, &t2);
    fp2_sum_add(&r->c2, &r->c2, &t1);
}

/* Chung and Hasan's second formula: (s0 + xi s3, s1 + xi s4, s1 + s2 + s3 - s0 - s4). 2 M + 3 S. */
LIB_CODE(fp6_sum_sqr)
void fp6_sum_sqr(fp6_sum *r, const fp6 *a)
{
    fp2 t;
    fp2_sum *s0 = &r->c0, *s1 = &r->c1, *s2 = &r->c2, s3, s4;

    fp2_sum_sqr(s0, &a->c0);
    fp2_sum_sqr(&s4, &a->c2);
    fp2_add(&t, &a->c1, &a->c1);
    fp2_sum_mul(s1, &t, &a->c0);  /* 2 a0 a1 */
    fp2_sum_mul(&s3, &t, &a->c2); /* 2 a1 a2 */
    fp2_sub(&t, &a->c0, &a->c1);
    fp2_add(&t, &t, &a->c2);
    fp2_sum_sqr(s2, &t); /* (a0 - a1 + a2)^2 */

    fp2_sum_add(&r->c2, s2, s1);
    fp2_sum_add(&r->c2, &r->c2, &s3);
    fp2_sum_sub(&r->c2, &r->c2, s0);
    fp2_sum_sub(&r->c2, &r->c2, &s4);
    fp2_sum_add_xi(&r->c0, s0, &s3);
    fp2_sum_add_xi(&r->c1, s1, &s4);
}

#ifndef FP6_MUL_IS_FUSED
LIB_CODE(fp6_mul)
void fp6_mul(fp6 *r, const fp6 *a, const fp6 *b)
{
    fp6_sum product;

    fp6_sum_mul(&product, a, b);
    fp6_sum_reduce(r, &product);
}
#endif

LIB_CODE(fp6_sqr)
void fp6_sqr(fp6 *r, const fp6 *a)
{
    fp6_sum square;

    fp6_sum_sqr(&square, a);
    fp6_sum_reduce(r, &square);
}
#endif

#if !LIB_SMALL
LIB_CODE(fp2_mul_difference)
void fp2_mul_difference(fp2 *r, const fp2 *a, const fp2 *b, const fp2 *c, const fp2 *d)
{
    fp2_sum s, t;

    fp2_sum_mul(&s, a, b);
    fp2_sum_mul(&t, c, d);
    fp2_sum_sub(&s, &s, &t);
    fp2_sum_reduce(r, &s);
}

/* (A, B, C) / (a0 A + xi a2 B + xi a1 C), with one reduction for each of the four. */
LIB_CODE(fp6_inv)
void fp6_inv(fp6 *r, const fp6 *a)
{
    fp2 xi_a1, xi_a2, denominator;
    fp6 adjugate;
    fp2_sum s, t;

    fp2_mul_xi(&xi_a1, &a->c1);
    fp2_mul_xi(&xi_a2, &a->c2);

    fp2_sum_sqr(&s, &a->c0);
    fp2_sum_mul(&t, &xi_a1, &a->c2);
    fp2_sum_sub(&s, &s, &t);
    fp2_sum_reduce(&adjugate.c0, &s); /* A = a0^2 - xi a1 a2 */

    fp2_sum_mul(&s, &xi_a2, &a->c2);
    fp2_sum_mul(&t, &a->c0, &a->c1);
    fp2_sum_sub(&s, &s, &t);
    fp2_sum_reduce(&adjugate.c1, &s); /* B = xi a2^2 - a0 a1 */

    fp2_sum_sqr(&s, &a->c1);
    fp2_sum_mul(&t, &a->c0, &a->c2);
    fp2_sum_sub(&s, &s, &t);
    fp2_sum_reduce(&adjugate.c2, &s); /* C = a1^2 - a0 a2 */

    fp2_sum_mul(&s, &a->c0, &adjugate.c0);
    fp2_sum_mul(&t, &xi_a2, &adjugate.c1);
    fp2_sum_add(&s, &s, &t);
    fp2_sum_mul(&t, &xi_a1, &adjugate.c2);
    fp2_sum_add(&s, &s, &t);
    fp2_sum_reduce(&denominator, &s);

    fp2_inv(&denominator, &denominator);
    fp2_mul(&r->c0, &adjugate.c0, &denominator);
    fp2_mul(&r->c1, &adjugate.c1, &denominator);
    fp2_mul(&r->c2, &adjugate.c2, &denominator);
}
#endif
