/* The products of Fp6 and Fp12 for the small profile. They reduce in Fp2 and work in their result,
 * so none has more than an element of Fp6 and one of Fp2 on the stack. Where a sum has to go into a
 * part of r that may be an operand's, a subtraction undoes it. M counts products in Fp2. */
#include "lib_tower.h"

#if LIB_SMALL

/* r = (a0 + a1)(b0 + b1). r and scratch are no operands. */
LIB_INLINE void fp2_mul_sums(
        fp2 *r, const fp2 *a0, const fp2 *a1, const fp2 *b0, const fp2 *b1, fp2 *scratch)
{
    fp2_add(r, a0, a1);
    fp2_add(scratch, b0, b1);
    fp2_mul(r, r, scratch);
}

#ifndef FP6_MUL_IS_FUSED
/* With tj = aj bj and Kjk = aj bk + ak bj: (t0 + xi K12, K01 + xi t2, K02 + t1). 6 M. */
LIB_CODE(fp6_mul)
void fp6_mul(fp6 *r, const fp6 *a, const fp6 *b)
{
    fp2 k12, k01, k02, *t0 = &r->c0, *t2 = &r->c2;

    if (r == b) {
        b = a;
        a = r;
    }
    fp2_mul_sums(&k12, &a->c1, &a->c2, &b->c1, &b->c2, &k02);
    fp2_mul_sums(&k01, &a->c0, &a->c1, &b->c0, &b->c1, &k02);
    fp2_mul(&k02, &a->c1, &b->c1); /* t1, after which r's c1 is free */
    fp2_sub(&k12, &k12, &k02);
    fp2_sub(&k01, &k01, &k02);
    fp2_add(&r->c1, &b->c0, &b->c2);
    fp2_add(t0, &a->c0, &a->c2);
    fp2_mul(&r->c1, &r->c1, t0);
    fp2_add(&k02, &k02, &r->c1);
    fp2_sub(t0, t0, &a->c2);
    fp2_mul(t0, t0, &b->c0);
    fp2_mul(t2, &a->c2, &b->c2);

    fp2_mul_xi(&r->c1, t2);
    fp2_add(&r->c1, &r->c1, &k01);
    fp2_sub(&r->c1, &r->c1, t0);
    fp2_sub(&k12, &k12, t2);
    fp2_sub(&k02, &k02, t2);
    fp2_sub(&r->c2, &k02, t0);
    fp2_mul_xi(&k01, &k12);
    fp2_add(&r->c0, t0, &k01);
}
#endif

LIB_CODE(fp6_sqr)
void fp6_sqr(fp6 *r, const fp6 *a)
{
    fp6_mul(r, a, a);
}

LIB_CODE(fp2_mul_difference)
void fp2_mul_difference(fp2 *r, const fp2 *a, const fp2 *b, const fp2 *c, const fp2 *d)
{
    fp2 t;

    fp2_mul(&t, c, d);
    fp2_mul(r, a, b);
    fp2_sub(r, r, &t);
}

/* (A, B, C) / (a0 A + xi (a2 B + a1 C)), for A = a0^2 - xi a1 a2, B = xi a2^2 - a0 a1 and
 * C = a1^2 - a0 a2. */
LIB_CODE(fp6_inv)
void fp6_inv(fp6 *r, const fp6 *a)
{
    fp2 adjugate[3], t;

    fp2_mul_xi(&t, &a->c2);
    fp2_mul_difference(&adjugate[0], &a->c0, &a->c0, &t, &a->c1);
    fp2_mul_difference(&adjugate[1], &t, &a->c2, &a->c0, &a->c1);
    fp2_mul_difference(&adjugate[2], &a->c1, &a->c1, &a->c0, &a->c2);
    fp2_neg(&t, &a->c1);
    fp2_mul_difference(&t, &a->c2, &adjugate[1], &t, &adjugate[2]);
    fp2_mul_xi(&t, &t);
    fp2_mul(&r->c0, &a->c0, &adjugate[0]);
    fp2_add(&t, &t, &r->c0);
    fp2_inv(&t, &t);
    for (size_t j = 0; j < 3; j++) {
        fp2_mul(FP12_PART(r, j), &adjugate[j], &t);
    }
}

