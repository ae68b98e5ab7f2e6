/* How every hardened function begins and ends. */
#include "lib_hardened.h"

LIB_CODE(lib_conclude)
bool lib_conclude(void *out, size_t size, uintptr_t scalar_place, lib_verdict verdict)
{
    volatile uint8_t *bytes = (volatile uint8_t *)out;

    /* Success writes nothing, so no fault here can spoil a result that has been checked. */
    if (verdict == lib_seal(out, scalar_place)) {
        return true;
    }
    while (size-- > 0) {
        bytes[size] = 0;
    }
    return lib_low_bit(0); /* hidden, or one comparison would steer both this and the zeroing */
}

/* Limbs with one bit fewer than p has are an element in stored form, whichever that is. */
LIB_CODE(lib_draw)
bool lib_draw(fp *r, size_t n, lib_random *random, void *context)
{
    const lib_limb top = ((lib_limb)1 << (FP_BITS - 1) % LIB_LIMB_BITS) - 1;
    bool drawn = random != NULL && random(context, (uint8_t *)r, n * sizeof *r);

    for (; n > 0; n--, r++) {
        r->limb[FP_LIMBS - 1] &= top;
        fp_select(r, r, &fp_stored_one, fp_is_zero(r));
    }
    return drawn;
}

LIB_CODE(lib_scale)
void lib_scale(void *r, const void *a, size_t n, const fp *c)
{
    while (n-- > 0) {
        fp_mul((fp *)r + n, (const fp *)a + n, c);
    }
}
