/* Square roots in Fp2, from two powers in Fp. */
#include "fp2_internal.h"

#include "fp_internal.h"

LIB_CODE(fp2_is_square)
bool fp2_is_square(const fp2 *a)
{
    fp norm;

    fp2_norm(&norm, a);
    return fp_is_square(&norm);
}

/* If (x0 + x1 i)^2 = a, then x0^2 and beta x1^2 are (a0 + n) / 2 and (a0 - n) / 2 in some order,
 * where n^2 is the norm of a. Take one of them, h, that is not 0. If h is a square it is x0^2, and
 * otherwise h / beta is x1^2. With t the inverse of that part, the other is a1 t / 2.
 */
LIB_CODE(fp2_sqrt)
bool fp2_sqrt(fp2 *r, const fp2 *a)
{
    fp h, t;
    fp2 negated;
    bool has_root, h_is_square;

    fp2_norm(&h, a);
    has_root = fp_sqrt(&h, &h); /* go on anyway: a point's decoder must not show why it refuses */
    fp_add(&h, &h, &a->c0);
    fp_half(&h, &h);
    fp_select(&h, &h, &a->c0, fp_is_zero(&h)); /* the two add up to a0 */

    h_is_square = fp_inverse_root(&t, &h);
    fp_mul_if(&t, &fp2_root_of_beta_c, lib_not(h_is_square), &negated.c0); /* t^2 h = 1 or beta */
    fp_mul_if(&h, &fp2_beta_inverse, lib_not(h_is_square), &negated.c0);
    fp_mul(&h, &h, &t);
    fp_half(&t, &t);
    fp_mul(&t, &t, &a->c1);
    fp_select(&r->c0, &t, &h, h_is_square);
    fp_select(&r->c1, &h, &t, h_is_square);

    fp2_neg(&negated, r);
    fp2_select(r, r, &negated, fp2_is_odd(r));
    fp2_zero(&negated);
    fp2_select(r, &negated, r, has_root);
    return has_root;
}
