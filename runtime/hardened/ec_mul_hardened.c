/* Multiples by the co-Z ladder of Hutter, Joye and Sierra 2011, on y^2 = x^3 + a x + b. M and S
 * count products and squares of coordinates. */
#include "ec_hardened.h"
#include "ec_internal.h"
#include "lib_climb.h"

/* Three points on one denominator: x[0] / z and x[1] / z, and their difference d / z. */
typedef struct {
    fq x[2], d, z;
    fq stepped[2]; /* the sum and the double, between a step and the next turn */
} ec_rungs;

/* zz = z^2, a = a z^2, and b = 4 b z^3. */
LIB_INLINE void ec_curve_at(fq *zz, fq *a, fq *b, const fq *z)
{
    fq_sqr(zz, z);
    fq_mul(b, zz, z);
    fq_mul(b, b, &ec_4b);
#ifdef EC_HAS_A
    ec_mul_a(a, zz);
#else
    (void)a;
#endif
}

/* With A = a Z^2, B = 4 b Z^3, U = (X0 - X1)^2 and V = 4 X1 (X1^2 + A) + B:
 *
 *     sum = V (2 (X0 + X1)(X0 X1 + A) + B - D U)      D' = D U V
 *     double = U ((X1^2 - A)^2 - 2 X1 B)              Z' = Z U V
 *
 * 11 M + 4 S if a = 0, and otherwise 12 M + 5 S. It uses up x. */
LIB_CODE(ec_step)
LIB_NOINLINE static void ec_step(ec_rungs *s)
{
    fq *x0 = &s->x[0], *x1 = &s->x[1], *sum = &s->stepped[0], *twice = &s->stepped[1], u, v, b;
#ifdef EC_HAS_A
    fq a;

    ec_curve_at(&u, &a, &b, &s->z);
#else
    ec_curve_at(&u, NULL, &b, &s->z);
#endif
    fq_sub(&u, x0, x1);
    fq_sqr(&u, &u);
    fq_sqr(&v, x1);
    fq_sqr(sum, x0);
    fq_add(sum, sum, &v);
    fq_sub(sum, sum, &u); /* 2 X0 X1 */
    fq_add(x0, x0, x1);
#ifdef EC_HAS_A
    fq_add(sum, sum, &a);
    fq_add(sum, sum, &a);
    fq_sub(twice, &v, &a);
    fq_sqr(twice, twice);
    fq_add(&v, &v, &a);
    fq_mul(&v, &v, x1);
    fq_mul(x1, x1, &b);
    fq_sub(twice, twice, x1);
    fq_sub(twice, twice, x1);
#else
    fq_mul(&v, &v, x1);
    fq_sub(twice, &v, &b);
    fq_sub(twice, twice, &b);
    fq_mul(twice, twice, x1);
#endif
    fq_mul(twice, twice, &u);
    fq_add(&v, &v, &v);
    fq_add(&v, &v, &v);
    fq_add(&v, &v, &b);

    fq_mul(&s->d, &s->d, &u);
    fq_mul(sum, sum, x0);
    fq_add(sum, sum, &b);
    fq_sub(sum, sum, &s->d);
    fq_mul(sum, sum, &v);
    fq_mul(&s->d, &s->d, &v);
    fq_mul(&s->z, &s->z, &u);
    fq_mul(&s->z, &s->z, &v);
}

/* r = X1 / Z with its y, where X0 / Z is that point plus P = (xP : yP : zP):
 *
 *     (4 yP X1 Z^2 : zP (2 ((D X1 + A)(X1 + D) - X0 (X1 - D)^2) + B) : 4 yP Z^3)
 *
 * It is on the curve only if the two do differ by P. This uses up s. */
LIB_INLINE void ec_recover(ec *r, ec_rungs *s, const ec *p)
{
    fq *x0 = &s->x[0], *x1 = &s->x[1], *t = &s->stepped[0], *b = &s->stepped[1];

    ec_curve_at(&r->z, t, b, &s->z);
    fq_mul(&r->y, &s->d, x1);
#ifdef EC_HAS_A
    fq_add(&r->y, &r->y, t);
#endif
    fq_add(t, x1, &s->d);
    fq_mul(&r->y, &r->y, t);
    fq_sub(t, x1, &s->d);
    fq_sqr(t, t);
    fq_mul(t, t, x0);
    fq_sub(&r->y, &r->y, t);
    fq_add(&r->y, &r->y, &r->y);
    fq_add(&r->y, &r->y, b);
    fq_mul(&r->y, &r->y, &p->z);

    fq_add(t, &p->y, &p->y);
    fq_add(t, t, t);
    fq_mul(t, t, &r->z);
    fq_mul(&r->x, t, x1);
    fq_mul(&r->z, t, &s->z);
}

