/* Doubling, tripling and differential addition (Montgomery 1987; the SIKE specification). */
#include "lib_xz.h"

LIB_CODE(lib_xz_cross)
void lib_xz_cross(lib_xz *r, const lib_xz *a, const fq *plus, const fq *minus)
{
    fq u, v;

    fq_butterfly(&v, &u, &a->x, &a->z);
    fq_mul(&u, &u, plus);
    fq_mul(&v, &v, minus);
    fq_butterfly(&r->x, &r->z, &u, &v);
}

#ifndef LIB_XZ_DOUBLE_IS_FUSED
/* (V d s : t (V d + U t)). 4M + 2S. */
LIB_CODE(lib_xz_double)
LIB_KERNEL void lib_xz_double(lib_xz *r, const lib_xz *a, const lib_xz_curve *curve)
{
    fq s, d, t;

    lib_xz_squares(&s, &d, a);
    fq_sub(&t, &s, &d);
    fq_mul(&d, &d, &curve->v);
    fq_mul(&r->x, &d, &s);
    fq_mul(&s, &t, &curve->u);
    fq_add(&s, &s, &d);
    fq_mul(&r->z, &s, &t);
}
#endif

#ifndef LIB_XZ_TRIPLE_IS_FUSED
/* With W = U - V, f = W d^2 - U s^2 and g = 2 (X^2 - Z^2)(U s - W d): (X (f + g)^2 : Z (f - g)^2).
 * Unlike 2a + a, this holds for the identity and for (0, 0). 7M + 5S. */
LIB_CODE(lib_xz_triple)
LIB_KERNEL void lib_xz_triple(lib_xz *r, const lib_xz *a, const lib_xz_curve *curve)
{
    fq s, d, us, wd, g;

    lib_xz_squares(&s, &d, a);
    fq_add(&g, &a->x, &a->x);
    fq_sqr(&g, &g);
    fq_sub(&g, &g, &s);
    fq_sub(&g, &g, &d);
    fq_mul(&us, &s, &curve->u);
    fq_sub(&wd, &curve->u, &curve->v);
    fq_mul(&wd, &wd, &d);
    fq_mul(&s, &s, &us);
    fq_mul(&d, &d, &wd);
    fq_sub(&d, &d, &s); /* f */
    fq_sub(&us, &us, &wd);
    fq_mul(&g, &g, &us);

    fq_butterfly(&s, &d, &d, &g);
    fq_sqr(&s, &s);
    fq_sqr(&d, &d);
    fq_mul(&r->x, &a->x, &s);
    fq_mul(&r->z, &a->z, &d);
}
#endif

#ifndef LIB_XZ_ADD_IS_FUSED
/* 4M + 2S. */
LIB_CODE(lib_xz_add)
LIB_KERNEL void lib_xz_add(lib_xz *r, const lib_xz *a, const lib_xz *b, const lib_xz *difference)
{
    lib_xz sum;

    fq_butterfly(&sum.x, &sum.z, &b->x, &b->z);
    lib_xz_cross(&sum, a, &sum.x, &sum.z);
    fq_sqr(&sum.x, &sum.x);
    fq_sqr(&sum.z, &sum.z);
    fq_mul(&sum.z, &sum.z, &difference->x);
    fq_mul(&r->x, &sum.x, &difference->z);
    fq_copy(&r->z, &sum.z);
}
#endif

#ifndef LIB_XZ_LADDER_STEP_IS_FUSED
/* The doubling has V = 1. 7M + 4S. */
LIB_CODE(lib_xz_ladder_step)
LIB_KERNEL void lib_xz_ladder_step(
        lib_xz_pair *r, const lib_xz_pair *a, const lib_xz *difference, const fq *a24)
{
    fq s, d, t;

    lib_xz_add(&r->second, &a->first, &a->second, difference);
    lib_xz_squares(&s, &d, &a->first);
    fq_sub(&t, &s, &d);
    fq_mul(&r->first.x, &d, &s);
    fq_mul(&s, &t, a24);
    fq_add(&s, &s, &d);
    fq_mul(&r->first.z, &s, &t);
}
#endif
