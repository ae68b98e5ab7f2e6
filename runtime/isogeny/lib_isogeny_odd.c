/* Isogenies of odd degree (Costello and Hisil 2017; the codomain by Meyer and Reith 2018).
 *
 * With (Xi : Zi) = [i]K for 0 < i < degree / 2, and products over all of those,
 *
 *     image      (X prod(X Xi - Z Zi)^2 : Z prod(X Zi - Z Xi)^2)
 *     codomain   U' = U^degree prod(Xi + Zi)^8,   U' - V' = (U - V)^degree prod(Xi - Zi)^8
 *
 * The multiples are not kept. Each group of points makes them again, so the stack does not grow.
 */
#include "lib_xz.h"

#define LIB_ODD_GROUP 4

/* r = r^8 a^degree. */
LIB_CODE(lib_odd_power)
static void lib_odd_power(fq *r, const fq *a, uint32_t degree)
{
    fq square;

    for (int i = 0; i < 3; i++) {
        fq_sqr(r, r);
    }
    fq_copy(&square, a);
    for (; degree > 1; degree /= 2) {
        if (degree % 2 != 0) {
            fq_mul(r, r, &square);
        }
        fq_sqr(&square, &square);
    }
    fq_mul(r, r, &square);
}

/* r = r factor, part by part. The first factor replaces r. */
LIB_CODE(lib_odd_gather)
static void lib_odd_gather(lib_xz *r, const lib_xz *factor, bool is_first)
{
    if (is_first) {
        lib_xz_copy(r, factor);
    } else {
        fq_mul(&r->x, &r->x, &factor->x);
        fq_mul(&r->z, &r->z, &factor->z);
    }
}

/* lib_odd_step, for one group. */
LIB_CODE(lib_odd_pass)
static bool lib_odd_pass(lib_xz_curve *r, lib_xz *points, size_t n, const lib_xz *kernel,
        uint32_t degree, const lib_xz_curve *curve)
{
    lib_xz products[LIB_ODD_GROUP], for_curve, sums, factor, multiple[2]; /* [i]K is at i mod 2 */
    bool meets_identity = lib_xz_is_identity(kernel);

    lib_xz_copy(&multiple[1], kernel);
    for (uint32_t i = 1; i <= degree / 2; i++) {
        lib_xz *current = &multiple[i % 2], *next = &multiple[1 - i % 2];

        fq_butterfly(&sums.x, &sums.z, &current->x, &current->z);
        for (size_t j = 0; j < n; j++) {
            lib_xz_cross(&factor, &points[j], &sums.x, &sums.z);
            lib_odd_gather(&products[j], &factor, i == 1);
        }
        lib_odd_gather(&for_curve, &sums, i == 1 || r == NULL);
        if (i == 1) {
            lib_xz_double(next, kernel, curve);
        } else {
            lib_xz_add(next, current, kernel, next);
        }
        meets_identity = lib_either(meets_identity, lib_xz_is_identity(next));
    }
    for (size_t j = 0; j < n; j++) {
        fq_sqr(&factor.x, &products[j].x);
        fq_sqr(&factor.z, &products[j].z);
        lib_odd_gather(&points[j], &factor, false);
    }
    if (r != NULL) {
        fq_sub(&sums.z, &curve->u, &curve->v);
        lib_odd_power(&for_curve.z, &sums.z, degree);
        lib_odd_power(&for_curve.x, &curve->u, degree);
        fq_copy(&r->u, &for_curve.x);
        fq_sub(&r->v, &for_curve.x, &for_curve.z);
    }
    /* The two multiples in the middle are each other's negatives. */
    return lib_both(!meets_identity, lib_xz_equal(&multiple[0], &multiple[1]));
}

LIB_CODE(lib_odd_step)
bool lib_odd_step(lib_xz_curve *r, lib_xz *points, size_t n, const lib_xz *kernel, uint32_t degree,
        const lib_xz_curve *curve)
{
    for (; n > LIB_ODD_GROUP; n -= LIB_ODD_GROUP, points += LIB_ODD_GROUP) {
        (void)lib_odd_pass(NULL, points, LIB_ODD_GROUP, kernel, degree, curve);
    }
    return lib_odd_pass(r, points, n, kernel, degree, curve);
}

LIB_CODE(lib_isogeny_odd)
bool lib_isogeny_odd(
        lib_xz_curve *curve, lib_xz *points, size_t n, const lib_xz *kernel, uint32_t degree)
{
    bool is_valid = false;

    if (degree >= 3 && degree % 2 != 0) {
        lib_xz generator;

        lib_xz_copy(&generator, kernel);
        is_valid = !lib_xz_curve_is_singular(curve);
        is_valid = lib_both(is_valid, lib_odd_step(curve, points, n, &generator, degree, curve));
    }
    return lib_xz_keep_if(curve, points, n, is_valid);
}
