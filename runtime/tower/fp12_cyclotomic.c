/* Squares in the cyclotomic subgroup (Granger and Scott 2010):
 *
 *     g0' = 3 (g0^2 + xi g3^2) - 2 g0      g3' = 6 g0 g3 + 2 g3
 *     g2' = 3 (g1^2 + xi g4^2) - 2 g2      g5' = 6 g1 g4 + 2 g5
 *     g4' = 3 (g2^2 + xi g5^2) - 2 g4      g1' = 6 xi g2 g5 + 2 g1
 *
 * The last two rows never read g0 or g3, which can be restored later (Karabina 2013). A
 * compressed element holds 3 g1, 3 g2, 3 g4 and 3 g5, for which the rows lose their factor of 3.
 */
#include "lib_tower.h"

#define FP12_G0(a) (&(a)->c0.c0)
#define FP12_G1(a) (&(a)->c1.c0)
#define FP12_G2(a) (&(a)->c0.c1)
#define FP12_G3(a) (&(a)->c1.c1)
#define FP12_G4(a) (&(a)->c0.c2)
#define FP12_G5(a) (&(a)->c1.c2)

#if !LIB_SMALL
/* From three squares. */
LIB_CODE(fp2_pair_sqr)
void fp2_pair_sqr(fp2 r[2], const fp2 *a, const fp2 *b)
{
    fp2_sum aa, bb, cross;

    fp2_sum_sqr(&aa, a);
    fp2_sum_sqr(&bb, b);
    fp2_add(&r[1], a, b);
    fp2_sum_sqr(&cross, &r[1]);
    fp2_sum_sub(&cross, &cross, &aa);
    fp2_sum_sub(&cross, &cross, &bb);
    fp2_sum_add_xi(&aa, &aa, &bb);
    fp2_sum_reduce(&r[0], &aa);
    fp2_sum_reduce(&r[1], &cross);
}
#endif

enum { FP12_PLUS = 0, FP12_MINUS = 1, FP12_COMPRESSED = 2 };

/* r = 3 t plus or minus 2 g, or t in place of 3 t if compressed. r may be g, but not t. */
LIB_CODE(fp2_new_coefficient)
LIB_NOINLINE static void fp2_new_coefficient(fp2 *r, const fp2 *t, const fp2 *g, unsigned how)
{
    if (how & FP12_COMPRESSED) {
        fp2_add(r, g, g);
        g = r;
    }
    if (how & FP12_MINUS) {
        fp2_sub(r, t, g);
    } else {
        fp2_add(r, t, g);
    }
    if (!(how & FP12_COMPRESSED)) {
        fp2_add(r, r, r);
        fp2_add(r, r, t);
    }
}

/* The form is FP12_COMPRESSED or 0, and s is scratch. */
LIB_CODE(fp12_last_rows)
LIB_HELPER void fp12_last_rows(fp12 *r, const fp12 *a, unsigned form, fp2 s[2])
{
    fp2 t[2];

    fp2_pair_sqr(s, FP12_G1(a), FP12_G4(a));
    fp2_pair_sqr(t, FP12_G2(a), FP12_G5(a));
    fp2_mul_xi(&t[1], &t[1]);
    fp2_new_coefficient(FP12_G2(r), &s[0], FP12_G2(a), form | FP12_MINUS);
    fp2_new_coefficient(FP12_G5(r), &s[1], FP12_G5(a), form | FP12_PLUS);
    fp2_new_coefficient(FP12_G4(r), &t[0], FP12_G4(a), form | FP12_MINUS);
    fp2_new_coefficient(FP12_G1(r), &t[1], FP12_G1(a), form | FP12_PLUS);
}

LIB_CODE(fp12_compress)
void fp12_compress(fp12 *r, const fp12 *a)
{
    fp2_times(FP12_G1(r), FP12_G1(a), 3);
    fp2_times(FP12_G2(r), FP12_G2(a), 3);
    fp2_times(FP12_G4(r), FP12_G4(a), 3);
    fp2_times(FP12_G5(r), FP12_G5(a), 3);
}

#ifndef FP12_COMPRESSED_SQR_IS_FUSED
LIB_CODE(fp12_compressed_sqr)
LIB_KERNEL void fp12_compressed_sqr(fp12 *r, const fp12 *a)
{
    fp2 s[2];

    fp12_last_rows(r, a, FP12_COMPRESSED, s);
}
#endif

