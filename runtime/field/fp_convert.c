/* Between field elements, bytes and small integers. */
#include "fp_internal.h"

#define FP_LIMB_BYTES (LIB_LIMB_BITS / 8)

LIB_CODE(fp_set_limbs)
void fp_set_limbs(fp *r, lib_limb w)
{
    for (size_t i = 0; i < FP_LIMBS; i++) {
        r->limb[i] = lib_opaque(w);
        w = 0;
    }
}

LIB_CODE(fp_join)
void fp_join(fp_wide *r, const fp *high, const fp *low)
{
    for (size_t i = 0; i < FP_LIMBS; i++) {
        r->limb[i] = lib_opaque(low->limb[i]);
        r->limb[FP_LIMBS + i] = lib_opaque(high->limb[i]);
    }
}

/* r = the big-endian number in `in`, as plain limbs, for len <= sizeof(fp). */
LIB_CODE(fp_load)
static void fp_load(fp *r, const uint8_t *in, size_t len)
{
    fp_set_limbs(r, 0);
    for (size_t i = 0; i < len; i++) {
        /* Hidden, or Clang makes hundreds of bytes of vector code of this loop. */
        r->limb[i / FP_LIMB_BYTES] |= lib_opaque(in[len - 1 - i]) << (i % FP_LIMB_BYTES * 8);
    }
}

/* r = a / F: the plain limbs of a stored element. r is not a. */
LIB_CODE(fp_to_plain)
static void fp_to_plain(fp *r, const fp *a)
{
#if FP_MONTGOMERY
    fp_set_limbs(r, 1);
    fp_mul(r, r, a);
#else
    fp_copy(r, a);
#endif
}

LIB_CODE(fp_zero)
void fp_zero(fp *r)
{
    fp_set_limbs(r, 0);
}

LIB_CODE(fp_one)
void fp_one(fp *r)
{
    fp_copy(r, &fp_stored_one);
}

LIB_CODE(fp_from_bytes)
bool fp_from_bytes(fp *r, const uint8_t *in)
{
    fp plain;
    bool in_range;

    fp_load(&plain, in, FP_BYTES);
    in_range = fp_less(&plain, &fp_modulus);
    fp_zero(r);
    fp_select(r, r, &plain, in_range);
    fp_times_factor(r, r);
    return in_range;
}

LIB_CODE(fp_to_bytes)
void fp_to_bytes(uint8_t *out, const fp *a)
{
    fp plain;

    fp_to_plain(&plain, a);
    for (size_t i = 0; i < FP_BYTES; i++) {
        out[FP_BYTES - 1 - i] = (uint8_t)(plain.limb[i / FP_LIMB_BYTES] >> (i % FP_LIMB_BYTES * 8));
    }
}

/* Horner's rule, on pieces as wide as an element. The first piece takes the odd bytes. */
LIB_CODE(fp_reduce_bytes)
void fp_reduce_bytes(fp *r, const uint8_t *in, size_t len)
{
    fp sum, piece;
    fp_wide both;
    size_t piece_len = len;

    /* % would call a library routine on a core that cannot divide. The step is hidden, or the
     * optimiser would see that this loop is a %. */
    while (piece_len > sizeof piece) {
        piece_len -= (size_t)lib_opaque(sizeof piece);
    }
    fp_zero(&sum);
    for (size_t done = 0; done < len; done += piece_len, piece_len = sizeof piece) {
        fp_load(&piece, in + done, piece_len);
        fp_join(&both, &sum, &piece); /* sum < p, so this is in the range of fp_reduce */
        fp_reduce(&sum, &both);
        fp_times_factor(&sum, &sum); /* plain again */
    }
    fp_times_factor(r, &sum);
}

LIB_CODE(fp_from_u32)
void fp_from_u32(fp *r, uint32_t v)
{
#if FP_BITS > 32
    fp_set_limbs(r, v);
    fp_times_factor(r, r);
#else
    uint8_t bytes[4];

    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(v >> (24 - 8 * i));
    }
    fp_reduce_bytes(r, bytes, sizeof bytes);
#endif
}

LIB_CODE(fp_is_odd)
bool fp_is_odd(const fp *a)
{
    fp plain;

    fp_to_plain(&plain, a);
    return lib_low_bit(plain.limb[0]);
}