/* r = [k] p, unless the climb asks for repairs. If p is infinity, everything stays 0. */
LIB_CODE(ec_climb)
LIB_NOINLINE static void ec_climb(ec *r, const ec *p, lib_climb *climb)
{
    ec_rungs s;

    /* A step doubles x[1], whatever other number x[0] is. Its d is then P. */
    fq_add(&s.x[0], &p->x, &p->z);
    fq_copy(&s.x[1], &p->x);
    fq_copy(&s.d, &p->x);
    fq_copy(&s.z, &p->z);
    ec_step(&s);
    fq_copy(&s.stepped[0], &s.d);
    while (lib_climb_turn(climb, s.x, s.stepped, EC_DEGREE)) {
        ec_step(&s);
    }
    ec_recover(r, &s, p);
}

/* r = a, if the climb asks for that repair. One copy decides for x and the other for y and z, so
 * that the point leaves the curve if they differ. Return the scalar's place, for the seal: that
 * shows whether `climb` pointed to the climb at all. */
LIB_CODE(ec_repair)
LIB_NOINLINE static uintptr_t ec_repair(ec *r, const ec *a, const lib_climb *climb, unsigned which)
{
    fq_select(&r->x, &r->x, &a->x, lib_low_bit(climb->copy[0].repairs >> which));
    fq_select(&r->y, &r->y, &a->y, lib_low_bit(climb->copy[1].repairs >> which));
    fq_select(&r->z, &r->z, &a->z, lib_low_bit(climb->copy[1].repairs >> which));
    return climb->place;
}

/* r = the same point, with each coordinate multiplied by c. */
LIB_CODE(ec_rescale)
LIB_NOINLINE static void ec_rescale(ec *r, const ec *a, const fq *c)
{
    fq_mul(&r->x, &a->x, c);
    fq_mul(&r->y, &a->y, c);
    fq_mul(&r->z, &a->z, c);
}

LIB_CODE(ec_multiply_checked)
LIB_NOINLINE lib_verdict ec_multiply_checked(
        ec *r, const ec *a, const uint8_t *k, size_t k_len, lib_random *random, void *context)
{
    lib_climb climb;
    ec p;
    fq factor;
    uintptr_t places;
    bool is_infinity = fq_is_zero(&a->z);
    lib_limb passed = ec_is_on_curve(a);

    passed &= lib_draw((fp *)(void *)&factor, EC_DEGREE, random, context);
    ec_rescale(&p, a, &factor);
    passed &= ec_is_on_curve(&p);
    if (!lib_opaque(passed)) {
        return LIB_REFUSED;
    }
    lib_climb_start(&climb, k, k_len, true);
    ec_climb(r, &p, &climb);
    passed &= lib_climb_is_over(&climb);
    passed &= ec_is_on_curve(r);

    places = ec_repair(r, &p, &climb, LIB_TAKE_BASE);
    fq_neg(&p.x, &r->x);
    fq_copy(&p.y, &r->y);
    fq_neg(&p.z, &r->z);
    places += ec_repair(r, &p, &climb, LIB_NEGATE);

    /* A fault may leave z = 0, which the curve's equation lets through. */
    fq_inv(&factor, &r->z);
    ec_rescale(r, r, &factor);
    ec_infinity(&p);
    fq_one(&factor);
    fq_select(&factor, &factor, &p.z, is_infinity);
    passed &= fq_equal(&r->z, &factor);
    places += ec_repair(r, &p, &climb, LIB_TAKE_INFINITY);
    passed &= ec_is_on_curve(r);
    return lib_sealed_if(passed, r, places - 2 * climb.place);
}

LIB_DEFINE_WIPE(ec_wipe, EC_LADDER_LOCALS, EC_LADDER_FRAMES, EC_LADDER_KERNEL)

LIB_CODE(ec_mul_hardened)
bool ec_mul_hardened(
        ec *r, const ec *a, const uint8_t *k, size_t k_len, lib_random *random, void *context)
{
    lib_verdict verdict = ec_multiply_checked(r, a, k, k_len, random, context);

    ec_wipe();
    return lib_conclude(r, sizeof *r, lib_place_of(k, k_len), verdict);
}
