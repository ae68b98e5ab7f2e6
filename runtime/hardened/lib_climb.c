/* Scalars for the ladders. Their last bits are reduced one by one, which links none of the scalar
 * field. */
#include "lib_climb.h"

#define LIB_DIGIT_BITS (LIB_LIMB_BITS - 1)
#define LIB_ALL (~(lib_limb)0)

/* k += (a & mask) + carry, in two's complement. a may be k's own digits. */
LIB_CODE(lib_scalar_add)
LIB_NOINLINE static void lib_scalar_add(
        lib_scalar *k, const lib_limb *a, lib_limb mask, lib_limb carry)
{
    for (size_t i = 0; i < LIB_SCALAR_DIGITS; i++) {
        carry += k->digit[i] + (a[i] & mask);
        k->digit[i] = carry & LIB_ALL >> 1;
        carry >>= LIB_DIGIT_BITS;
    }
}

/* For a constant i, so that nothing is left to divide at run time. */
#define LIB_SCALAR_BIT(k, i)                                                                       \
    lib_opaque((k)->digit[(i) / LIB_DIGIT_BITS] >> (i) % LIB_DIGIT_BITS & 1)

/* k = (k + (k & mask) + carry) mod r, for a sum below 2r. */
LIB_CODE(lib_scalar_add_mod)
LIB_NOINLINE static void lib_scalar_add_mod(lib_scalar *k, lib_limb mask, lib_limb carry)
{
    lib_scalar_add(k, k->digit, mask, carry);
    lib_scalar_add(k, lib_minus_order, LIB_ALL, 0);
    lib_scalar_add(k, lib_order, lib_opaque(0 - LIB_SCALAR_BIT(k, LIB_ORDER_BITS + 1)), 0);
}

/* If (k + 2) mod r is below 4, make k 2, and note the repairs. r is at least 5. */
LIB_INLINE void lib_avoid_exceptions(lib_scalar *k)
{
    const lib_limb base = 1 << LIB_TAKE_BASE, negate = 1 << LIB_NEGATE;
    const lib_limb repairs =
            negate | (base | negate) << 4 | 1 << LIB_TAKE_INFINITY << 8 | base << 12;
    lib_limb low, high, exceptional;

    lib_scalar_add_mod(k, 0, 2);
    low = k->digit[0];
    high = low >> 2;
    for (size_t i = 1; i < LIB_SCALAR_DIGITS; i++) {
        high |= k->digit[i];
    }
    exceptional = lib_opaque(0 - (lib_opaque(high - 1) >> LIB_DIGIT_BITS));
    k->repairs = repairs >> (low & 3) * 4 & exceptional;
    k->digit[0] = low ^ ((low ^ 4) & exceptional);
    lib_scalar_add(k, lib_minus_two, LIB_ALL, 0);
}

/* k = 256 k + byte, which must fit. */
LIB_INLINE void lib_scalar_append(lib_scalar *k, lib_limb byte)
{
    for (size_t i = 0; i < LIB_SCALAR_DIGITS; i++) {
        lib_limb digit = k->digit[i];

        k->digit[i] = (digit << 8 | byte) & LIB_ALL >> 1;
        byte = digit >> (LIB_DIGIT_BITS - 8);
    }
}

LIB_CODE(lib_scalar_read)
LIB_NOINLINE static void lib_scalar_read(lib_scalar *r, const uint8_t *k, size_t k_len, bool co_z)
{
    lib_wipe(r->digit, LIB_SCALAR_DIGITS);
    for (size_t byte = 0; byte < k_len; byte++) {
        if (8 * (byte + 1) < LIB_ORDER_BITS) {
            lib_scalar_append(r, k[byte]); /* still below r */
            continue;
        }
        for (unsigned bit = 8; bit-- > 0;) {
            lib_scalar_add_mod(r, LIB_ALL, lib_opaque((lib_limb)k[byte] >> bit) & 1);
        }
    }
    if (co_z) {
        lib_avoid_exceptions(r);
    }
    lib_scalar_add(r, lib_order, LIB_ALL, 0);
    lib_scalar_add(r, lib_order, lib_opaque(LIB_SCALAR_BIT(r, LIB_ORDER_BITS) - 1), 0);
    lib_scalar_add(r, r->digit, LIB_ALL, 0); /* a last bit of 0, for the last turn */
    r->position = LIB_ORDER_BITS + 1 + (LIB_ORDER_BITS + 1) / LIB_DIGIT_BITS;
}

LIB_CODE(lib_climb_start)
void lib_climb_start(lib_climb *climb, const uint8_t *k, size_t k_len, bool co_z)
{
    climb->place = lib_place_of(k, k_len);
    lib_scalar_read(&climb->copy[0], k, k_len, co_z);
    lib_scalar_read(&climb->copy[1], k, k_len, co_z);
}

LIB_INLINE lib_limb lib_from_position(const lib_scalar *k)
{
    return k->digit[k->position / LIB_LIMB_BITS] >> k->position % LIB_LIMB_BITS;
}

LIB_CODE(lib_scalar_advance)
bool lib_scalar_advance(lib_scalar *k)
{
    lib_limb last = lib_from_position(k);

    if (k->position-- % LIB_LIMB_BITS == 0) {
        k->position--; /* past the spare bit */
    }
    return lib_low_bit(last ^ lib_from_position(k));
}

/* After a bit of 1 the double is the higher multiple, and a bit of 1 doubles the higher. So the
 * double is doubled again unless the next bit differs from the last. */
LIB_CODE(lib_climb_turn)
bool lib_climb_turn(lib_climb *climb, void *chosen, void *stepped, size_t n)
{
    fp *to = (fp *)chosen, *from = (fp *)stepped;

    for (unsigned side = 0; side < 2; side++) {
        bool differ = lib_low_bit(lib_opaque(lib_scalar_advance(&climb->copy[side])) ^ side);

        for (size_t i = 0; i < n; i++) {
            fp_select(to++, &from[i], &from[n + i], differ);
        }
    }
    for (size_t i = 0; i < 2 * n; i++) {
        fp_zero(&from[i]);
    }
    return climb->copy[0].position != 0;
}
