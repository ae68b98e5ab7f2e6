/* From a scalar to the columns that lib_groups.h describes, and from a column to a table's entry.
 *
 * k is split as k[0] + k[1] e + ... mod r, for e = p^2 or p (Gallant, Lambert and Vanstone). Every
 * part is odd, so all its binary digits can be +1 or -1. They are the bits of a number m[i], where
 * a 0 stands for -1. Let the short vectors b[j] span those that stand for 0 mod r. Then
 *
 *     m[i] = offset[i] + sum over j of c[j] b[j][i] / r,    c[j] = (k factor[j] + shift[j]) mod r.
 *
 * The sum is a whole number, so nothing is rounded. No c[j] / r reaches 1, so m[i] is no longer
 * than the b[j] together. It is below p, and Fp computes it, with weight[j][i] = b[j][i] / r.
 *
 * A stored element times plain limbs gives plain limbs, in or out of Montgomery form.
 */
#include "lib_groups.h"

#if !LIB_SMALL

LIB_CODE(lib_read_scalar)
static void lib_read_scalar(fr *r, const uint8_t *k, size_t k_len, bool zero)
{
    fr nothing;

    fr_reduce_bytes(r, k, k_len);
    fr_zero(&nothing);
    fr_select(r, r, &nothing, zero);
}

LIB_CODE(lib_split_scalar)
static void lib_split_scalar(
        fp *m, const fr *k, size_t parts, const fr *maps, const fp *weights, const fp *offsets)
{
    fr c;
    fp c_in_fp, term;

    for (size_t i = 0; i < parts; i++) {
        fp_copy(&m[i], &offsets[i]);
    }
    fp_zero(&c_in_fp);
    for (size_t j = 0; j < parts; j++) {
        fr_mul(&c, k, &maps[2 * j]);
        fr_add(&c, &c, &maps[2 * j + 1]);
        for (size_t i = 0; i < FR_LIMBS; i++) {
            c_in_fp.limb[i] = lib_opaque(c.limb[i]); /* c < r < p */
        }
        for (size_t i = 0; i < parts; i++) {
            fp_mul(&term, &c_in_fp, &weights[j * parts + i]);
            fp_add(&m[i], &m[i], &term);
        }
    }
}

/* The plain limbs of m, moved down so that bit n is the lowest. The other bits mean nothing. */
LIB_INLINE lib_limb lib_from_bit(const fp *m, size_t n)
{
    return m->limb[n / LIB_LIMB_BITS] >> (n % LIB_LIMB_BITS);
}

/* The column for the digits of P, S P, rho(P) and rho(S P), each a lowest bit. */
LIB_INLINE uint8_t lib_column(lib_limb d0, lib_limb d1, lib_limb d2, lib_limb d3)
{
    return (uint8_t)(lib_opaque((d0 ^ d1) & 1) * LIB_FIRST_HALF_MINUS |
                     lib_opaque((d2 ^ d3) & 1) * LIB_SECOND_HALF_MINUS |
                     lib_opaque((d0 ^ d2) & 1) * LIB_HALVES_SUBTRACT |
                     lib_opaque(~d0 & 1) * LIB_COLUMN_NEGATIVE);
}

LIB_CODE(lib_columns_of_two_parts)
LIB_NOINLINE void lib_columns_of_two_parts(
        uint8_t *columns, const uint8_t *k, size_t k_len, bool zero)
{
    fr reduced;
    fp m[2];

    lib_read_scalar(&reduced, k, k_len, zero);
    lib_split_scalar(m, &reduced, 2, lib_split2_maps, lib_split2_weights, lib_split2_offsets);
    for (size_t i = 0; i < LIB_SPLIT2_COLUMNS; i++) {
        lib_limb first = lib_from_bit(&m[0], 2 * i), second = lib_from_bit(&m[1], 2 * i);

        columns[i] = lib_column(first, first >> 1, second, second >> 1);
    }
}

LIB_CODE(lib_columns_of_four_parts)
LIB_NOINLINE void lib_columns_of_four_parts(
        uint8_t *columns, const uint8_t *k, size_t k_len, bool zero)
{
    fr reduced;
    fp m[4];

    lib_read_scalar(&reduced, k, k_len, zero);
    lib_split_scalar(m, &reduced, 4, lib_split4_maps, lib_split4_weights, lib_split4_offsets);
    for (size_t i = 0; i < LIB_SPLIT4_COLUMNS; i++) {
        columns[i] = lib_column(lib_from_bit(&m[0], i), lib_from_bit(&m[1], i),
                lib_from_bit(&m[2], i), lib_from_bit(&m[3], i));
    }
}

/* Masks, where select kernels would store each limb seven times. They are hidden from the
 * optimiser, which therefore cannot know that they choose. */
LIB_CODE(lib_look_up)
void lib_look_up(void *r, const void *table, size_t limbs, lib_limb column)
{
    lib_limb masks[LIB_TABLE_ENTRIES];

    for (lib_limb i = 0; i < LIB_TABLE_ENTRIES; i++) {
        masks[i] = lib_opaque(0 - lib_opaque(lib_same(i, column % LIB_TABLE_ENTRIES)));
    }
    for (size_t i = 0; i < limbs; i++) {
        const lib_limb *low = (const lib_limb *)table + i, *high = low + 4 * limbs;

        ((lib_limb *)r)[i] = (low[0] & masks[0]) | (high[0] & masks[4]) | (low[limbs] & masks[1]) |
                             (high[limbs] & masks[5]) | (low[2 * limbs] & masks[2]) |
                             (high[2 * limbs] & masks[6]) | (low[3 * limbs] & masks[3]) |
                             (high[3 * limbs] & masks[7]);
    }
}

#endif
