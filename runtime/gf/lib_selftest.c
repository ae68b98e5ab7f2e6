/* Whether the code gives the answers that the generator has worked out on Python integers. */
#include "gf_internal.h"
#include "gf_test_constants.h"

#ifdef GFV_LANES
#include "gfv_lanes.h"
#endif
#ifdef LIB_HAS_ETA
#include "lib_known_answers.h"
#endif

LIB_CODE(gf_is_answer)
static bool gf_is_answer(const gf *a, size_t which)
{
    uint8_t bytes[GF_BYTES];
    unsigned difference = 0;

    gf_to_bytes(bytes, a);
    for (size_t i = 0; i < GF_BYTES; i++) {
        difference |= bytes[i] ^ gf_test_answers[which][i];
    }
    return difference == 0;
}

#ifdef GFV_LANES
/* Which operand a lane takes first. No shift of the lanes, and no exchange of halves, keeps it. */
LIB_INLINE size_t gfv_first_operand(size_t lane)
{
    return UINT32_C(0x96696996) >> lane % 32 & 1;
}

LIB_CODE(gfv_gives_known_answers)
LIB_NOINLINE static bool gfv_gives_known_answers(const gf *operands)
{
    gfv a, b, results;
    gf result;
    bool passed = true;

    gfv_zero(&a);
    gfv_zero(&b);
    for (size_t lane = 0; lane < GFV_LANES; lane++) {
        gfv_fill_lane(&a, lane, &operands[gfv_first_operand(lane)]);
        gfv_fill_lane(&b, lane, &operands[1 - gfv_first_operand(lane)]);
    }
    gfv_use_every_kernel(&results, &a, &b);
    for (size_t lane = 0; lane < GFV_LANES; lane++) {
        gfv_read_lane(&result, &results, lane);
        passed = passed && gf_is_answer(&result, gfv_first_operand(lane));
    }
    return passed;
}
#endif

LIB_CODE(gf_gives_known_answers)
LIB_NOINLINE static bool gf_gives_known_answers(void)
{
    gf operands[2], result;
    bool passed = gf_from_bytes(&operands[0], gf_test_operands[0]) &&
                  gf_from_bytes(&operands[1], gf_test_operands[1]);

    for (size_t i = 0; passed && i < 2; i++) {
        gf_use_every_kernel(&result, &operands[i], &operands[1 - i]);
        passed = gf_is_answer(&result, i);
    }
#ifdef GFV_LANES
    passed = passed && gfv_gives_known_answers(operands);
#endif
    gf_one(&result);
    return passed && gf_equal(&result, &gf_stored_one);
}

LIB_CODE(lib_selftest)
bool lib_selftest(void)
{
    bool passed = lib_cpu_supported() && gf_gives_known_answers();

#ifdef LIB_HAS_ETA
    passed = passed && lib_curve_gives_known_answers();
#endif
    return passed;
}
