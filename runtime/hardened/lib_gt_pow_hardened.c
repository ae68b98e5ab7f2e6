/* Powers in GT by a ladder on the halves in Fp6, as one on a curve runs on x alone.
 *
 * For a^m = c[m] + s[m] w, the inverse is the conjugate, and so c[m + n] = 2 c[m] c[n] - c[m - n].
 * That takes half the products of a ladder on whole elements, and it lets the two values have a
 * random denominator z in Fp.
 */
#include "lib_climb.h"
#include "lib_groups.h"

#define FP6_ELEMENTS 6

/* (sum, double) = (2 C0 C1 - c[1] Z^2, 2 C1^2 - Z^2), and Z' = Z^2. It uses up c. */
LIB_CODE(lib_gt_step)
LIB_NOINLINE static void lib_gt_step(fp6 stepped[2], fp6 c[2], fp *z, const fp6 *base)
{
    fp6_add(&stepped[1], &c[1], &c[1]);
    fp6_mul(&stepped[0], &stepped[1], &c[0]);
    fp6_mul(&stepped[1], &stepped[1], &c[1]);
    fp_sqr(z, z);
    lib_scale(&c[0], base, FP6_ELEMENTS, z);
    fp6_sub(&stepped[0], &stepped[0], &c[0]);
    fp_sub(&stepped[1].c0.c0, &stepped[1].c0.c0, z);
}

/* c = (c[k + 1], c[k]) times z, which comes in as the random factor. Return the scalar's place,
 * or another if the climb stopped short. */
LIB_CODE(lib_gt_climb)
LIB_NOINLINE static uintptr_t lib_gt_climb(
        fp6 c[2], fp *z, const fp6 *base, const uint8_t *k, size_t k_len)
{
    lib_climb climb;
    fp6 stepped[2];

    lib_climb_start(&climb, k, k_len, false);
    lib_scale(&c[0], base, FP6_ELEMENTS, z);
    lib_scale(&c[1], base, FP6_ELEMENTS, z);
    lib_gt_step(stepped, c, z, base);
    lib_scale(&stepped[0], base, FP6_ELEMENTS, z);
    while (lib_climb_turn(&climb, c, stepped, FP6_ELEMENTS)) {
        lib_gt_step(stepped, c, z, base);
    }
    return climb.place + !lib_climb_is_over(&climb);
}

/* s[k] = (c[k + 1] - c[k] c[1]) / (v s[1]). Only 1 has s[1] = 0, and 1 / 0 = 0 is right for it.
 * The result has the norm 1 only if the ladder's two values are neighbours. */
LIB_CODE(lib_gt_power)
LIB_NOINLINE static uintptr_t lib_gt_power(
        fp12 *r, const fp12 *a, const uint8_t *k, size_t k_len, fp *z)
{
    fp6 c[2];
    uintptr_t place = lib_gt_climb(c, z, &a->c0, k, k_len);

    fp_inv(z, z);
    lib_scale(c, c, 2 * FP6_ELEMENTS, z);
    fp6_mul(&r->c0, &a->c0, &c[1]);
    fp6_sub(&c[0], &c[0], &r->c0);
    fp6_sub(&r->c0, &r->c0, &r->c0);
    fp6_add_v(&r->c0, &r->c0, &a->c1);
    fp6_inv(&r->c1, &r->c0);
    fp6_mul(&r->c1, &r->c1, &c[0]);
    lib_scale(&r->c0, &c[1], FP6_ELEMENTS, &fp_stored_one);
    return place;
}

LIB_CODE(lib_gt_power_checked)
LIB_NOINLINE static lib_verdict lib_gt_power_checked(
        fp12 *r, const fp12 *a, const uint8_t *k, size_t k_len, lib_random *random, void *context)
{
    fp z;
    uintptr_t place;
    lib_limb passed = fp12_is_cyclotomic(a);

    passed &= lib_draw(&z, 1, random, context);
    if (!lib_opaque(passed)) {
        return LIB_REFUSED;
    }
    place = lib_gt_power(r, a, k, k_len, &z);
    passed &= fp12_is_cyclotomic(r);
    return lib_sealed_if(passed, r, place);
}

LIB_DEFINE_WIPE(lib_gt_wipe, LIB_GT_LADDER_LOCALS, LIB_GT_LADDER_FRAMES, LIB_GT_LADDER_KERNEL)

LIB_CODE(lib_gt_pow_hardened)
bool lib_gt_pow_hardened(lib_gt *r, const lib_gt *a, const uint8_t *k, size_t k_len,
        lib_random *random, void *context)
{
    lib_verdict verdict = lib_gt_power_checked(&r->value, &a->value, k, k_len, random, context);

    lib_gt_wipe();
    return lib_conclude(r, sizeof *r, lib_place_of(k, k_len), verdict);
}
