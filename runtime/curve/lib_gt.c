/* The group law of GT. */
#include "lib_groups.h"

LIB_CODE(lib_gt_one)
void lib_gt_one(lib_gt *r)
{
    fp12_one(&r->value);
}

LIB_CODE(lib_gt_copy)
void lib_gt_copy(lib_gt *r, const lib_gt *a)
{
    fp12_copy(&r->value, &a->value);
}

LIB_CODE(lib_gt_select)
void lib_gt_select(lib_gt *r, const lib_gt *a, const lib_gt *b, bool c)
{
    fp12_select(&r->value, &a->value, &b->value, c);
}

LIB_CODE(lib_gt_is_one)
bool lib_gt_is_one(const lib_gt *a)
{
    return fp12_is_one(&a->value);
}

LIB_CODE(lib_gt_equal)
bool lib_gt_equal(const lib_gt *a, const lib_gt *b)
{
    return fp12_equal(&a->value, &b->value);
}

LIB_CODE(lib_gt_mul)
void lib_gt_mul(lib_gt *r, const lib_gt *a, const lib_gt *b)
{
    fp12_mul(&r->value, &a->value, &b->value);
}

LIB_CODE(lib_gt_sqr)
void lib_gt_sqr(lib_gt *r, const lib_gt *a)
{
    fp12_cyclotomic_sqr(&r->value, &a->value);
}

/* r divides p^6 + 1. */
LIB_CODE(lib_gt_inv)
void lib_gt_inv(lib_gt *r, const lib_gt *a)
{
    fp12_conj(&r->value, &a->value);
}
