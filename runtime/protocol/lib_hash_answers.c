/* The self-test of hashing: a checksum of each map's constants, and one of a hash to each group.
 * The message comes from SHA-512, so that the second covers the constants of both hashes. */
#include "lib_known_answers.h"

#include "lib_checksum.h"
#include "lib_g1_hash_constants.h"
#include "lib_g2_hash_constants.h"
#include "lib_hash_constants.h"

LIB_CODE(lib_maps_are_intact)
static bool lib_maps_are_intact(void)
{
    uint32_t damage = 0;

    LIB_CHECK_LAYER(LIB_G1_HASH);
    LIB_CHECK_LAYER(LIB_G2_HASH);
    return damage == 0;
}

LIB_CODE(lib_hashes_are_right)
static bool lib_hashes_are_right(void)
{
    const uint8_t *tag = lib_hash_test_tag;
    const size_t tag_len = sizeof lib_hash_test_tag;
    uint8_t msg[LIB_SHA512_BYTES];
    uint32_t checksum = 0;
    lib_g1 p;
    lib_g2 q;

    if (!lib_expand_sha512_message(msg, sizeof msg, tag, tag_len, tag, tag_len) ||
            !lib_g1_hash(&p, msg, sizeof msg, tag, tag_len) ||
            !lib_g2_hash(&q, msg, sizeof msg, tag, tag_len)) {
        return false;
    }
    {
        fp x1, y1;
        fp2 x2, y2;

        lib_g1_to_affine(&x1, &y1, &p);
        lib_g2_to_affine(&x2, &y2, &q);
        lib_absorb_struct(&checksum, &x1, sizeof x1);
        lib_absorb_struct(&checksum, &y1, sizeof y1);
        lib_absorb_struct(&checksum, &x2, sizeof x2);
        lib_absorb_struct(&checksum, &y2, sizeof y2);
    }
    return checksum == LIB_HASH_TEST_ANSWER;
}

LIB_CODE(lib_hash_gives_known_answers)
bool lib_hash_gives_known_answers(void)
{
    return lib_maps_are_intact() && lib_hashes_are_right();
}
