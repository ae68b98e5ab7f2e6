/* The group law in homogeneous coordinates, for all points of the curve. */
#include "ec_internal.h"

#ifdef EC_HAS_A

LIB_CODE(ec_mul_a)
void ec_mul_a(fq *r, const fq *c)
{
#if EC_A_IS_MINUS_3
    fq negated;

    fq_neg(&negated, c);
    fq_sub(r, &negated, c);
    fq_add(r, r, &negated);
#else
    fq_mul(r, c, &ec_a);
#endif
}

/* r = 2 a. With w = (3 x^2 + a z^2) / 2 for the curve's a, s = y z, t = x y s and h = w^2 - 2 t,
 *
 *     x3 = h s,   y3 = w (t - h) - (y s)^2,   z3 = s^3.
 *
 * Infinity and points of order 2 give z3 = 0. 6M + 5S + 8A, and a product by a. */
LIB_CODE(ec_double)
void ec_double(ec *r, const ec *a)
{
    fq w, s, t;

    fq_sqr(&w, &a->z);
    ec_mul_a(&w, &w);
    fq_sqr(&t, &a->x);
    fq_add(&w, &w, &t);
    fq_half(&w, &w);
    fq_add(&w, &w, &t);
    fq_mul(&s, &a->y, &a->z);
    fq_mul(&r->y, &a->y, &s);
    fq_mul(&t, &a->x, &r->y); /* a is read for the last time */

    fq_sqr(&r->x, &w);
    fq_sub(&r->x, &r->x, &t);
    fq_sub(&r->x, &r->x, &t); /* h */
    fq_sub(&t, &t, &r->x);
    fq_mul(&t, &t, &w);
    fq_sqr(&r->y, &r->y);
    fq_sub(&r->y, &t, &r->y);
    fq_mul(&r->x, &r->x, &s);
    fq_sqr(&r->z, &s);
    fq_mul(&r->z, &r->z, &s);
}

#else

/* r = 2 a, as
 *
 *     x3 = x y (B - G),   y3 = G^2 - 3 E^2,   z3 = 2 B y z,
 *
 * where B = y^2, E = 3 b z^2 and G = (B + 3 E) / 2. Infinity and points of order 2 give z3 = 0.
 * 4M + 4S + 8A, and a product by 3 b. */
LIB_CODE(ec_double)
void ec_double(ec *r, const ec *a)
{
    fq b, e, g;

    fq_sqr(&b, &a->y);
    fq_sqr(&e, &a->z);
    fq_mul_3b(&e, &e);
    fq_mul(&r->x, &a->x, &a->y);
    fq_mul(&r->z, &a->y, &a->z); /* a is read for the last time */

    fq_add(&g, &b, &e);
    fq_half(&g, &g);
    fq_add(&g, &g, &e);
    fq_sqr(&r->y, &g);
    fq_sqr(&e, &e);
    fq_sub(&r->y, &r->y, &e);
    fq_add(&e, &e, &e);
    fq_sub(&r->y, &r->y, &e);

    fq_sub(&g, &b, &g);
    fq_mul(&r->x, &r->x, &g);
    fq_add(&b, &b, &b);
    fq_mul(&r->z, &r->z, &b);
}

#endif

/* r = (a0 + a1)(b0 + b1), for an r that is none of them. */
LIB_INLINE void ec_product_of_sums(
        fq *r, const fq *a0, const fq *a1, const fq *b0, const fq *b1, fq *scratch)
{
    fq_add(r, a0, a1);
    fq_add(scratch, b0, b1);
    fq_mul(r, r, scratch);
}

/* r = a + b by Renes, Costello and Batina, "Complete addition formulas for prime order elliptic
 * curves". With xx = x1 x2, xy = x1 y2 + x2 y1 and so on, and with u, v = yy +- 3 b zz,
 *
 *     x3 = xy v - 3 b xz yz,   y3 = u v + 9 b xx xz,   z3 = yz u + 3 xx xy.
 *
 * For a curve's a other than 0, 3 xx gains a zz, 3 b zz gains a xz, and 3 b xz gains a (xx - a zz).
 *
 * r is all zero if a - b has order 2, or if a or b is all zero. r is neither a nor b.
 * 12M + 19A, and two products by 3 b. */
