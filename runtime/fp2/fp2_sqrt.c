/* Square roots in Fp2, from two in Fp. */
#include "fp2_internal.h"

LIB_CODE(fp2_is_square)
bool fp2_is_square(const fp2 *a)
{
    fp norm;

    fp2_norm(&norm, a);
    return fp_is_square(&norm);
}

/* If (x0 + x1 i)^2 = a, then x0^2 and beta x1^2 are (a0 + n) / 2 and (a0 - n) / 2 in some order,
 * where n^2 is the norm of a. Take one of them, h, that is not 0. If h is a square it is x0^2, and
 * otherwise h / beta is x1^2. The other part follows from 2 x0 x1 = a1.
 */
LIB_CODE(fp2_sqrt)
bool fp2_sqrt(fp2 *r, const fp2 *a)
{
    fp h, other;
    fp2 negated;
    bool has_root, h_is_square;

    fp2_norm(&h, a);
    has_root = fp_sqrt(&h, &h); /* go on anyway: a point's decoder must not show why it refuses */
    fp_add(&h, &h, &a->c0);
    fp_half(&h, &h);
    fp_select(&h, &h, &a->c0, fp_is_zero(&h)); /* the two add up to a0 */

    h_is_square = fp_is_square(&h);
    fp_mul(&other, &h, &fp2_beta_inverse);
    fp_select(&h, &other, &h, h_is_square);
    (void)!fp_sqrt(&h, &h); /* a square either way, if a is one */

    fp_add(&other, &h, &h);
    fp_inv(&other, &other);
    fp_mul(&other, &other, &a->c1);
    fp_select(&r->c0, &other, &h, h_is_square);
    fp_select(&r->c1, &h, &other, h_is_square);

    fp2_neg(&negated, r);
    fp2_select(r, r, &negated, fp2_is_odd(r));
    fp2_zero(&negated);
    fp2_select(r, &negated, r, has_root);
    return has_root;
}
