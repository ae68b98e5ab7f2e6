/* Products by the constants of the tower and the curve: by additions where they are small. */
#include "lib_tower.h"

#ifndef FP2_MUL_XI_IS_FUSED
LIB_CODE(fp2_mul_xi)
LIB_KERNEL void fp2_mul_xi(fp2 *r, const fp2 *a)
{
#if FP6_XI_IS_SMALL
    fp2_times_pair(r, a, FP6_XI_0, FP6_XI_1);
#else
    fp2_mul(r, a, &fp6_xi);
#endif
}
#endif

/* r = a + sign xi b. */
LIB_INLINE void fp2_sum_add_signed_xi(fp2_sum *r, const fp2_sum *a, const fp2_sum *b, int sign)
{
#if FP6_XI_IS_SMALL
    /* xi is no square, so it is not in Fp, and FP6_XI_1 is not 0. */
    fp_sum_add_times(&r->c0, &a->c0, &b->c1, sign * FP6_XI_1 * FP2_SMALL_BETA);
    fp_sum_add_times(&r->c1, &a->c1, &b->c0, sign * FP6_XI_1);
#if FP6_XI_0 != 0
    fp2_sum_add_times(r, r, b, sign * FP6_XI_0);
#endif
#else
    fp2 reduced;
    fp2_sum multiple;

    fp2_sum_reduce(&reduced, b);
    fp2_sum_mul(&multiple, &reduced, &fp6_xi);
    fp2_sum_add_times(r, a, &multiple, sign);
#endif
}

LIB_CODE(fp2_sum_add_xi)
void fp2_sum_add_xi(fp2_sum *r, const fp2_sum *a, const fp2_sum *b)
{
    fp2_sum_add_signed_xi(r, a, b, 1);
}

LIB_CODE(fp2_sum_sub_xi)
void fp2_sum_sub_xi(fp2_sum *r, const fp2_sum *a, const fp2_sum *b)
{
    fp2_sum_add_signed_xi(r, a, b, -1);
}

LIB_CODE(fp_mul_3b)
void fp_mul_3b(fp *r, const fp *a)
{
#if FP_SMALL_3B
    fp_times(r, a, FP_SMALL_3B);
#else
    fp_mul(r, a, &fp_3b);
#endif
}

LIB_CODE(fp2_mul_3b)
void fp2_mul_3b(fp2 *r, const fp2 *a)
{
#if FP2_3B_BY_ADDITIONS && FP2_3B_SCALE > 0
    fp2_times_pair(r, a, FP2_3B_0, FP2_3B_1);
    fp2_times(r, r, FP2_3B_SCALE);
#else
    fp2_mul(r, a, &fp2_3b);
#endif
}

LIB_CODE(fp2_psi)
void fp2_psi(fp2 *x, fp2 *y)
{
    /* A D-type twist has those of g2 and g3, which a pairing links in any case. */
    const fp2 *factors = LIB_TWIST_IS_D ? &fp12_frobenius1_factors[1] : fp2_psi_factors;

    fp2_conj(x, x);
    fp2_mul(x, x, &factors[0]);
    fp2_conj(y, y);
    fp2_mul(y, y, &factors[1]);
}
