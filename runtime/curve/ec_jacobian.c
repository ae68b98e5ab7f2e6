/* Jacobian coordinates, which make runs of doublings and the loop of ec_mul cheaper. */
#include "ec_internal.h"

#if !LIB_SMALL

/* The two conversions cost what three or four Jacobian doublings save. */
#define EC_JACOBIAN_RUN 4

LIB_CODE(ec_from_jacobian)
void ec_from_jacobian(ec *r, const ec_jacobian *a)
{
    fq_mul(&r->x, &a->x, &a->z);
    fq_copy(&r->y, &a->y);
    fq_sqr(&r->z, &a->z);
    fq_mul(&r->z, &r->z, &a->z);
}

#ifdef EC_HAS_A
/* r = a z^4, for the curve's a. */
LIB_INLINE void ec_scaled_a(fq *r, const fq *z)
{
    fq_sqr(r, z);
    fq_sqr(r, r);
    ec_mul_a(r, r);
}
#endif

#ifndef EC_JACOBIAN_DOUBLE_IS_FUSED
/* With l = (3 x^2 + a z^4) / 2 for the curve's a, s = y^2 and t = x s,
 *
 *     x3 = l^2 - 2 t,   y3 = l (t - x3) - s^2,   z3 = y z.
 *
 * 3M + 4S + 6A, with one reduction fewer than products. a = -3 adds 1M, and any other 1M + 2S. */
LIB_CODE(ec_jacobian_double)
LIB_KERNEL void ec_jacobian_double(ec_jacobian *r, const ec_jacobian *a)
{
    fq l, s, t;
    fq_sum y3, fourth_power;

#ifndef EC_HAS_A
    fq_sqr(&l, &a->x);
    fq_half(&t, &l);
#elif EC_A_IS_MINUS_3
    fq_sqr(&t, &a->z);
    fq_add_lazy(&l, &a->x, &t);
    fq_sub_lazy(&t, &a->x, &t);
    fq_mul(&l, &l, &t);
    fq_half(&t, &l);
#else
    fq_sqr(&l, &a->x);
    ec_scaled_a(&t, &a->z);
    fq_add(&t, &t, &l);
    fq_half(&t, &t);
#endif
    fq_sqr(&s, &a->y);
    fq_mul(&r->z, &a->y, &a->z);
    fq_add(&l, &l, &t);
    fq_mul(&t, &a->x, &s);

    fq_sqr(&r->x, &l);
    fq_sum_sqr(&fourth_power, &s);
    fq_add(&s, &t, &t);
    fq_sub(&r->x, &r->x, &s);
    fq_sub(&t, &t, &r->x);
    fq_sum_mul(&y3, &l, &t);
    fq_sum_sub(&y3, &y3, &fourth_power);
    fq_sum_reduce(&r->y, &y3);
}
#endif

#ifndef EC_JACOBIAN_ADD_QUICK_IS_FUSED
/* With h = x2 z^2 - x, l = y2 z^3 - y and t = x h^2,
 *
 *     x3 = l^2 - h^3 - 2 t,   y3 = l (t - x3) - y h^3,   z3 = z h.
 *
 * 8M + 3S + 7A, with one reduction fewer than products. */
LIB_CODE(ec_jacobian_add_quick)
LIB_KERNEL void ec_jacobian_add_quick(ec_jacobian *r, const ec_jacobian *a, const ec_affine *b)
{
    fq h, l, t;
    fq_sum y3, y_cube;

    fq_sqr(&t, &a->z);
    fq_mul(&l, &b->y, &a->z);
    fq_mul(&h, &b->x, &t);
    fq_mul(&l, &l, &t);
    fq_sub(&h, &h, &a->x);
    fq_sub(&l, &l, &a->y);

    fq_sqr(&t, &h);
    fq_mul(&r->z, &a->z, &h);
    fq_mul(&h, &h, &t); /* h^3 */
    fq_mul(&t, &a->x, &t);

    fq_sqr(&r->x, &l);
    fq_sum_mul(&y_cube, &a->y, &h);
    fq_add(&h, &h, &t);
    fq_add(&h, &h, &t);
    fq_sub(&r->x, &r->x, &h);
    fq_sub(&t, &t, &r->x);
    fq_sum_mul(&y3, &l, &t);
    fq_sum_sub(&y3, &y3, &y_cube);
    fq_sum_reduce(&r->y, &y3);
}
#endif

/* Brier and Joye's slope serves chords and tangents alike. With b = (x2, y2) brought to the z of a,
 * t = x + x2 and m = y + y2, it is l / d for l = t^2 - x x2 + a z^4 and d = m. Where m = 0 the
 * chord's slope takes its place, with l = y - y2 and d = x - x2. So d = 0 only for a = -b. With
 * q = t d^2,
 *
 *     x3 = l^2 - q,   y3 = (l (q - 2 x3) - m d^3) / 2,   z3 = z d.
 *
 * 7M + 5S + 10A. */
LIB_CODE(ec_jacobian_add)
void ec_jacobian_add(ec_jacobian *r, const ec_jacobian *a, const ec_affine *b)
{
    fq d, l, m, t, other;
    bool a_is_infinity = fq_is_zero(&a->z), by_chord;

    fq_sqr(&t, &a->z);
    fq_mul(&other, &b->y, &a->z);
    fq_mul(&d, &b->x, &t);      /* x2 */
    fq_mul(&other, &other, &t); /* y2 */
    fq_add(&t, &a->x, &d);
    fq_add(&m, &a->y, &other);
    by_chord = fq_is_zero(&m);

    fq_sub(&r->y, &a->y, &other);
    fq_mul(&other, &a->x, &d);
    fq_sqr(&l, &t);
    fq_sub(&l, &l, &other);
#ifdef EC_HAS_A
    ec_scaled_a(&other, &a->z);
    fq_add(&l, &l, &other);
#endif
    fq_select(&l, &l, &r->y, by_chord);
    fq_sub(&d, &a->x, &d);
    fq_select(&d, &m, &d, by_chord);

    fq_mul(&r->z, &a->z, &d);
    fq_sqr(&d, &d);
    fq_sqr(&r->x, &l);
    fq_mul(&t, &t, &d); /* q */
    fq_sqr(&d, &d);
    fq_select(&d, &d, &m, by_chord); /* m d^3, which is d^4 or 0 */
    fq_sub(&r->x, &r->x, &t);
    fq_sub(&t, &t, &r->x);
    fq_sub(&t, &t, &r->x);
    fq_mul(&t, &t, &l);
    fq_sub(&t, &t, &d);
    fq_half(&r->y, &t);

    fq_one(&t);
    fq_select(&r->x, &r->x, &b->x, a_is_infinity);
    fq_select(&r->y, &r->y, &b->y, a_is_infinity);
    fq_select(&r->z, &r->z, &t, a_is_infinity);
}

#endif

LIB_CODE(ec_double_times)
void ec_double_times(ec *r, const ec *a, size_t n)
{
#if !LIB_SMALL
    if (n >= EC_JACOBIAN_RUN) {
        ec_jacobian point; /* (x z, y z^2, z) */

        fq_mul(&point.x, &a->x, &a->z);
        fq_sqr(&point.y, &a->z);
        fq_mul(&point.y, &point.y, &a->y);
        fq_copy(&point.z, &a->z);
        for (size_t i = 0; i < n; i++) {
            ec_jacobian_double(&point, &point);
        }
        ec_from_jacobian(r, &point);
        return;
    }
#endif
    ec_copy(r, a);
    for (size_t i = 0; i < n; i++) {
        ec_double(r, r);
    }
}