LIB_CODE(ec_add_formula)
static void ec_add_formula(ec *r, const ec *a, const ec *b)
{
    fq xx, xy, xz, yz, t;
    fq *yy = &r->x, *zz = &r->y, *v = &r->x, *u = &r->z;

    fq_mul(&xx, &a->x, &b->x);
    fq_mul(yy, &a->y, &b->y);
    fq_mul(zz, &a->z, &b->z);
    ec_product_of_sums(&xy, &a->x, &a->y, &b->x, &b->y, &t);
    fq_sub(&xy, &xy, &xx);
    fq_sub(&xy, &xy, yy);
    ec_product_of_sums(&xz, &a->x, &a->z, &b->x, &b->z, &t);
    fq_sub(&xz, &xz, &xx);
    fq_sub(&xz, &xz, zz);
    ec_product_of_sums(&yz, &a->y, &a->z, &b->y, &b->z, &t);
    fq_sub(&yz, &yz, yy);
    fq_sub(&yz, &yz, zz);

#ifdef EC_HAS_A
    ec_mul_a(u, zz);
    ec_mul_a(&t, &xz);
    fq_mul_3b(zz, zz);
    fq_add(zz, zz, &t);
    fq_sub(&t, &xx, u);
    ec_mul_a(&t, &t);
    fq_mul_3b(&xz, &xz);
    fq_add(&xz, &xz, &t);
    fq_add(&t, &xx, &xx);
    fq_add(&t, &t, u);
    fq_add(&xx, &xx, &t);
#else
    fq_add(&t, &xx, &xx);
    fq_add(&xx, &xx, &t); /* 3 xx */
    fq_mul_3b(&xz, &xz);  /* 3 b xz */
    fq_mul_3b(zz, zz);    /* 3 b zz */
#endif
    fq_add(u, yy, zz);
    fq_sub(v, yy, zz);

    fq_mul(&r->y, u, v);
    fq_mul(&t, &xx, &xz);
    fq_add(&r->y, &r->y, &t);
    fq_mul(&r->x, &xy, v);
    fq_mul(&t, &xz, &yz);
    fq_sub(&r->x, &r->x, &t);
    fq_mul(&r->z, &yz, u);
    fq_mul(&t, &xx, &xy);
    fq_add(&r->z, &r->z, &t);
}

LIB_CODE(ec_add_in_subgroup)
void ec_add_in_subgroup(ec *r, const ec *a, const ec *b)
{
    ec sum;

    ec_add_formula(&sum, a, b);
    ec_select(&sum, &sum, b, ec_is_infinity(a));
    ec_select(r, &sum, a, ec_is_infinity(b));
}

#if EC_HAS_EVEN_ORDER

/* r = a + b by the chord. With u = y2 z1 - y1 z2, v = x2 z1 - x1 z2, g = v^2 x1 z2 and
 * h = u^2 z1 z2 - v^3 - 2 g,
 *
 *     x3 = v h,   y3 = u (g - h) - v^3 y1 z2,   z3 = v^3 z1 z2.
 *
 * It is right unless z3 = 0: then a or b is infinity, or a = +-b. r is neither a nor b.
 * 12M + 2S + 7A. */
LIB_CODE(ec_add_by_chord)
static void ec_add_by_chord(ec *r, const ec *a, const ec *b)
{
    fq u, v, g, cube;
    fq *h = &r->x;

    fq_mul(&g, &a->x, &b->z);
    fq_mul(&r->y, &a->y, &b->z);
    fq_mul(&r->z, &a->z, &b->z);
    fq_mul(&u, &b->y, &a->z);
    fq_sub(&u, &u, &r->y);
    fq_mul(&v, &b->x, &a->z);
    fq_sub(&v, &v, &g);
    fq_sqr(&cube, &v);
    fq_mul(&g, &g, &cube);
    fq_mul(&cube, &cube, &v);

    fq_sqr(h, &u);
    fq_mul(h, h, &r->z);
    fq_sub(h, h, &cube);
    fq_sub(h, h, &g);
    fq_sub(h, h, &g);

    fq_sub(&g, &g, h);
    fq_mul(&g, &g, &u);
    fq_mul(&r->y, &r->y, &cube);
    fq_sub(&r->y, &g, &r->y);
    fq_mul(&r->x, h, &v);
    fq_mul(&r->z, &r->z, &cube);
}

#endif

LIB_CODE(ec_add)
void ec_add(ec *r, const ec *a, const ec *b)
{
#if EC_HAS_EVEN_ORDER
    /* Both laws fail only where a = -b has order 4. They then give z = 0, which is right. */
    ec by_chord;

    ec_add_by_chord(&by_chord, a, b);
    ec_add_in_subgroup(r, a, b);
    ec_select(r, &by_chord, r, ec_is_infinity(&by_chord));
#else
    ec_add_in_subgroup(r, a, b);
#endif
}

LIB_CODE(ec_sub)
void ec_sub(ec *r, const ec *a, const ec *b)
{
    ec negated;

    ec_neg(&negated, b);
    ec_add(r, a, &negated);
}
