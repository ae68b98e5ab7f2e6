/* Elements of GT as bytes. A decoder does all its work whatever it reads.
 *
 * Each a = c0 + c1 w of GT, other than 1, is (t + w) / (t - w) for one t = (1 + c0) / c1 in Fp6,
 * and its compressed form is t. t = 0 would give -1, which is not in GT, so it stands for 1.
 */
#include "lib_groups.h"

/* Zero r unless `keep`, and return `keep`. */
LIB_CODE(lib_gt_keep_if)
LIB_NOINLINE static bool lib_gt_keep_if(lib_gt *r, bool keep)
{
    fp12 zero;

    fp12_zero(&zero);
    fp12_select(&r->value, &zero, &r->value, keep);
    return keep;
}

LIB_CODE(lib_gt_from_bytes)
bool lib_gt_from_bytes(lib_gt *r, const uint8_t *in)
{
    bool in_range = fp12_from_bytes(&r->value, in);

    return lib_gt_keep_if(r, lib_both(in_range, lib_gt_in_subgroup(r)));
}

LIB_CODE(lib_gt_to_bytes)
void lib_gt_to_bytes(uint8_t *out, const lib_gt *a)
{
    fp12_to_bytes(out, &a->value);
}

/* a = (t + w) / (t - w), or 1 for t = 0, from an a that holds t alone. */
LIB_CODE(lib_gt_decompress)
LIB_NOINLINE static void lib_gt_decompress(fp12 *a)
{
    fp12 other;
    bool is_zero = fp12_is_zero(a);

    fp2_one(&a->c1.c0);
    fp12_conj(&other, a);
    fp12_inv(&other, &other);
    fp12_mul(a, a, &other);
    fp12_one(&other);
    fp12_select(a, a, &other, is_zero);
}

LIB_CODE(lib_gt_from_compressed)
bool lib_gt_from_compressed(lib_gt *r, const uint8_t *in)
{
    fp6 *t = &r->value.c0;
    bool in_range;

    fp12_zero(&r->value);
    in_range = fp2_from_bytes(&t->c0, in);
    in_range = lib_both(in_range, fp2_from_bytes(&t->c1, in + FP2_BYTES));
    in_range = lib_both(in_range, fp2_from_bytes(&t->c2, in + 2 * FP2_BYTES));
    lib_gt_decompress(&r->value);
    return lib_gt_keep_if(r, lib_both(in_range, lib_gt_in_subgroup(r)));
}

/* 1 has c1 = 0, whose inverse is 0. */
LIB_CODE(lib_gt_to_compressed)
void lib_gt_to_compressed(uint8_t *out, const lib_gt *a)
{
    fp6 inverse, t;

    fp6_inv(&inverse, &a->value.c1);
    fp6_mul(&t, &a->value.c0, &inverse);
    fp6_add(&t, &t, &inverse);
    fp2_to_bytes(out, &t.c0);
    fp2_to_bytes(out + FP2_BYTES, &t.c1);
    fp2_to_bytes(out + 2 * FP2_BYTES, &t.c2);
}
