/* Whether a point is in the subgroup, and a way into it. All of this holds for every point of the
 * curve, so it uses only the complete law. */
#include "ec_internal.h"

#if EC_HAS_COFACTOR

/* r = [u] a. */
LIB_CODE(ec_mul_u)
static void ec_mul_u(ec *r, const ec *a)
{
    ec sum;
    size_t doublings = 0;

    ec_copy(&sum, a);
    for (size_t i = LIB_U_DIGITS - 1; i-- > 0;) {
        doublings++;
        if (lib_u_digits[i] != 0) {
            ec_double_times(&sum, &sum, doublings);
            doublings = 0;
            if (lib_u_digits[i] > 0) {
                ec_add(&sum, &sum, a);
            } else {
                ec_sub(&sum, &sum, a);
            }
        }
    }
    ec_double_times(r, &sum, doublings);
#if LIB_U_NEGATIVE
    ec_neg(r, r);
#endif
}

/* Whether a point of the curve has order r or 1. Each equation holds on the subgroup, and the
 * generator has checked by a gcd that it holds nowhere else. */
LIB_CODE(ec_has_order_r)
static bool ec_has_order_r(const ec *a)
{
#if !EC_TEST_IS_EXACT
    ec multiple;

    ec_mul_on_curve(&multiple, a, lib_group_order, FR_BYTES);
    return ec_is_infinity(&multiple);
#elif EC_DEGREE == 1
    /* [u^2] a = rho(a). */
    ec left, right;

    ec_mul_u(&left, a);
    ec_mul_u(&left, &left);
    ec_neg(&right, a);
    ec_rho_x(&right.x, &right.x);
    return ec_equal(&left, &right);
#elif LIB_IS_BN
    /* a + b + psi(b) + psi^2(b) = [2] psi^3(b), for b = [u] a. */
    ec left, right;

    ec_mul_u(&right, a);
    ec_copy(&left, a);
    for (size_t i = 0; i < 3; i++) {
        ec_add(&left, &left, &right);
        ec_psi(&right, &right);
    }
    ec_double(&right, &right);
    return ec_equal(&left, &right);
#else
    /* [u] a = psi(a). */
    ec left, right;

    ec_mul_u(&left, a);
    ec_psi(&right, a);
    return ec_equal(&left, &right);
#endif
}

#endif

LIB_CODE(ec_in_subgroup)
bool ec_in_subgroup(const ec *a)
{
#if EC_HAS_COFACTOR
    bool on_curve = ec_is_on_curve(a);

    return lib_both(on_curve, ec_has_order_r(a));
#else
    return ec_is_on_curve(a);
#endif
}

LIB_CODE(ec_clear_cofactor)
void ec_clear_cofactor(ec *r, const ec *a)
{
#if !EC_HAS_COFACTOR
    ec_copy(r, a);
#elif EC_DEGREE == 1
    /* [1 - u] a: the points outside the subgroup have orders that divide (u - 1) r. */
    ec b;

    ec_mul_u(&b, a);
    ec_sub(r, a, &b);
#elif LIB_IS_BN
    /* Fuentes-Castaneda, Knapp and Rodriguez-Henriquez: b + psi([3] b + psi(b + psi(a))), for
     * b = [u] a. */
    ec b;

    ec_mul_u(&b, a);
    ec_psi(r, a);
    ec_add(r, r, &b);
    ec_psi(r, r);
    for (size_t i = 0; i < 3; i++) {
        ec_add(r, r, &b);
    }
    ec_psi(r, r);
    ec_add(r, r, &b);
#else
    /* Budroni and Pintore: [u - 1] b - a + [2] psi^2(a), for b = [u] a + psi(a). */
    ec b, sum;

    ec_mul_u(&b, a);
    ec_psi(&sum, a);
    ec_add(&b, &b, &sum);
    ec_psi(&sum, &sum);
    ec_double(&sum, &sum);
    ec_sub(&sum, &sum, a);
    ec_sub(&sum, &sum, &b);
    ec_mul_u(&b, &b);
    ec_add(r, &sum, &b);
#endif
}
