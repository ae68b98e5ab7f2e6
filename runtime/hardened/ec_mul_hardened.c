/* Multiples by a co-Z ladder after Hamburg 2020, on y^2 = x^3 + a x + b. M, S and A count products,
 * squares and additions of coordinates.
 *
 * It holds [m] P and -[m + 1] P, which are on one line with P. All three have the same Z, with
 * x = X / Z^2 and y = Y / Z^3. The line's slope is N / 2Z. A step uses neither a nor b, so a fault
 * moves the ladder to another curve for good.
 */
#include "ec_hardened.h"
#include "ec_internal.h"
#include "lib_climb.h"

/* A step leaves N, W = 2 Y of P, 2 Z, the sum and the double. Each point is its X less that of P.
 */
enum { EC_N, EC_W, EC_2Z, EC_SUM, EC_DOUBLE, EC_STEPPED };

typedef struct {
    fq x[2]; /* the other point, and the one to double */
    fq stepped[EC_STEPPED];
} ec_rungs;

#ifdef EC_CO_Z_STEP_IS_FUSED
/* The drop-in unit's step also takes the next turn: x[0] is the double if c, and x[1] if d. */
LIB_HIDDEN_KERNEL void ec_co_z_step(ec_rungs *r, const ec_rungs *a, bool c, bool d);
#define ec_step(s) ec_co_z_step(s, s, false, false)
#define EC_LOWEST(a) (((fp *)(void *)&(a))->limb[0])
#else
/* With Y = W + N X1, E = X0 - X1 and F = Y E:
 *
 *     sum = Y^2 (Y^2 + N F)              N' = 2 X1 E^2 - 2 Y^2 - N F
 *     double = (X1 E^2)^2 + W F E^2      W' = W F^3        Z' = Z F
 *
 * 9 M + 3 S + 7 A. It uses up x. */
LIB_CODE(ec_step)
LIB_NOINLINE static void ec_step(ec_rungs *s)
{
    fq *x0 = &s->x[0], *x1 = &s->x[1], *n = &s->stepped[EC_N], *w = &s->stepped[EC_W];
    fq *z = &s->stepped[EC_2Z], *sum = &s->stepped[EC_SUM], *twice = &s->stepped[EC_DOUBLE];

    fq_mul(sum, n, x1);
    fq_add(sum, sum, w);    /* Y */
    fq_sub(x0, x0, x1);     /* E */
    fq_mul(twice, sum, x0); /* F */
    fq_sqr(x0, x0);
    fq_sqr(sum, sum);
    fq_mul(z, z, twice);
    fq_mul(n, n, twice);
    fq_mul(w, w, twice);
    fq_mul(w, w, x0);   /* W F E^2 */
    fq_mul(x1, x1, x0); /* X1 E^2 */
    fq_sqr(twice, x1);
    fq_add(twice, twice, w);
    fq_mul(w, w, sum);
    fq_add(x0, sum, n); /* Y^2 + N F */
    fq_sub(n, x1, x0);
    fq_sub(x1, x1, sum);
    fq_add(n, n, x1);
    fq_mul(sum, sum, x0);
}
#endif

/* Take a step from the tangent at P = (x : y : z), which holds P in s->x[side], and -[2] P. With
 * M = 3 x^2 + a z^2 and V = 4 y^2 z, it has Z = 2 y z, N = 2 M and W = V^2, and P has X = x V. */
LIB_CODE(ec_step_from_tangent)
LIB_NOINLINE static void ec_step_from_tangent(ec_rungs *s, const ec *p, unsigned side)
{
    fq *t = &s->x[side], *other = &s->x[side ^ 1];
    fq *n = &s->stepped[EC_N], *w = &s->stepped[EC_W], *z = &s->stepped[EC_2Z];

    fq_sqr(t, &p->x);
    fq_add(n, t, t);
    fq_add(n, n, t);
#ifdef EC_HAS_A
    fq_sqr(t, &p->z);
    ec_mul_a(other, t);
    fq_add(n, n, other);
#endif
    fq_sqr(other, n);
    fq_add(n, n, n);
    fq_mul(z, &p->y, &p->z);
    fq_add(z, z, z);
    fq_add(z, z, z);
    fq_mul(w, z, &p->y);
    fq_mul(t, w, &p->x);
    fq_sqr(w, w);
    for (unsigned i = 0; i < 3; i++) {
        fq_sub(other, other, t);
    }
    fq_sub(t, t, t);
    ec_step(s);
}

