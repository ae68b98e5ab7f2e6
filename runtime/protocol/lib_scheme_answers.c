/* The self-test of the schemes: their constants, and one tagged hash. The curve's self-test has
 * covered the arithmetic. */
#include "lib_known_answers.h"

#include "lib_checksum.h"
#include "lib_scheme.h"
#include "lib_scheme_constants.h"

LIB_DATA(lib_scheme_test_tag)
static const uint8_t lib_scheme_test_tag[] = LIB_SCHEME_TAG("SELF-TEST");

LIB_CODE(lib_schemes_give_known_answers)
bool lib_schemes_give_known_answers(void)
{
    uint8_t hash[LIB_FINGERPRINT_BYTES];
    uint32_t damage = 0, answer = 0;

#ifdef LIB_SCHEME_CHECKSUM
    LIB_CHECK_LAYER(LIB_SCHEME);
#endif
    lib_make_fingerprint(hash, NULL, 0, lib_scheme_test_tag, sizeof lib_scheme_test_tag);
    lib_absorb_bytes(&answer, hash, sizeof hash);
    return damage == 0 && answer == LIB_SCHEME_TEST_ANSWER;
}
