/* Whether a point is in the subgroup, and a way into it. */
#include "ec_internal.h"

LIB_CODE(ec_in_subgroup)
bool ec_in_subgroup(const ec *a)
{
#if EC_HAS_COFACTOR
    ec multiple;

    ec_mul_on_curve(&multiple, a, lib_group_order, sizeof lib_group_order);
    return lib_both(ec_is_on_curve(a), ec_is_infinity(&multiple));
#else
    return ec_is_on_curve(a);
#endif
}

LIB_CODE(ec_clear_cofactor)
void ec_clear_cofactor(ec *r, const ec *a)
{
#if EC_HAS_COFACTOR
    ec_mul_on_curve(r, a, ec_cofactor, sizeof ec_cofactor);
#else
    ec_copy(r, a);
#endif
}
