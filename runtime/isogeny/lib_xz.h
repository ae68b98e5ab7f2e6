/* What the files of x-only arithmetic share. Not part of the API.
 *
 * Costs count products (M) and squares (S) of coordinates. Of a point (X : Z), the formulas mostly
 * use s = (X + Z)^2, d = (X - Z)^2 and t = s - d = 4 X Z.
 */
#ifndef LIB_XZ_H
#define LIB_XZ_H

#include "fq_internal.h"

typedef struct {
    lib_xz first, second;
} lib_xz_pair;

/* r = (2 first, first + second), given their difference and a24 = (A + 2) / 4. */
LIB_HIDDEN_KERNEL void lib_xz_ladder_step(
        lib_xz_pair *r, const lib_xz_pair *a, const lib_xz *difference, const fq *a24);

/* r = [k]a for any point, and an odd, public k. */
LIB_HIDDEN void lib_xz_mul_odd(lib_xz *r, const lib_xz *a, uint32_t k, const lib_xz_curve *curve);

/* r = the codomain of lib_isogeny_odd; whether the kernel has that order. With a null r, this only
 * maps the points. r may be the curve, but the kernel is none of the points. */
LIB_HIDDEN bool lib_odd_step(lib_xz_curve *r, lib_xz *points, size_t n, const lib_xz *kernel,
        uint32_t degree, const lib_xz_curve *curve);

LIB_HIDDEN bool lib_xz_curve_is_singular(const lib_xz_curve *curve);

/* Zero the curve and points[0..n) unless `kept`, which is returned. */
LIB_HIDDEN bool lib_xz_keep_if(lib_xz_curve *curve, lib_xz *points, size_t n, bool kept);

LIB_INLINE void lib_xz_copy(lib_xz *r, const lib_xz *a)
{
    fq_copy(&r->x, &a->x);
    fq_copy(&r->z, &a->z);
}

/* r = c ? b : a. */
LIB_INLINE void lib_xz_select(lib_xz *r, const lib_xz *a, const lib_xz *b, bool c)
{
    fq_select(&r->x, &a->x, &b->x, c);
    fq_select(&r->z, &a->z, &b->z, c);
}

/* plus = a + b and minus = a - b. plus is neither operand. */
LIB_INLINE void fq_butterfly(fq *plus, fq *minus, const fq *a, const fq *b)
{
    fq_add(plus, a, b);
    fq_sub(minus, a, b);
}

/* r = (X XK - Z ZK : X ZK - Z XK), doubled, for a = (X : Z), plus = XK + ZK and minus = XK - ZK.
 * Every sum and every image is made of this. 2M. */
LIB_HIDDEN void lib_xz_cross(lib_xz *r, const lib_xz *a, const fq *plus, const fq *minus);

/* s and d of a point. They are no part of it. */
LIB_INLINE void lib_xz_squares(fq *s, fq *d, const lib_xz *a)
{
    fq_butterfly(s, d, &a->x, &a->z);
    fq_sqr(s, s);
    fq_sqr(d, d);
}

/* r = 2^n r, for a small, public n. */
LIB_INLINE void fq_shift(fq *r, int n)
{
    while (n-- > 0) {
        fq_add(r, r, r);
    }
}

#endif
