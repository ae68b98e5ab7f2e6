/* Between elements and bytes; comparisons and selection. No branch or address follows the data. */
#include "gf_internal.h"

/* How many coefficients a byte holds, and how many bits of the first byte are in use. */
#define GF_PER_BYTE (8 / GF_PLANES)
#define GF_FIRST_BITS (GF_PLANES * GF_DEGREE - 8 * (GF_BYTES - 1))

LIB_INLINE bool gf_limb_is_zero(lib_limb w)
{
    return lib_low_bit(~lib_opaque(w | (0 - w)) >> (LIB_LIMB_BITS - 1));
}

/* All ones if c, and otherwise 0. */
LIB_INLINE lib_limb gf_mask(bool c)
{
    return lib_opaque(0 - lib_opaque(c));
}

#if GF_CHARACTERISTIC == 3
/* Bits 0, 2, 4 and 6 of a byte, side by side; and the reverse. */
LIB_INLINE lib_limb gf_gather(lib_limb w)
{
    w = (w & 0x11) | (w >> 1 & 0x22);
    return (w | w >> 2) & 0xf;
}

LIB_INLINE lib_limb gf_spread(lib_limb w)
{
    w = (w & 0x3) | (w << 2 & 0x30);
    return (w | w << 1) & 0x55;
}
#endif

LIB_CODE(gf_from_bytes)
bool gf_from_bytes(gf *r, const uint8_t *in)
{
    lib_limb wrong = (lib_limb)in[0] >> GF_FIRST_BITS, keep;

    gf_zero(r);
    for (size_t i = 0; i < GF_BYTES; i++) {
        const size_t at = i * GF_PER_BYTE / LIB_LIMB_BITS, shift = i * GF_PER_BYTE % LIB_LIMB_BITS;
        const lib_limb byte = lib_opaque(in[GF_BYTES - 1 - i]);
#if GF_CHARACTERISTIC == 2

        r->limb[at] |= byte << shift;
#else
        const lib_limb ones = gf_gather(byte), twos = gf_gather(byte >> 1);

        wrong |= ones & twos;
        r->limb[at] |= (ones | twos) << shift;
        r->limb[GF_PLANE_LIMBS + at] |= twos << shift;
#endif
    }
    keep = gf_mask(gf_limb_is_zero(wrong));
    for (size_t i = 0; i < GF_LIMBS; i++) {
        r->limb[i] &= keep;
    }
    return lib_low_bit(keep);
}

LIB_CODE(gf_to_bytes)
void gf_to_bytes(uint8_t *out, const gf *a)
{
    for (size_t i = 0; i < GF_BYTES; i++) {
        const size_t at = i * GF_PER_BYTE / LIB_LIMB_BITS, shift = i * GF_PER_BYTE % LIB_LIMB_BITS;
        lib_limb byte = lib_opaque(a->limb[at] >> shift);

#if GF_CHARACTERISTIC == 3
        /* Each digit is 1 if it is not 0, and 1 more if it is -1. */
        byte = gf_spread(byte) + gf_spread(a->limb[GF_PLANE_LIMBS + at] >> shift);
#endif
        out[GF_BYTES - 1 - i] = (uint8_t)byte;
    }
}

LIB_CODE(gf_equal)
bool gf_equal(const gf *a, const gf *b)
{
    lib_limb difference = 0;

    for (size_t i = 0; i < GF_LIMBS; i++) {
        difference = lib_opaque(difference | (a->limb[i] ^ b->limb[i]));
    }
    return gf_limb_is_zero(difference);
}

LIB_CODE(gf_is_zero)
bool gf_is_zero(const gf *a)
{
    lib_limb bits = 0;

    for (size_t i = 0; i < GF_PLANE_LIMBS; i++) {
        bits = lib_opaque(bits | a->limb[i]);
    }
    return gf_limb_is_zero(bits);
}

LIB_CODE(gf_select)
void gf_select(gf *r, const gf *a, const gf *b, bool c)
{
    const lib_limb mask = gf_mask(c);

    for (size_t i = 0; i < GF_LIMBS; i++) {
        r->limb[i] = a->limb[i] ^ lib_opaque(mask & (a->limb[i] ^ b->limb[i]));
    }
}
