/* The steps of degree 2 and 4 whose kernel may contain (0, 0), where the usual formulas give a
 * singular curve. The others are De Feo, Jao and Plut's (2014). Both are run, and one is selected.
 *
 * The points of order 4 above (0, 0) have x = 1 and x = -1. For the second, A and every x change
 * sign first, which is an isomorphism. In a point's s, d and t, that exchanges s and d.
 */
#include "lib_steps.h"

/* s, d and t of a point, after the change of sign if `mirrored`. */
typedef struct {
    fp2 s, d, t;
} lib_squares;

LIB_CODE(lib_mirrored_squares)
static void lib_mirrored_squares(lib_squares *r, const lib_xz *a, bool mirrored)
{
    lib_xz_squares(&r->s, &r->d, a);
    fp2_swap(&r->s, &r->d, mirrored);
    fp2_sub(&r->t, &r->s, &r->d);
}

LIB_INLINE bool lib_is_minus_one(const lib_xz *a, fp2 *scratch)
{
    fp2_add(scratch, &a->x, &a->z);
    return fp2_is_zero(scratch);
}

/* Whether a has order 2. */
LIB_CODE(lib_has_order_two)
static bool lib_has_order_two(const lib_xz *a, const lib_xz_curve *curve)
{
    lib_xz twice;

    lib_xz_double(&twice, a, curve);
    return lib_both(!lib_xz_is_identity(a), lib_xz_is_identity(&twice));
}

/* With rho^2 = U / V, the image is d / (rho t), and the codomain ((rho + 1)^2 : 4 rho). For a point
 * of order 8 whose double has x = 1, d / t is such a rho. */
LIB_CODE(lib_first_step2)
bool lib_first_step2(lib_xz_curve *curve, const lib_cargo *cargo, lib_xz *kernel, bool quadruple)
{
    bool is_valid, at_origin, has_rho = true, mirrored = false;
    lib_squares squares;
    lib_xz_map map;
    lib_xz rho;

    if (quadruple) {
        lib_xz_double(&rho, kernel, curve);
        mirrored = lib_is_minus_one(&rho, &squares.s);
        lib_mirrored_squares(&squares, kernel, mirrored);
        lib_xz_double(kernel, &rho, curve);
        fp2_copy(&rho.x, &squares.d);
        fp2_copy(&rho.z, &squares.t);
    } else {
        fp2_mul(&rho.x, &curve->u, &curve->v);
        fp2_copy(&rho.z, &curve->v);
        has_rho = fp2_sqrt(&rho.x, &rho.x);
    }
    at_origin = fp2_is_zero(&kernel->x);
    is_valid = lib_both(lib_has_order_two(kernel, curve), lib_either(has_rho, !at_origin));

    lib_xz_codomain2(curve, &map, kernel);
    lib_mirrored_squares(&squares, &rho, false);
    fp2_select(&curve->u, &curve->u, &squares.s, at_origin);
    fp2_select(&curve->v, &curve->v, &squares.t, at_origin);
    for (size_t i = 0; i < lib_cargo_count(cargo); i++) {
        lib_xz *point = lib_cargo_point(cargo, i);

        lib_mirrored_squares(&squares, point, mirrored);
        fp2_mul(&squares.d, &squares.d, &rho.z);
        fp2_mul(&squares.t, &squares.t, &rho.x);
        lib_xz_image2(point, point, &map);
        fp2_select(&point->x, &point->x, &squares.d, at_origin);
        fp2_select(&point->z, &point->z, &squares.t, at_origin);
    }
    return is_valid;
}

/* With W = V - U, the image is (s (U s + W d) : W d t), and the codomain (U : -W). The change of
 * sign exchanges U and W. */
LIB_CODE(lib_first_step4)
bool lib_first_step4(lib_xz_curve *curve, const lib_cargo *cargo, const lib_xz *kernel)
{
    lib_squares squares;
    lib_xz_map map;
    lib_xz other;
    fp2 *u = &other.x, *w = &other.z;
    bool is_valid, at_origin, mirrored = lib_is_minus_one(kernel, u);

    lib_xz_double(&other, kernel, curve);
    is_valid = lib_has_order_two(&other, curve);
    at_origin = fp2_is_zero(&other.x);
    fp2_copy(u, &curve->u);
    fp2_sub(w, &curve->v, u);
    fp2_swap(u, w, mirrored);

    lib_xz_codomain4(curve, &map, kernel);
    fp2_neg(&squares.t, w);
    fp2_select(&curve->u, &curve->u, u, at_origin);
    fp2_select(&curve->v, &curve->v, &squares.t, at_origin);
    for (size_t i = 0; i < lib_cargo_count(cargo); i++) {
        lib_xz *point = lib_cargo_point(cargo, i);

        lib_mirrored_squares(&squares, point, mirrored);
        lib_xz_image4(point, point, &map);
        fp2_mul(&squares.d, &squares.d, w);
        fp2_mul(&squares.t, &squares.t, &squares.d);
        fp2_select(&point->z, &point->z, &squares.t, at_origin);
        fp2_mul(&squares.t, &squares.s, u);
        fp2_add(&squares.t, &squares.t, &squares.d);
        fp2_mul(&squares.t, &squares.t, &squares.s);
        fp2_select(&point->x, &point->x, &squares.t, at_origin);
    }
    return is_valid;
}
