/* The final exponent is (p^6 - 1)(p^2 + 1) d, with d = (p^4 - p^2 + 1) / r. After the first two
 * factors a value is in the cyclotomic subgroup, where squares are cheap and 1 / f = conj(f).
 * Each hard part works on f in place. The low-memory one is not inlined, or its temporaries would
 * lie under those of the easy part.
 */
#include "lib_miller.h"

LIB_CODE(lib_easy_part)
LIB_NOINLINE static void lib_easy_part(fp12 *r, const fp12 *f)
{
    fp12 t;

    fp12_inv(&t, f);
    fp12_conj(r, f);
    fp12_mul(r, r, &t);
    fp12_frobenius2(&t, r);
    fp12_mul(r, r, &t);
}

LIB_INLINE void fp12_divide(fp12 *r, const fp12 *a)
{
    fp12_mul_signed(r, a, -1);
}

#if LIB_IS_BN

/* f^(m d), after Fuentes-Castaneda, Knapp and Rodriguez-Henriquez 2011. */
LIB_INLINE void lib_hard_part(fp12 *f)
{
    fp12 a, b, c, t;

    fp12_pow_u(&b, f);
    fp12_cyclotomic_sqr(&b, &b); /* A = f^(2u) */
    fp12_cyclotomic_sqr(&a, &b);
    fp12_mul(&a, &a, &b); /* B = f^(6u) */
    fp12_pow_u(&c, &a);   /* C = f^(6u^2) */
    fp12_mul(&a, &a, &c);
    fp12_cyclotomic_sqr(&t, &c);
    fp12_pow_u(&t, &t);
    fp12_mul(&a, &a, &t); /* a = f^(12u^3 + 6u^2 + 6u) */
    fp12_conj(&b, &b);
    fp12_mul(&b, &b, &a); /* b = a / A */

    fp12_conj(&t, f);
    fp12_mul(&t, &t, &b);
    fp12_frobenius3(&t, &t);
    fp12_frobenius1(&b, &b);
    fp12_mul(f, f, &a);
    fp12_frobenius2(&a, &a);
    fp12_mul(f, f, &c);
    fp12_mul(f, f, &b);
    fp12_mul(f, f, &a);
    fp12_mul(f, f, &t); /* f a C b^p a^(p^2) (b / f)^(p^3) */
}

/* The same power with two temporaries, as f^(1 - p^3) A^(-p - p^3) C a^(1 + p + p^2 + p^3). */
LIB_CODE(lib_low_memory_hard_part)
LIB_NOINLINE static void lib_low_memory_hard_part(fp12 *f)
{
    fp12 a, t;

    fp12_pow_u_low_memory(&t, f);
    fp12_cyclotomic_sqr(&t, &t); /* A */
    fp12_frobenius2(&a, f);
    fp12_frobenius1(&a, &a);
    fp12_divide(f, &a);
    fp12_cyclotomic_sqr(&a, &t);
    fp12_mul(&a, &a, &t); /* B */
    fp12_frobenius1(&t, &t);
    fp12_divide(f, &t);
    fp12_frobenius2(&t, &t);
    fp12_divide(f, &t);

    fp12_pow_u_low_memory(&t, &a); /* C */
    fp12_mul(f, f, &t);
    fp12_mul(&a, &a, &t);
    fp12_cyclotomic_sqr(&t, &t);
    fp12_mul_pow_u(&a, &t); /* a */
    fp12_frobenius1(&t, &a);
    fp12_mul(&a, &a, &t);
    fp12_mul(f, f, &a);
    fp12_frobenius2(&a, &a);
    fp12_mul(f, f, &a);
}

/* f^d = y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36, after Scott, Benger, Charlemagne, Dominguez Perez
 * and Kachisa 2009. With A = f^u, B = A^u and C = B^u, the margin names each y as it comes in. */
