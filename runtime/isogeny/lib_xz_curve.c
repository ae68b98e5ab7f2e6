/* Montgomery curves, held as (U : V) = (A + 2 : 4). */
#include "lib_xz.h"

LIB_CODE(lib_xz_curve_is_singular)
bool lib_xz_curve_is_singular(const lib_xz_curve *curve)
{
    bool either_is_zero = lib_either(fq_is_zero(&curve->u), fq_is_zero(&curve->v));

    return lib_either(either_is_zero, fq_equal(&curve->u, &curve->v));
}

LIB_CODE(lib_xz_keep_if)
bool lib_xz_keep_if(lib_xz_curve *curve, lib_xz *points, size_t n, bool kept)
{
    fq zero;

    fq_zero(&zero);
    fq_select(&curve->u, &zero, &curve->u, kept);
    fq_select(&curve->v, &zero, &curve->v, kept);
    for (size_t i = 0; i < n; i++) {
        fq_select(&points[i].x, &zero, &points[i].x, kept);
        fq_select(&points[i].z, &zero, &points[i].z, kept);
    }
    return kept;
}

LIB_CODE(lib_xz_curve_from_a)
bool lib_xz_curve_from_a(lib_xz_curve *r, const fq *a)
{
    fq two;

    fq_one(&two);
    fq_add(&two, &two, &two);
    fq_add(&r->u, a, &two);
    fq_add(&r->v, &two, &two);
    return lib_xz_keep_if(r, NULL, 0, !lib_xz_curve_is_singular(r));
}

/* With c = 4 x0 x1 x2: A = (1 - x0 x1 - x0 x2 - x1 x2)^2 / c - x0 - x1 - x2. */
LIB_CODE(lib_xz_curve_from_triple)
bool lib_xz_curve_from_triple(lib_xz_curve *r, const fq *x)
{
    fq one, sum, pairs, c;

    fq_one(&one);
    fq_add(&sum, &x[0], &x[1]);
    fq_mul(&c, &x[0], &x[1]);
    fq_mul(&pairs, &sum, &x[2]);
    fq_add(&pairs, &pairs, &c);
    fq_sub(&pairs, &pairs, &one);
    fq_sqr(&pairs, &pairs);
    fq_mul(&c, &c, &x[2]);
    fq_shift(&c, 2);

    fq_add(&sum, &sum, &x[2]);
    fq_sub(&sum, &sum, &one);
    fq_sub(&sum, &sum, &one);
    fq_mul(&sum, &sum, &c);
    fq_sub(&r->u, &pairs, &sum);
    fq_shift(&c, 2);
    fq_copy(&r->v, &c);
    return lib_xz_keep_if(r, NULL, 0, !lib_xz_curve_is_singular(r));
}

/* A = 2 (2U - V) / V. */
LIB_CODE(lib_xz_curve_to_a)
void lib_xz_curve_to_a(fq *r, const lib_xz_curve *curve)
{
    fq top, inverse;

    fq_sub(&top, &curve->u, &curve->v);
    fq_add(&top, &top, &curve->u);
    fq_add(&top, &top, &top);
    fq_inv(&inverse, &curve->v);
    fq_mul(r, &top, &inverse);
}

/* With w = U (U - V), so that A^2 - 4 = 16 w / V^2: j = 16 (16 w + V^2)^3 / (w V^4). */
LIB_CODE(lib_xz_curve_j)
void lib_xz_curve_j(fq *r, const lib_xz_curve *curve)
{
    fq w, square, bottom;

    fq_sub(&w, &curve->u, &curve->v);
    fq_mul(&w, &w, &curve->u);
    fq_sqr(&square, &curve->v);
    fq_sqr(&bottom, &square);
    fq_mul(&bottom, &bottom, &w);
    fq_inv(&bottom, &bottom);

    fq_shift(&w, 4);
    fq_add(&w, &w, &square);
    fq_sqr(&square, &w);
    fq_mul(&w, &w, &square);
    fq_shift(&w, 4);
    fq_mul(r, &w, &bottom);
}
