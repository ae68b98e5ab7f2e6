/* The pairing, with a Miller loop that starts from random coordinates and whose points are checked.
 */
#include "lib_groups.h"
#include "lib_hardened.h"
#include "lib_miller.h"

/* The loop's count n has [n] Q = psi(Q) on a BLS12 curve, and [n] Q + psi(Q) - psi^2(Q) = -psi^3(Q)
 * on a BN curve. So T must end as psi of the pair's last Q, which shows that every step was taken.
 * P is (-px : 1 : py). This uses up the pair. */
LIB_INLINE lib_limb lib_ends_well(lib_pair *pair)
{
    fp2 *x = &pair->qx, *y = &pair->qy;
    lib_g1 p;
    lib_limb passed = lib_not(fp2_is_zero(&pair->t.z));

    fp2_psi(x, y);
    fp2_mul(x, x, &pair->t.z);
    fp2_mul(y, y, &pair->t.z);
    passed &= fp2_equal(x, &pair->t.x);
    passed &= fp2_equal(y, &pair->t.y);

    fp_neg(&p.x, &pair->px);
    fp_one(&p.y);
    fp_copy(&p.z, &pair->py);
    return passed & lib_g1_is_on_curve(&p);
}

LIB_CODE(lib_loop_checked)
LIB_NOINLINE static bool lib_loop_checked(
        fp12 *f, const lib_g1 *p, const lib_g2 *q, const fp *factor)
{
    lib_pair pair;
    lib_limb passed;

    lib_set_pair(&pair, p, q);
    lib_scale(&pair.t, &pair.t, sizeof pair.t / sizeof(fp), factor);
    passed = lib_g2_is_on_curve(&pair.t);
    lib_run_to_the_end(f, &pair);
    return lib_low_bit(passed & lib_ends_well(&pair));
}

LIB_CODE(lib_pair_checked)
LIB_NOINLINE static lib_verdict lib_pair_checked(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, lib_random *random, void *context)
{
    fp *factor = &r->value.c0.c0.c0; /* until the loop starts */
    lib_limb passed = lib_g1_is_on_curve(p);

    passed &= lib_g2_is_on_curve(q);
    passed &= lib_draw(factor, 1, random, context);
    if (!lib_opaque(passed)) {
        return LIB_REFUSED;
    }
    passed &= lib_loop_checked(&r->value, p, q, factor);
    lib_final_exp_low_memory(r, &r->value);
    passed &= fp12_is_cyclotomic(&r->value);
    return lib_sealed_if(passed, r, 0);
}

LIB_DEFINE_WIPE(lib_pairing_wipe, LIB_PAIRING_LOCALS, LIB_PAIRING_FRAMES, LIB_PAIRING_KERNEL)

LIB_CODE(lib_pairing_hardened)
bool lib_pairing_hardened(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, lib_random *random, void *context)
{
    lib_verdict verdict = lib_pair_checked(r, p, q, random, context);

    lib_pairing_wipe();
    return lib_conclude(r, sizeof *r, 0, verdict);
}