LIB_INLINE void lib_exact_hard_part(fp12 *f)
{
    fp12 a, b, s, t;

    fp12_pow_u(&a, f);
    fp12_pow_u(&b, &a);
    fp12_pow_u(&s, &b);
    fp12_frobenius1(&t, &s);
    fp12_mul(&s, &s, &t);
    fp12_cyclotomic_sqr(&s, &s); /* y6 = 1 / (C C^p) */
    fp12_frobenius1(&t, &b);
    fp12_mul(&s, &s, &t);
    fp12_mul(&s, &s, &a); /* y4 = 1 / (A B^p) */
    fp12_mul(&s, &s, &b); /* y5 = 1 / B */
    fp12_conj(&s, &s);    /* s = y6^2 y4 y5 */

    fp12_frobenius1(&t, &a); /* y3 = 1 / A^p */
    fp12_mul(&t, &t, &b);
    fp12_conj(&t, &t);
    fp12_mul(&t, &t, &s);    /* t = s y3 y5 */
    fp12_frobenius2(&b, &b); /* y2 = B^(p^2) */
    fp12_mul(&s, &s, &b);
    fp12_cyclotomic_sqr(&t, &t);
    fp12_mul(&t, &t, &s);
    fp12_cyclotomic_sqr(&t, &t); /* t = (t^2 s y2)^2 */

    fp12_conj(&s, f); /* y1 = 1 / f */
    fp12_mul(&s, &s, &t);
    fp12_cyclotomic_sqr(&s, &s);
    fp12_mul(&s, &s, &t);
    fp12_frobenius1(&a, f);
    fp12_mul(&a, &a, f);
    fp12_frobenius1(&a, &a);
    fp12_mul(&a, &a, f);
    fp12_frobenius1(&a, &a); /* y0 = f^(p + p^2 + p^3) */
    fp12_mul(f, &s, &a);
}

#else

typedef void lib_power_by_u(fp12 *r, const fp12 *a);

/* d = ((u - 1) / 3)(u - 1)(u + p)(u^2 + p^2 - 1) + 1 (Hayashida, Hayasaka and Teruya 2020). This
 * multiplies f by a to the power of the last three factors, and uses up a and b. */
LIB_INLINE void lib_last_factors(fp12 *f, fp12 *a, fp12 *b, bool low_memory)
{
    lib_power_by_u *power = low_memory ? fp12_pow_u_low_memory : fp12_pow_u;

    power(b, a);
    fp12_divide(b, a); /* u - 1 */
    power(a, b);
    fp12_frobenius1(b, b);
    fp12_mul(a, a, b); /* u + p */

    power(b, a);
    if (low_memory) {
        fp12_mul_pow_u(f, b);
    } else {
        fp12_pow_u(b, b);
        fp12_mul(f, f, b);
    }
    fp12_divide(f, a);
    fp12_frobenius2(a, a);
    fp12_mul(f, f, a); /* u^2 - 1 + p^2 */
}

LIB_INLINE void lib_thrice_hard_part(fp12 *f, bool low_memory)
{
    fp12 a, b;

    (low_memory ? fp12_pow_u_low_memory : fp12_pow_u)(&a, f);
    fp12_divide(&a, f);
    fp12_cyclotomic_sqr(&b, f);
    fp12_mul(f, f, &b);
    lib_last_factors(f, &a, &b, low_memory);
}

LIB_INLINE void lib_hard_part(fp12 *f)
{
    lib_thrice_hard_part(f, false);
}

LIB_CODE(lib_low_memory_hard_part)
LIB_NOINLINE static void lib_low_memory_hard_part(fp12 *f)
{
    lib_thrice_hard_part(f, true);
}

LIB_INLINE void lib_exact_hard_part(fp12 *f)
{
    fp12 a, b;

    fp12_pow_windows(&a, f, lib_third_windows, LIB_THIRD_WINDOWS);
    if (LIB_U_NEGATIVE) {
        fp12_conj(&a, &a);
    }
    lib_last_factors(f, &a, &b, false);
}

#endif

LIB_CODE(lib_final_exp_low_memory)
void lib_final_exp_low_memory(lib_gt *r, const fp12 *f)
{
    lib_easy_part(&r->value, f);
    lib_low_memory_hard_part(&r->value);
}

LIB_CODE(lib_final_exp)
void lib_final_exp(lib_gt *r, const fp12 *f)
{
#if LIB_SMALL
    lib_final_exp_low_memory(r, f);
#else
    lib_easy_part(&r->value, f);
    lib_hard_part(&r->value);
#endif
}

LIB_CODE(lib_final_exp_exact)
void lib_final_exp_exact(lib_gt *r, const fp12 *f)
{
    lib_easy_part(&r->value, f);
    lib_exact_hard_part(&r->value);
}
