/* Powers by p^n. Since w^(p^n) = xi^((p^n - 1) / 6) w, each gj is multiplied by a constant, after
 * it is conjugated if n is odd. The tables hold the constants of g1 to g5. */
#include "lib_tower.h"

LIB_CODE(fp12_odd_frobenius)
static void fp12_odd_frobenius(fp12 *r, const fp12 *a, const fp2 factors[5])
{
    for (size_t j = 0; j < 6; j++) {
        size_t place = j % 2 * 3 + j / 2; /* of gj */
        fp2 *g = FP12_PART(r, place);

        fp2_conj(g, FP12_READ(a, place));
        if (j > 0) {
            fp2_mul(g, g, &factors[j - 1]);
        }
    }
}

LIB_CODE(fp12_frobenius1)
void fp12_frobenius1(fp12 *r, const fp12 *a)
{
    fp12_odd_frobenius(r, a, fp12_frobenius1_factors);
}

/* These constants are the sixth roots of unity in Fp, so that of g3 is -1. The small profile does
 * without them: a pairing takes this power only a few times. */
LIB_CODE(fp12_frobenius2)
void fp12_frobenius2(fp12 *r, const fp12 *a)
{
#if LIB_SMALL
    fp12_frobenius1(r, a);
    fp12_frobenius1(r, r);
#else
    fp2_copy(&r->c0.c0, &a->c0.c0);
    fp2_mul_fp(&r->c1.c0, &a->c1.c0, &fp12_frobenius2_factors[0]);
    fp2_mul_fp(&r->c0.c1, &a->c0.c1, &fp12_frobenius2_factors[1]);
    fp2_neg(&r->c1.c1, &a->c1.c1);
    fp2_mul_fp(&r->c0.c2, &a->c0.c2, &fp12_frobenius2_factors[3]);
    fp2_mul_fp(&r->c1.c2, &a->c1.c2, &fp12_frobenius2_factors[4]);
#endif
}

LIB_CODE(fp12_frobenius3)
void fp12_frobenius3(fp12 *r, const fp12 *a)
{
    fp12_odd_frobenius(r, a, fp12_frobenius3_factors);
}

LIB_CODE(fp12_frobenius)
void fp12_frobenius(fp12 *r, const fp12 *a, size_t n)
{
    /* n mod 12, with no division: 16 k = 4 k mod 12. */
    while (n >= 16) {
        n = (n >> 4 << 2) + (n & 15);
    }
    n -= n >= 12 ? 12 : 0;

    fp12_copy(r, a);
    if (n >= 6) {
        fp12_conj(r, r);
        n -= 6;
    }
    if (n >= 3) {
        fp12_frobenius3(r, r);
        n -= 3;
    }
    if (n == 2) {
        fp12_frobenius2(r, r);
    } else if (n == 1) {
        fp12_frobenius1(r, r);
    }
}
