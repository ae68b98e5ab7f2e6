/* Key agreement by x alone, from a random start. Every x is on the curve or on its twist, so there
 * is no point to check. What can be checked is that the ladder's two points still differ by P. */
#include "lib_hardened.h"
#include "lib_ladder.h"

/* The points x[0] and x[1] have u as their sum or their difference just if
 *
 *     (u (x0 - x1))^2 + (x0 x1 - 1)^2 = 2 u ((x0 x1 + 1)(x0 + x1) + 2 A x0 x1).
 *
 * Each x[i] comes over z[i], and 2 A = 8 a24 - 4. */
LIB_CODE(lib_are_neighbours)
LIB_NOINLINE static bool lib_are_neighbours(const fp x[2], const fp z[2], const fp *u)
{
    fp xx, zz, left, right, t;

    fp_mul(&xx, &x[0], &z[1]);
    fp_mul(&zz, &x[1], &z[0]);
    fp_sub(&left, &xx, &zz);
    fp_mul(&left, &left, u);
    fp_sqr(&left, &left);
    fp_add(&right, &xx, &zz);

    fp_mul(&xx, &x[0], &x[1]);
    fp_mul(&zz, &z[0], &z[1]);
    fp_sub(&t, &xx, &zz);
    fp_sqr(&t, &t);
    fp_add(&left, &left, &t);
    fp_add(&t, &xx, &zz);
    fp_mul(&right, &right, &t);

    fp_mul(&xx, &xx, &zz);
    fp_mul(&t, &xx, &lib_ladder_a24);
    fp_add(&t, &t, &t);
    fp_sub(&t, &t, &xx);
    fp_add(&t, &t, &t);
    fp_add(&t, &t, &t);
    fp_add(&right, &right, &t);
    fp_mul(&right, &right, u);
    fp_add(&right, &right, &right);
    return fp_equal(&left, &right);
}

/* x / z = ([k] P, [k + 1] P). The two points start with a random factor each, which z brings. */
LIB_CODE(lib_climb_from_random)
LIB_NOINLINE static void lib_climb_from_random(fp x[2], fp z[2], const uint8_t *k, const fp *u)
{
    lib_ladder ladder;

    lib_ladder_start(&ladder, u);
    lib_scale(&ladder.twice, &ladder.twice, 2, &z[0]);
    lib_scale(&ladder.sum, &ladder.sum, 2, &z[1]);
    lib_ladder_climb(&ladder, k, u);
    lib_rung_to_xz(&x[0], &z[0], &ladder.twice);
    lib_rung_to_xz(&x[1], &z[1], &ladder.sum);
}

LIB_CODE(lib_xdh_checked)
LIB_NOINLINE static lib_verdict lib_xdh_checked(
        uint8_t *out, const uint8_t *k, const uint8_t *peer, lib_random *random, void *context)
{
    fp x[2], z[2], u;
    lib_limb passed = lib_draw(z, 2, random, context);

    if (!lib_opaque(passed)) {
        return LIB_REFUSED;
    }
    lib_xdh_read(&u, peer);
    lib_climb_from_random(x, z, k, &u);
    lib_xdh_read(&u, peer);
    fp_inv(&z[0], &z[0]);
    fp_mul(&x[0], &x[0], &z[0]);
    passed &= lib_xdh_write(out, &x[0]);

    /* The check takes the result as it was written. (0 : 0) would pass it with anything. */
    lib_xdh_read(&x[0], out);
    fp_one(&z[0]);
    passed &= lib_are_neighbours(x, z, &u);
    passed &= ~lib_opaque(lib_both(fp_is_zero(&x[1]), fp_is_zero(&z[1])));
    return lib_sealed_if(passed, out, lib_place_of(k, 0));
}

LIB_DEFINE_WIPE(lib_xdh_wipe, LIB_XDH_LOCALS, LIB_XDH_FRAMES, LIB_XDH_KERNEL)

LIB_CODE(lib_xdh_shared_hardened)
bool lib_xdh_shared_hardened(
        uint8_t *out, const uint8_t *k, const uint8_t *u, lib_random *random, void *context)
{
    lib_verdict verdict = lib_xdh_checked(out, k, u, random, context);

    lib_xdh_wipe();
    return lib_conclude(out, LIB_XDH_BYTES, lib_place_of(k, 0), verdict);
}

LIB_CODE(lib_xdh_public_hardened)
bool lib_xdh_public_hardened(uint8_t *out, const uint8_t *k, lib_random *random, void *context)
{
    return lib_xdh_shared_hardened(out, k, lib_ladder_base, random, context);
}
