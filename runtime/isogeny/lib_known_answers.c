/* The self-test of isogenies: a checksum of each layer's constants, and a walk of a few steps that
 * takes each formula. The generator has worked the walk out on Python integers, by chords, tangents
 * and Velu's sums, which share no formula with this.
 */
#include "lib_known_answers.h"

#include "lib_checksum.h"
#include "lib_test_constants.h"

#ifdef LIB_HAS_CSIDH
#include "lib_csidh_constants.h"
#else
#include "fp2_constants.h"
#include "lib_chain_constants.h"
#endif
#ifdef LIB_HAS_SIDH
#include "lib_sidh_constants.h"
#endif

LIB_CODE(lib_constants_are_intact)
static bool lib_constants_are_intact(void)
{
    uint32_t damage = 0;

#ifdef LIB_HAS_CSIDH
    LIB_CHECK_LAYER(LIB_CSIDH);
#else
    LIB_CHECK_LAYER(LIB_FP2);
    LIB_CHECK_LAYER(LIB_CHAIN);
#endif
#ifdef LIB_HAS_SIDH
    LIB_CHECK_LAYER(LIB_SIDH);
#endif
    LIB_CHECK_LAYER(LIB_TEST);
    return damage == 0;
}

#if LIB_TEST_WALK

/* r = [3k](P + [k]Q). The triple is gone before a chain needs its saved points. */
LIB_CODE(lib_test_point)
LIB_NOINLINE static void lib_test_point(lib_xz *r, const lib_xz_curve *curve)
{
    lib_xz triple[3];

    for (size_t i = 0; i < 3; i++) {
        lib_xz_from_x(&triple[i], &lib_test_triple[i]);
    }
    lib_xz_ladder(r, triple, lib_test_scalar, sizeof lib_test_scalar, curve);
    lib_xz_triple(r, r, curve);
    lib_xz_mul(r, r, lib_test_scalar, sizeof lib_test_scalar, curve);
}

#ifdef LIB_HAS_CSIDH

LIB_CODE(lib_action_is_right)
LIB_NOINLINE static bool lib_action_is_right(void)
{
    uint8_t key[LIB_CSIDH_PUBLIC_BYTES];
    fp a;

    lib_csidh_public_vartime(key, lib_test_secret);
    return fp_from_bytes(&a, key) && fp_equal(&a, &lib_test_public_key);
}

#else

#define lib_action_is_right() true

LIB_CODE(lib_test_chain)
static bool lib_test_chain(lib_xz_curve *curve, lib_xz *point, size_t i, uint32_t ell, uint32_t e)
{
    lib_xz kernel;

    lib_xz_from_x(&kernel, &lib_test_kernels[i]);
    return lib_isogeny_chain(curve, point, 1, &kernel, ell, e);
}

#endif

LIB_CODE(lib_walk_is_right)
LIB_NOINLINE static bool lib_walk_is_right(void)
{
    lib_xz_curve curve;
    lib_xz point, known;
    bool right = lib_xz_curve_from_triple(&curve, lib_test_triple);

    lib_test_point(&point, &curve);
    lib_xz_from_x(&known, &lib_test_kernels[0]);
    right = right && lib_isogeny_odd(&curve, &point, 1, &known, LIB_TEST_DEGREE);
#ifndef LIB_HAS_CSIDH
    right = right && lib_test_chain(&curve, &point, 1, 3, LIB_TEST_THREES);
    right = right && lib_test_chain(&curve, &point, 2, 2, LIB_TEST_TWOS);
#endif
    lib_xz_from_x(&known, &lib_test_image);
    right = right && lib_xz_equal(&point, &known);
#ifndef LIB_HAS_CSIDH
    /* The model that this ends on is not fixed, so only its j is known. */
    right = right && lib_test_chain(&curve, &point, 3, 2, LIB_TEST_TWOS_THROUGH_ORIGIN);
#endif
#if LIB_TEST_J
    lib_xz_curve_j(&known.x, &curve);
    right = right && fq_equal(&known.x, &lib_test_j);
#endif
    return right;
}

#else

#define lib_walk_is_right() true
#define lib_action_is_right() true

#endif

/* The constants come first: a damaged strategy would index outside the saved points. */
LIB_CODE(lib_curve_gives_known_answers)
bool lib_curve_gives_known_answers(void)
{
    return lib_constants_are_intact() && lib_walk_is_right() && lib_action_is_right();
}
