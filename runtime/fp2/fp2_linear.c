/* The operations of Fp2 that treat c0 and c1 apart. */
#include "fp2_internal.h"

LIB_CODE(fp2_zero)
void fp2_zero(fp2 *r)
{
    fp_zero(&r->c0);
    fp_zero(&r->c1);
}

LIB_CODE(fp2_one)
void fp2_one(fp2 *r)
{
    fp_one(&r->c0);
    fp_zero(&r->c1);
}

LIB_CODE(fp2_copy)
void fp2_copy(fp2 *r, const fp2 *a)
{
    fp_copy(&r->c0, &a->c0);
    fp_copy(&r->c1, &a->c1);
}

LIB_CODE(fp2_select)
void fp2_select(fp2 *r, const fp2 *a, const fp2 *b, bool c)
{
    fp_select(&r->c0, &a->c0, &b->c0, c);
    fp_select(&r->c1, &a->c1, &b->c1, c);
}

LIB_CODE(fp2_equal)
bool fp2_equal(const fp2 *a, const fp2 *b)
{
    return lib_both(fp_equal(&a->c0, &b->c0), fp_equal(&a->c1, &b->c1));
}

LIB_CODE(fp2_is_zero)
bool fp2_is_zero(const fp2 *a)
{
    return lib_both(fp_is_zero(&a->c0), fp_is_zero(&a->c1));
}

LIB_CODE(fp2_is_odd)
bool fp2_is_odd(const fp2 *a)
{
    fp first;

    fp_select(&first, &a->c0, &a->c1, fp_is_zero(&a->c0));
    return fp_is_odd(&first);
}

LIB_CODE(fp2_from_bytes)
bool fp2_from_bytes(fp2 *r, const uint8_t *in)
{
    bool in_range = lib_both(fp_from_bytes(&r->c0, in), fp_from_bytes(&r->c1, in + FP_BYTES));
    fp zero;

    /* No branch: a point's decoder may show that it refuses, but not why. */
    fp_zero(&zero);
    fp_select(&r->c0, &zero, &r->c0, in_range);
    fp_select(&r->c1, &zero, &r->c1, in_range);
    return in_range;
}

LIB_CODE(fp2_to_bytes)
void fp2_to_bytes(uint8_t *out, const fp2 *a)
{
    fp_to_bytes(out, &a->c0);
    fp_to_bytes(out + FP_BYTES, &a->c1);
}

#ifndef FP2_ADD_IS_FUSED
LIB_CODE(fp2_add)
LIB_KERNEL void fp2_add(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp_add(&r->c0, &a->c0, &b->c0);
    fp_add(&r->c1, &a->c1, &b->c1);
}
#endif

#ifndef FP2_SUB_IS_FUSED
LIB_CODE(fp2_sub)
LIB_KERNEL void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp_sub(&r->c0, &a->c0, &b->c0);
    fp_sub(&r->c1, &a->c1, &b->c1);
}
#endif

#ifndef FP2_NEG_IS_FUSED
LIB_CODE(fp2_neg)
LIB_KERNEL void fp2_neg(fp2 *r, const fp2 *a)
{
    fp_neg(&r->c0, &a->c0);
    fp_neg(&r->c1, &a->c1);
}
#endif

LIB_CODE(fp2_half)
void fp2_half(fp2 *r, const fp2 *a)
{
    fp_half(&r->c0, &a->c0);
    fp_half(&r->c1, &a->c1);
}

LIB_CODE(fp2_conj)
void fp2_conj(fp2 *r, const fp2 *a)
{
    fp_copy(&r->c0, &a->c0);
    fp_neg(&r->c1, &a->c1);
}

#ifndef FP2_MUL_FP_IS_FUSED
LIB_CODE(fp2_mul_fp)
LIB_KERNEL void fp2_mul_fp(fp2 *r, const fp2 *a, const fp *b)
{
    fp_mul(&r->c0, &a->c0, b);
    fp_mul(&r->c1, &a->c1, b);
}
#endif

LIB_CODE(fp2_sum_add)
void fp2_sum_add(fp2_sum *r, const fp2_sum *a, const fp2_sum *b)
{
    fp_sum_add(&r->c0, &a->c0, &b->c0);
    fp_sum_add(&r->c1, &a->c1, &b->c1);
}

LIB_CODE(fp2_sum_sub)
void fp2_sum_sub(fp2_sum *r, const fp2_sum *a, const fp2_sum *b)
{
    fp_sum_sub(&r->c0, &a->c0, &b->c0);
    fp_sum_sub(&r->c1, &a->c1, &b->c1);
}

LIB_CODE(fp2_sum_reduce)
void fp2_sum_reduce(fp2 *r, const fp2_sum *a)
{
    fp_sum_reduce(&r->c0, &a->c0);
    fp_sum_reduce(&r->c1, &a->c1);
}
