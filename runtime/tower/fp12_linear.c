/* The operations of Fp12 that treat its six coefficients apart. */
#include "lib_tower.h"

#define FP12_PARTS 6u

LIB_CODE(fp12_zero)
void fp12_zero(fp12 *r)
{
    for (unsigned j = 0; j < FP12_PARTS; j++) {
        fp2_zero(FP12_PART(r, j));
    }
}

LIB_CODE(fp12_one)
void fp12_one(fp12 *r)
{
    fp12_zero(r);
    fp_one(&r->c0.c0.c0);
}

LIB_CODE(fp12_copy)
void fp12_copy(fp12 *r, const fp12 *a)
{
    for (unsigned j = 0; j < FP12_PARTS && r != a; j++) {
        fp2_copy(FP12_PART(r, j), FP12_READ(a, j));
    }
}

LIB_CODE(fp12_select)
void fp12_select(fp12 *r, const fp12 *a, const fp12 *b, bool c)
{
    for (unsigned j = 0; j < FP12_PARTS; j++) {
        fp2_select(FP12_PART(r, j), FP12_READ(a, j), FP12_READ(b, j), c);
    }
}

LIB_CODE(fp12_equal)
bool fp12_equal(const fp12 *a, const fp12 *b)
{
    lib_limb equal = 1;

    for (unsigned j = 0; j < FP12_PARTS; j++) {
        equal &= lib_opaque(fp2_equal(FP12_READ(a, j), FP12_READ(b, j)));
    }
    return lib_low_bit(equal);
}

/* Whether the coefficients from that one on are 0. */
LIB_INLINE bool fp12_is_zero_from(const fp12 *a, unsigned first)
{
    lib_limb is_zero = 1;

    for (unsigned j = first; j < FP12_PARTS; j++) {
        is_zero &= lib_opaque(fp2_is_zero(FP12_READ(a, j)));
    }
    return lib_low_bit(is_zero);
}

LIB_CODE(fp12_is_zero)
bool fp12_is_zero(const fp12 *a)
{
    return fp12_is_zero_from(a, 0);
}

LIB_CODE(fp12_is_one)
bool fp12_is_one(const fp12 *a)
{
    bool starts_with_one =
            lib_both(fp_equal(&a->c0.c0.c0, &fp_stored_one), fp_is_zero(&a->c0.c0.c1));

    return lib_both(starts_with_one, fp12_is_zero_from(a, 1));
}

LIB_CODE(fp12_from_bytes)
bool fp12_from_bytes(fp12 *r, const uint8_t *in)
{
    bool in_range = true;
    fp2 zero;

    for (unsigned j = 0; j < FP12_PARTS; j++, in += FP2_BYTES) {
        in_range = lib_both(in_range, fp2_from_bytes(FP12_PART(r, j), in));
    }
    /* No branch: the decoder of GT may show that it refuses, but not why. */
    fp2_zero(&zero);
    for (unsigned j = 0; j < FP12_PARTS; j++) {
        fp2_select(FP12_PART(r, j), &zero, FP12_PART(r, j), in_range);
    }
    return in_range;
}

LIB_CODE(fp12_to_bytes)
void fp12_to_bytes(uint8_t *out, const fp12 *a)
{
    for (unsigned j = 0; j < FP12_PARTS; j++, out += FP2_BYTES) {
        fp2_to_bytes(out, FP12_READ(a, j));
    }
}

LIB_CODE(fp12_add)
void fp12_add(fp12 *r, const fp12 *a, const fp12 *b)
{
    fp6_add(&r->c0, &a->c0, &b->c0);
    fp6_add(&r->c1, &a->c1, &b->c1);
}

LIB_CODE(fp12_sub)
void fp12_sub(fp12 *r, const fp12 *a, const fp12 *b)
{
    fp6_sub(&r->c0, &a->c0, &b->c0);
    fp6_sub(&r->c1, &a->c1, &b->c1);
}

LIB_CODE(fp12_neg)
void fp12_neg(fp12 *r, const fp12 *a)
{
    fp6_neg(&r->c0, &a->c0);
    fp6_neg(&r->c1, &a->c1);
}

LIB_CODE(fp12_conj)
void fp12_conj(fp12 *r, const fp12 *a)
{
    fp12_copy(r, a);
    fp6_neg(&r->c1, &r->c1);
}
