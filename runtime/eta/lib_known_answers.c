/* The curve's self-test: a multiple of a point, and a pairing with it. The generator has worked
 * them out on Python integers, by chords and tangents and by one round at a time. */
#include "lib_known_answers.h"

#include "lib_test_constants.h"

LIB_CODE(lib_eta_same_bytes)
static bool lib_eta_same_bytes(const uint8_t *a, const uint8_t *b, size_t count)
{
    unsigned difference = 0;

    for (size_t i = 0; i < count; i++) {
        difference |= (unsigned)(a[i] ^ b[i]);
    }
    return difference == 0;
}

LIB_CODE(lib_eta_multiple_is_right)
LIB_NOINLINE static bool lib_eta_multiple_is_right(void)
{
    lib_eta_point point;
    uint8_t bytes[LIB_ETA_POINT_BYTES];

    if (!lib_eta_point_from_bytes(&point, lib_test_point)) {
        return false;
    }
    lib_eta_point_mul(&point, &point, lib_test_scalar, sizeof lib_test_scalar);
    return lib_eta_point_to_bytes(bytes, &point) &&
           lib_eta_same_bytes(bytes, lib_test_multiple, sizeof bytes);
}

#if LIB_TEST_PAIRING
LIB_CODE(lib_eta_pairing_is_right)
LIB_NOINLINE static bool lib_eta_pairing_is_right(void)
{
    uint8_t bytes[GFK_BYTES];

    return lib_eta_pairing(bytes, lib_test_point, lib_test_multiple) &&
           lib_eta_same_bytes(bytes, lib_test_pairing, sizeof bytes);
}
#endif

#if LIB_TEST_PAIRING && defined(GFV_LANES)
LIB_CODE(lib_eta_batch_is_right)
LIB_NOINLINE static bool lib_eta_batch_is_right(void)
{
    const uint8_t *p[GFV_LANES], *q[GFV_LANES];
    uint8_t bytes[GFV_LANES * GFK_BYTES];
    bool passed;

    for (size_t i = 0; i < GFV_LANES; i++) {
        p[i] = lib_test_point;
        q[i] = lib_test_multiple;
    }
    passed = lib_eta_pairing_batch(bytes, p, q, GFV_LANES);
    for (size_t i = 0; i < GFV_LANES; i++) {
        passed = passed && lib_eta_same_bytes(&bytes[i * GFK_BYTES], lib_test_pairing, GFK_BYTES);
    }
    return passed;
}
#endif

LIB_CODE(lib_curve_gives_known_answers)
bool lib_curve_gives_known_answers(void)
{
    bool passed = lib_eta_multiple_is_right();

#if LIB_TEST_PAIRING
    passed = passed && lib_eta_pairing_is_right();
#endif
#if LIB_TEST_PAIRING && defined(GFV_LANES)
    passed = passed && lib_eta_batch_is_right();
#endif
    return passed;
}
