/* The Montgomery ladder. A sum does not depend on the order of its terms, so the two points never
 * change places: each step only selects the one that is to be doubled. */
#include "lib_ladder.h"

#ifndef LIB_LADDER_STEP_IS_FUSED

/* r = (x : z), which are no part of it. */
LIB_INLINE void lib_rung_from_xz(lib_rung *r, const fp *x, const fp *z)
{
    fp_add_lazy(&r->plus, x, z);
    fp_sub_lazy(&r->minus, x, z);
}

/* With f = (X - Z)(X' + Z') and g = (X + Z)(X' - Z'), the sum is ((f + g)^2 : u (f - g)^2).
 * With s = (X + Z)^2, d = (X - Z)^2 and e = s - d, the double is (s d : e (d + a24 e)).
 * 6M + 4S + 8A. */
LIB_CODE(lib_ladder_step)
LIB_KERNEL void lib_ladder_step(lib_ladder *r, const lib_ladder *a, const fp *u, bool c)
{
    fp x, z;
    fp *s = &r->twice.plus, *d = &r->twice.minus;

    fp_mul(&x, &a->twice.minus, &a->sum.plus);
    fp_mul(&z, &a->twice.plus, &a->sum.minus);
    fp_select(s, &a->twice.plus, &a->sum.plus, c);
    fp_select(d, &a->twice.minus, &a->sum.minus, c); /* a is read for the last time */
    lib_rung_from_xz(&r->sum, &x, &z);
    fp_sqr(&x, &r->sum.plus);
    fp_sqr(&z, &r->sum.minus);
    fp_mul(&z, &z, u);
    lib_rung_from_xz(&r->sum, &x, &z);

    fp_sqr(s, s);
    fp_sqr(d, d);
    fp_mul(&x, s, d);
    fp_sub_lazy(s, s, d); /* e */
    fp_mul(&z, s, &lib_ladder_a24);
    fp_add_lazy(&z, &z, d);
    fp_mul(&z, &z, s);
    lib_rung_from_xz(&r->twice, &x, &z);
}

#endif

LIB_CODE(lib_ladder_start)
void lib_ladder_start(lib_ladder *r, const fp *u)
{
    fp_one(&r->twice.plus);
    fp_one(&r->twice.minus);
    fp_add(&r->sum.plus, u, &r->twice.plus);
    fp_sub(&r->sum.minus, u, &r->twice.plus);
}

/* Bit i - 1 of the clamped k, in the lowest bit. It is not the top one. */
LIB_INLINE lib_limb lib_bit_below(const uint8_t *k, size_t i)
{
    return i > LIB_LADDER_CLEARED_BITS ? (lib_limb)k[(i - 1) / 8] >> ((i - 1) % 8) : 0;
}

/* After a bit of 1, `twice` is the higher of the two multiples. The next bit doubles the higher if
 * it is 1, so it doubles `sum` just when the two bits differ. The last bit is 0. */
LIB_CODE(lib_ladder_climb)
void lib_ladder_climb(lib_ladder *ladder, const uint8_t *k, const fp *u)
{
    lib_limb before = 0, bit = 1;

#ifdef LIB_LADDER_TWO_STEPS_IS_FUSED
    fp_copy(&ladder->u, u);
#endif
    for (size_t i = FP_BITS; i-- > 0;) {
#ifdef LIB_LADDER_TWO_STEPS_IS_FUSED
        if (i != 0) {
            const bool c = lib_low_bit(bit ^ before);

            before = lib_bit_below(k, i--);
            lib_ladder_two_steps(ladder, ladder, c, lib_low_bit(bit ^ before));
            bit = lib_bit_below(k, i);
            continue;
        }
#endif
        lib_ladder_step(ladder, ladder, u, lib_low_bit(bit ^ before));
        before = bit;
        bit = lib_bit_below(k, i);
    }
}

/* fp_reduce divides by the factor of the stored form, and the sums double: both cancel in x / z. */
LIB_CODE(lib_rung_to_xz)
LIB_NOINLINE void lib_rung_to_xz(fp *x, fp *z, const lib_rung *a)
{
    fp_wide wide;
    fp minus;

    fp_zero(&minus);
    fp_join(&wide, &minus, &a->plus);
    fp_reduce(z, &wide);
    fp_join(&wide, &minus, &a->minus);
    fp_reduce(&minus, &wide);
    fp_add(x, z, &minus);
    fp_sub(z, z, &minus);
}
