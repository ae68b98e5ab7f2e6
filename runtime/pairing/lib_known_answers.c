/* The curve's self-test: a checksum of each layer's constants, and one of a pairing. The generator
 * has worked them out on Python integers, the last by a pairing that shares no formula with this.
 */
#include "lib_known_answers.h"

#include "lib_checksum.h"
#include "lib_g1_constants.h"
#include "lib_g2_constants.h"
#include "lib_groups.h"
#include "lib_miller.h"

LIB_CODE(lib_constants_are_intact)
static bool lib_constants_are_intact(void)
{
    uint32_t damage = 0;

    LIB_CHECK_LAYER(LIB_FP2);
    LIB_CHECK_LAYER(LIB_TOWER);
    LIB_CHECK_LAYER(LIB_G1);
    LIB_CHECK_LAYER(LIB_G2);
    LIB_CHECK_LAYER(LIB_GROUP);
    LIB_CHECK_LAYER(LIB_PAIRING);
    return damage == 0;
}

#if LIB_TEST_PAIRING

/* r = pairing([k] g1, [k] g2). The points are gone before the power needs its table. */
LIB_CODE(lib_pair_multiples)
LIB_NOINLINE static void lib_pair_multiples(lib_gt *r)
{
    lib_g1 p;
    lib_g2 q;

    lib_g1_generator(&p);
    lib_g1_mul(&p, &p, lib_test_scalar, sizeof lib_test_scalar);
    lib_g2_generator(&q);
    lib_g2_mul(&q, &q, lib_test_scalar, sizeof lib_test_scalar);
    lib_pairing(r, &p, &q);
}

LIB_CODE(lib_pairing_is_right)
static bool lib_pairing_is_right(void)
{
    uint32_t checksum = 0;
    lib_gt e;

    lib_pair_multiples(&e);
    lib_gt_pow(&e, &e, lib_test_scalar, sizeof lib_test_scalar);
    lib_absorb_struct(&checksum, &e, sizeof e);
    return checksum == LIB_TEST_ANSWER;
}

#else

#define lib_pairing_is_right() true

#endif

/* The constants come first: a damaged digit would index outside its table. */
LIB_CODE(lib_curve_gives_known_answers)
bool lib_curve_gives_known_answers(void)
{
    return lib_constants_are_intact() && lib_pairing_is_right();
}