/* (a0 s + xi a2 t, a0 t + a1 s, a1 t + a2 s). 5 M. */
LIB_CODE(fp6_mul_sparse)
void fp6_mul_sparse(fp6 *r, const fp6 *a, const fp2 *s, const fp2 *t)
{
    fp2 cross, term;

    fp2_mul_sums(&cross, &a->c0, &a->c1, s, t, &term);
    fp2_mul(&r->c0, &a->c0, s);
    fp2_mul(&r->c1, &a->c1, t);
    fp2_sub(&cross, &cross, &r->c0);
    fp2_mul(&term, &a->c2, t);
    fp2_mul(&r->c2, &a->c2, s);
    fp2_add(&r->c2, &r->c2, &r->c1);
    fp2_sub(&r->c1, &cross, &r->c1);
    fp2_mul_xi(&cross, &term);
    fp2_add(&r->c0, &r->c0, &cross);
}

/* From r = low + high w, make low + v high + (both - low - high) w. It uses up `both`. */
LIB_CODE(fp12_join_in_place)
LIB_HELPER void fp12_join_in_place(fp12 *r, fp6 *both)
{
    fp6_sub(both, both, &r->c0);
    fp6_add_v(&r->c0, &r->c0, &r->c1);
    fp6_sub(&r->c1, both, &r->c1);
}

#ifndef FP12_MUL_IS_FUSED
/* Karatsuba. 18 M. */
LIB_CODE(fp12_mul)
LIB_KERNEL void fp12_mul(fp12 *r, const fp12 *a, const fp12 *b)
{
    fp6 both;

    if (r == b) {
        b = a;
        a = r;
    }
    fp6_add(&both, &b->c0, &b->c1);
    fp6_add(&r->c1, &a->c0, &a->c1);
    fp6_mul(&both, &both, &r->c1);
    fp6_sub(&r->c1, &r->c1, &a->c0);
    fp6_mul(&r->c1, &r->c1, &b->c1);
    fp6_mul(&r->c0, &a->c0, &b->c0);
    fp12_join_in_place(r, &both);
}
#endif

#ifndef FP12_MUL_LINE_IS_FUSED
/* Karatsuba. 13 M. */
LIB_CODE(fp12_mul_line)
LIB_KERNEL void fp12_mul_line(fp12 *r, const fp12 *a, const fp12_line *line)
{
    fp6 both;
    fp2 t;

    fp6_add(&both, &a->c0, &a->c1);
    fp2_add(&t, &line->y, &line->x);
#if LIB_TWIST_IS_D
    /* The line is y + (x + c v) w. */
    fp6_mul_sparse(&both, &both, &t, &line->c);
    fp6_mul_sparse(&r->c1, &a->c1, &line->x, &line->c);
    fp2_mul(&r->c0.c0, &a->c0.c0, &line->y);
    fp2_mul(&r->c0.c1, &a->c0.c1, &line->y);
    fp2_mul(&r->c0.c2, &a->c0.c2, &line->y);
#else
    /* The line is (c + x v) + y v w. */
    fp6_mul_sparse(&both, &both, &line->c, &t);
    fp6_mul_sparse(&r->c0, &a->c0, &line->c, &line->x);
    fp2_mul_xi(&t, &a->c1.c2);
    fp2_mul(&r->c1.c2, &a->c1.c1, &line->y);
    fp2_mul(&r->c1.c1, &a->c1.c0, &line->y);
    fp2_mul(&r->c1.c0, &t, &line->y);
#endif
    fp12_join_in_place(r, &both);
}
#endif

LIB_CODE(fp12_norm)
void fp12_norm(fp6 *r, const fp12 *a)
{
    fp6 high;

    fp6_sqr(r, &a->c0);
    fp6_sqr(&high, &a->c1);
    fp6_neg(&high, &high);
    fp6_add_v(r, r, &high);
}

/* With t = a b: (a + b)(a + xi b) - t - xi t, and 2t. 2 M, which cost about three squares. */
LIB_CODE(fp2_pair_sqr)
void fp2_pair_sqr(fp2 r[2], const fp2 *a, const fp2 *b)
{
    fp2 t;

    fp2_mul_xi(&t, b);
    fp2_mul_sums(&r[0], a, b, a, &t, &r[1]);
    fp2_mul(&t, a, b);
    fp2_mul_xi(&r[1], &t);
    fp2_sub(&r[0], &r[0], &t);
    fp2_sub(&r[0], &r[0], &r[1]);
    fp2_add(&r[1], &t, &t);
}

#endif