#ifndef FP12_CYCLOTOMIC_SQR_IS_FUSED
LIB_CODE(fp12_cyclotomic_sqr)
LIB_KERNEL void fp12_cyclotomic_sqr(fp12 *r, const fp12 *a)
{
    fp2 s[2];

    fp2_pair_sqr(s, FP12_G0(a), FP12_G3(a));
    fp2_new_coefficient(FP12_G0(r), &s[0], FP12_G0(a), FP12_MINUS);
    fp2_new_coefficient(FP12_G3(r), &s[1], FP12_G3(a), FP12_PLUS);
    fp12_last_rows(r, a, 0, s);
}
#endif

/* g3 = (xi g5^2 + 3 g2^2 - 2 g4) / (4 g1), or 2 g2 g5 / g4 if g1 = 0. The numerator goes to g3 and
 * the denominator to g0. Only for a = 1 are both 0, and then 1 / 0 = 0 gives the right g3. */
LIB_CODE(fp12_g3_as_fraction)
static void fp12_g3_as_fraction(fp12 *a)
{
    bool g1_is_zero = fp2_is_zero(FP12_G1(a));
    fp2 t;

    fp2_mul_fp(FP12_G1(a), FP12_G1(a), &fp_third);
    fp2_mul_fp(FP12_G2(a), FP12_G2(a), &fp_third);
    fp2_mul_fp(FP12_G4(a), FP12_G4(a), &fp_third);
    fp2_mul_fp(FP12_G5(a), FP12_G5(a), &fp_third);

    fp2_sqr(&t, FP12_G2(a));
    fp2_new_coefficient(FP12_G3(a), &t, FP12_G4(a), FP12_MINUS);
    fp2_sqr(&t, FP12_G5(a));
    fp2_mul_xi(&t, &t);
    fp2_add(FP12_G3(a), FP12_G3(a), &t);
    fp2_times(FP12_G0(a), FP12_G1(a), 4);

    fp2_mul(&t, FP12_G2(a), FP12_G5(a));
    fp2_add(&t, &t, &t);
    fp2_select(FP12_G3(a), FP12_G3(a), &t, g1_is_zero);
    fp2_select(FP12_G0(a), FP12_G0(a), FP12_G4(a), g1_is_zero);
}

/* g0 = xi (2 g3^2 + g1 g5 - 3 g2 g4) + 1. */
LIB_CODE(fp12_restore_g0)
static void fp12_restore_g0(fp12 *a)
{
    fp2_sum sum, term;

    fp2_times(FP12_G0(a), FP12_G2(a), 3);
    fp2_sum_mul(&term, FP12_G0(a), FP12_G4(a));
    fp2_sum_mul(&sum, FP12_G1(a), FP12_G5(a));
    fp2_sum_sub(&sum, &sum, &term);
    fp2_sum_sqr(&term, FP12_G3(a));
    fp2_sum_add_times(&sum, &sum, &term, 2);
    fp2_sum_reduce(FP12_G0(a), &sum);
    fp2_mul_xi(FP12_G0(a), FP12_G0(a));
    fp_add(&FP12_G0(a)->c0, &FP12_G0(a)->c0, &fp_stored_one);
}

/* Montgomery's trick. Each numerator is multiplied by the denominators before it on the way up,
 * and divided by those and its own on the way down. */
LIB_CODE(fp12_decompress)
void fp12_decompress(fp12 *a, size_t n)
{
    fp2 product;

    fp12_g3_as_fraction(&a[0]);
    fp2_copy(&product, FP12_G0(&a[0]));
    for (size_t i = 1; i < n; i++) {
        fp12_g3_as_fraction(&a[i]);
        fp2_mul(FP12_G3(&a[i]), FP12_G3(&a[i]), &product);
        fp2_mul(&product, &product, FP12_G0(&a[i]));
    }
    fp2_inv(&product, &product);
    for (size_t i = n; i-- > 0;) {
        fp2_mul(FP12_G3(&a[i]), FP12_G3(&a[i]), &product);
        if (i > 0) {
            fp2_mul(&product, &product, FP12_G0(&a[i]));
        }
        fp12_restore_g0(&a[i]);
    }
}
