/* Isogenies of degree 2, 3 and 4 (Costello, Longa and Naehrig 2016; Renes 2018). In the comments,
 * (f : g) is lib_xz_cross of the point and the kernel.
 *
 * After a step of degree 2 or 4, the way back contains (0, 0), so the next kernel does not.
 */
#include "lib_steps.h"

/* (ZK^2 - XK^2 : ZK^2). */
LIB_CODE(lib_xz_codomain2)
void lib_xz_codomain2(lib_xz_curve *r, lib_xz_map *map, const lib_xz *kernel)
{
    fp2_butterfly(&map->plus, &map->minus, &kernel->x, &kernel->z);
    fp2_sqr(&r->u, &kernel->x);
    fp2_sqr(&r->v, &kernel->z);
    fp2_sub(&r->u, &r->v, &r->u);
}

/* (X f : Z g). 4M. */
LIB_CODE(lib_xz_image2)
void lib_xz_image2(lib_xz *r, const lib_xz *a, const lib_xz_map *map)
{
    lib_xz cross;

    lib_xz_cross(&cross, a, &map->plus, &map->minus);
    fp2_mul(&r->x, &a->x, &cross.x);
    fp2_mul(&r->z, &a->z, &cross.z);
}

#ifndef LIB_XZ_CODOMAIN3_IS_FUSED
/* r = (s + e)(s + 2e + 4d). */
LIB_CODE(lib_codomain3_part)
static void lib_codomain3_part(fp2 *r, const fp2 *s, const fp2 *d, const fp2 *e)
{
    fp2 first;

    fp2_add(&first, s, e);
    fp2_add(r, d, d);
    fp2_add(r, r, r);
    fp2_add(r, r, e);
    fp2_add(r, r, &first);
    fp2_mul(r, r, &first);
}

/* U = (XK - ZK)(3 XK + ZK)^3 and U - V = (XK + ZK)(3 XK - ZK)^3, from the kernel's s and d, and
 * e = 2 (XK^2 - ZK^2). 2M + 3S. */
LIB_CODE(lib_xz_codomain3)
LIB_KERNEL void lib_xz_codomain3(lib_xz_curve *r, lib_xz_map *map, const lib_xz *kernel)
{
    fp2 s, d, e;

    fp2_butterfly(&map->plus, &map->minus, &kernel->x, &kernel->z);
    fp2_sqr(&s, &map->plus);
    fp2_sqr(&d, &map->minus);
    fp2_add(&e, &kernel->x, &kernel->x);
    fp2_sqr(&e, &e);
    fp2_sub(&e, &e, &s);
    fp2_sub(&e, &e, &d);
    lib_codomain3_part(&r->u, &d, &s, &e);
    lib_codomain3_part(&r->v, &s, &d, &e);
    fp2_sub(&r->v, &r->u, &r->v);
}
#endif

#ifndef LIB_XZ_IMAGE3_IS_FUSED
/* (X f^2 : Z g^2). 4M + 2S. */
LIB_CODE(lib_xz_image3)
LIB_KERNEL void lib_xz_image3(lib_xz *r, const lib_xz *a, const lib_xz_map *map)
{
    lib_xz cross;

    lib_xz_cross(&cross, a, &map->plus, &map->minus);
    fp2_sqr(&cross.x, &cross.x);
    fp2_sqr(&cross.z, &cross.z);
    fp2_mul(&r->x, &a->x, &cross.x);
    fp2_mul(&r->z, &a->z, &cross.z);
}
#endif

#ifndef LIB_XZ_CODOMAIN4_IS_FUSED
/* (XK^4 : ZK^4). 4S. */
LIB_CODE(lib_xz_codomain4)
LIB_KERNEL void lib_xz_codomain4(lib_xz_curve *r, lib_xz_map *map, const lib_xz *kernel)
{
    fp2_butterfly(&map->plus, &map->minus, &kernel->x, &kernel->z);
    fp2_sqr(&r->u, &kernel->x);
    fp2_sqr(&r->u, &r->u);
    fp2_sqr(&map->factor, &kernel->z);
    fp2_sqr(&r->v, &map->factor);
    fp2_shift(&map->factor, 2);
}
#endif

#ifndef LIB_XZ_IMAGE4_IS_FUSED
/* With h = 4 ZK^2 (X^2 - Z^2): (f^2 (f^2 + h) : g^2 (g^2 - h)). 6M + 2S. */
LIB_CODE(lib_xz_image4)
LIB_KERNEL void lib_xz_image4(lib_xz *r, const lib_xz *a, const lib_xz_map *map)
{
    fp2 h, other;

    fp2_butterfly(&h, &other, &a->x, &a->z);
    fp2_mul(&h, &h, &other);
    fp2_mul(&h, &h, &map->factor);
    lib_xz_cross(r, a, &map->plus, &map->minus);
    fp2_sqr(&r->x, &r->x);
    fp2_sqr(&r->z, &r->z);
    fp2_add(&other, &r->x, &h);
    fp2_mul(&r->x, &r->x, &other);
    fp2_sub(&other, &r->z, &h);
    fp2_mul(&r->z, &r->z, &other);
}
#endif
