/* Whether an element of Fp12 is in GT. */
#include "lib_groups.h"

LIB_CODE(fp12_is_cyclotomic)
LIB_NOINLINE bool fp12_is_cyclotomic(const fp12 *a)
{
    fp12 left, right;

    fp12_frobenius2(&right, a);
    fp12_frobenius2(&left, &right);
    fp12_mul(&left, &left, a);
    return lib_both(fp12_equal(&left, &right), lib_not(fp12_is_zero(a)));
}

/* Whether a cyclotomic a has order r or 1. Each equation holds in GT, and the generator has checked
 * by a gcd that it holds nowhere else. For any other a the answer means nothing. */
LIB_CODE(lib_gt_has_order_r)
LIB_NOINLINE static bool lib_gt_has_order_r(const lib_gt *a)
{
#if LIB_IS_BN
    /* a b^(1 + p + p^2) = b^(2 p^3), for b = a^u. */
    fp12 left, right;

    fp12_pow_u(&right, &a->value);
    fp12_copy(&left, &a->value);
    for (size_t i = 0; i < 3; i++) {
        fp12_mul(&left, &left, &right);
        fp12_frobenius(&right, &right, 1);
    }
    fp12_cyclotomic_sqr(&right, &right);
    return fp12_equal(&left, &right);
#else
    /* a^u = a^p. */
    fp12 left, right;

    fp12_pow_u(&left, &a->value);
    fp12_frobenius(&right, &a->value, 1);
    return fp12_equal(&left, &right);
#endif
}

LIB_CODE(lib_gt_in_subgroup)
bool lib_gt_in_subgroup(const lib_gt *a)
{
    bool cyclotomic = fp12_is_cyclotomic(&a->value);

    return lib_both(cyclotomic, lib_gt_has_order_r(a));
}