/* Doubling P itself multiplies by 0, which would show in the power. So this takes both first steps,
 * and keeps one. The scalar's copies choose in turn, so that the ladder collapses if they differ.
 */
LIB_CODE(ec_first_step)
LIB_NOINLINE static void ec_first_step(ec_rungs *s, const ec *p, lib_climb *climb)
{
    ec_rungs low;
    bool is_low[2];

    ec_step_from_tangent(s, p, 0);
    ec_step_from_tangent(&low, p, 1);
    is_low[0] = lib_scalar_advance(&climb->copy[0]);
    is_low[1] = lib_scalar_advance(&climb->copy[1]);
    for (size_t i = 0; i < EC_STEPPED; i++) {
        fq_select(&s->stepped[i], &s->stepped[i], &low.stepped[i], is_low[i & 1]);
    }
}

/* r = the same point, with each coordinate multiplied by c. */
LIB_CODE(ec_rescale)
LIB_NOINLINE static void ec_rescale(ec *r, const ec *a, const fq *c)
{
    fq_mul(&r->x, &a->x, c);
    fq_mul(&r->y, &a->y, c);
    fq_mul(&r->z, &a->z, c);
}

/* r = the point of x[1], for P = (xP : yP : zP) and D = 2 Z:
 *
 *     (zP D (N^2 - 4 X0) - 2 xP D^3 : yP D^3 + 4 zP N X1 : zP D^3)
 *
 * Its x comes from X0 and its y from X1, so it is on the curve only if both are right. This uses
 * up s. */
#ifdef EC_CO_Z_RECOVER_IS_FUSED
LIB_HIDDEN_KERNEL void ec_co_z_recover(ec *r, const ec_rungs *s, const ec *p);
#define ec_recover ec_co_z_recover
#else
LIB_INLINE void ec_recover(ec *r, ec_rungs *s, const ec *p)
{
    fq *n = &s->stepped[EC_N], *d = &s->stepped[EC_2Z], *t = &s->stepped[EC_W];

    for (size_t i = 0; i < 4; i++) {
        fq_add(&s->x[i & 1], &s->x[i & 1], &s->x[i & 1]);
    }
    fq_sqr(t, d);
    fq_mul(t, t, d);
    ec_rescale(r, p, t);
    fq_mul(t, n, &s->x[1]);
    fq_mul(t, t, &p->z);
    fq_add(&r->y, &r->y, t);
    fq_sqr(t, n);
    fq_sub(t, t, &s->x[0]);
    fq_mul(t, t, d);
    fq_mul(t, t, &p->z);
    fq_sub(t, t, &r->x);
    fq_sub(&r->x, t, &r->x);
}
#endif

/* r = [k] p, unless the climb asks for repairs. If p is infinity, r is 0. */
LIB_CODE(ec_climb)
LIB_NOINLINE static void ec_climb(ec *r, const ec *p, lib_climb *climb)
{
    ec_rungs s;

    ec_first_step(&s, p, climb);
#ifdef EC_CO_Z_STEP_IS_FUSED
    /* Only a step leaves the sum and the double in x. With the sum spoilt, one that is skipped
     * shows in the lowest limbs, and breaks the seal. */
    lib_climb_turn(climb, s.x, &s.stepped[EC_SUM], EC_DEGREE);
    while (climb->copy[0].position != 0) {
        const bool c = lib_scalar_advance(&climb->copy[0]);

        EC_LOWEST(s.stepped[EC_SUM]) ^= 1;
        ec_co_z_step(&s, &s, c, lib_low_bit(lib_opaque(lib_scalar_advance(&climb->copy[1])) ^ 1));
        climb->place += lib_opaque(EC_LOWEST(s.x[0]) ^ EC_LOWEST(s.x[1])) ^
                        lib_opaque(EC_LOWEST(s.stepped[EC_SUM]) ^ EC_LOWEST(s.stepped[EC_DOUBLE]));
    }
#else
    while (lib_climb_turn(climb, s.x, &s.stepped[EC_SUM], EC_DEGREE)) {
        ec_step(&s);
    }
#endif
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
