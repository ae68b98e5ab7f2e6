/* The self-test of the hardened functions. They must give the answers that the curve's own
 * self-test knows, and refuse when there is no randomness. */
#include "lib_checksum.h"
#include "lib_hardened.h"
#include "lib_known_answers.h"

#ifdef LIB_HAS_CURVE
#include "lib_pairing_constants.h"
#else
#include "lib_test_constants.h"
#endif

#if defined(LIB_HAS_CURVE) ? LIB_TEST_PAIRING : LIB_TEST_EXCHANGE

/* No result depends on these bytes. */
LIB_CODE(lib_fixed_bytes)
static bool lib_fixed_bytes(void *context, uint8_t *out, size_t n)
{
    (void)context;
    while (n-- > 0) {
        out[n] = (uint8_t)lib_opaque(0x9d * (lib_limb)n + 0x35);
    }
    return true;
}

#ifdef LIB_HAS_CURVE

/* r = pairing([k] g1, [k] g2). The points are gone before the power needs room. */
LIB_CODE(lib_pair_multiples_hardened)
LIB_NOINLINE static bool lib_pair_multiples_hardened(lib_gt *r, lib_random *random)
{
    lib_g1 p;
    lib_g2 q;

    lib_g1_generator(&p);
    lib_g2_generator(&q);
    return lib_g1_mul_hardened(&p, &p, lib_test_scalar, sizeof lib_test_scalar, random, NULL) &&
           lib_g2_mul_hardened(&q, &q, lib_test_scalar, sizeof lib_test_scalar, random, NULL) &&
           lib_pairing_hardened(r, &p, &q, random, NULL);
}

LIB_CODE(lib_answer_is_right)
static bool lib_answer_is_right(lib_random *random)
{
    uint32_t checksum = 0;
    lib_gt e;

    if (!lib_pair_multiples_hardened(&e, random) ||
            !lib_gt_pow_hardened(&e, &e, lib_test_scalar, sizeof lib_test_scalar, random, NULL)) {
        return false;
    }
    lib_absorb_struct(&checksum, &e, sizeof e);
    return checksum == LIB_TEST_ANSWER;
}

#else

/* On a tiny curve the known answer may be a refusal, which is all zeros. */
LIB_CODE(lib_answer_is_right)
static bool lib_answer_is_right(lib_random *random)
{
    uint8_t shared[sizeof lib_test_shared];
    uint32_t damage = 0, any = 0;
#ifdef LIB_HAS_MONTGOMERY_CURVE
    bool accepted = lib_xdh_shared_hardened(shared, lib_test_secret, lib_test_peer, random, NULL);
#else
    bool accepted = lib_ecdh_shared_hardened(shared, lib_test_secret, sizeof lib_test_secret,
            lib_test_peer, sizeof lib_test_peer, random, NULL);
#endif

    for (size_t i = 0; i < sizeof shared; i++) {
        damage |= (uint32_t)(shared[i] ^ lib_test_shared[i]);
        any |= lib_test_shared[i];
    }
    return damage == 0 && (accepted || (any == 0 && random != NULL));
}

#endif

#define lib_answers_are_right() (lib_answer_is_right(lib_fixed_bytes) && !lib_answer_is_right(NULL))

#else

#define lib_answers_are_right() true

#endif

LIB_CODE(lib_hardened_gives_known_answers)
bool lib_hardened_gives_known_answers(void)
{
    uint32_t damage = 0;

    LIB_CHECK_LAYER(LIB_HARDENED);
    return damage == 0 && lib_answers_are_right();
}
