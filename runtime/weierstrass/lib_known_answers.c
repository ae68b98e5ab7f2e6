/* The curve's self-test: a checksum of its constants, and one exchange with a compressed key. The
 * generator has worked that out on Python integers, by chords and tangents. */
#include "lib_known_answers.h"

#include "ec_constants.h"
#include "lib_checksum.h"
#include "lib_test_constants.h"

LIB_CODE(lib_curve_gives_known_answers)
bool lib_curve_gives_known_answers(void)
{
    uint32_t damage = 0;

    LIB_CHECK_LAYER(LIB_POINT);
    LIB_CHECK_LAYER(LIB_TEST);
#if LIB_TEST_EXCHANGE
    uint8_t shared[LIB_ECDH_SHARED_BYTES];

    damage |= !lib_ecdh_shared(
            shared, lib_test_secret, sizeof lib_test_secret, lib_test_peer, sizeof lib_test_peer);
    for (size_t i = 0; i < sizeof shared; i++) {
        damage |= (uint32_t)(shared[i] ^ lib_test_shared[i]);
    }
#endif
    return damage == 0;
}
