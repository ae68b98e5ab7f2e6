/* Ladders. */
#include "lib_xz.h"

LIB_INLINE void lib_xz_swap(lib_xz *a, lib_xz *b, bool c)
{
    fq_swap(&a->x, &b->x, c);
    fq_swap(&a->z, &b->z, c);
}

LIB_INLINE bool lib_scalar_bit(uint8_t byte, unsigned position)
{
    return lib_low_bit((lib_limb)byte >> position);
}

/* One inversion saves a product for each bit. */
LIB_INLINE void lib_xz_curve_a24(fq *r, const lib_xz_curve *curve)
{
    fq_inv(r, &curve->v);
    fq_mul(r, r, &curve->u);
}

/* The identity and (0, 0) cannot be differences, so a ladder does not give their multiples. */
LIB_INLINE bool lib_xz_defeats_ladder(const lib_xz *a)
{
    return lib_either(fq_is_zero(&a->x), fq_is_zero(&a->z));
}

LIB_CODE(lib_xz_mul)
void lib_xz_mul(
        lib_xz *r, const lib_xz *a, const uint8_t *k, size_t k_len, const lib_xz_curve *curve)
{
    lib_xz_pair pair; /* [m]a and [m + 1]a for the bits m so far, exchanged if the last was 1 */
    fq a24;
    bool last = false;

    lib_xz_curve_a24(&a24, curve);
    lib_xz_identity(&pair.first);
    lib_xz_copy(&pair.second, a);
    for (size_t i = 0; i < k_len; i++) {
        for (unsigned position = 8; position-- > 0;) {
            bool bit = lib_scalar_bit(k[i], position);

            lib_xz_swap(&pair.first, &pair.second, lib_low_bit((lib_limb)bit ^ last));
            lib_xz_ladder_step(&pair, &pair, a, &a24);
            last = bit;
        }
    }
    lib_xz_swap(&pair.first, &pair.second, last);

    lib_xz_identity(&pair.second);
    lib_xz_select(&pair.second, &pair.second, a, last);
    lib_xz_select(r, &pair.first, &pair.second, lib_xz_defeats_ladder(a));
}

LIB_CODE(lib_xz_mul_odd)
void lib_xz_mul_odd(lib_xz *r, const lib_xz *a, uint32_t k, const lib_xz_curve *curve)
{
    lib_xz multiple[2]; /* [m]a and [m + 1]a, for the bits m so far */
    uint32_t mask = 1;

    while (mask <= k / 2) {
        mask *= 2;
    }
    lib_xz_copy(&multiple[0], a);
    lib_xz_double(&multiple[1], a, curve);
    while ((mask /= 2) != 0) {
        size_t bit = (k & mask) != 0;

        lib_xz_add(&multiple[1 - bit], &multiple[0], &multiple[1], a);
        if (mask != 1) {
            lib_xz_double(&multiple[bit], &multiple[bit], curve);
        }
    }
    lib_xz_select(r, &multiple[0], a, lib_xz_defeats_ladder(a));
}

/* Low bit first (Faz-Hernandez, Lopez, Ochoa-Jimenez and Rodriguez-Henriquez 2018). After i bits,
 * whose value is m, the points are [2^i]Q, P + [m - 2^i]Q and P + [m]Q. A bit adds the first to one
 * of the others, and the third is then the difference. */
LIB_CODE(lib_xz_ladder)
void lib_xz_ladder(
        lib_xz *r, const lib_xz *triple, const uint8_t *k, size_t k_len, const lib_xz_curve *curve)
{
    lib_xz_pair pair;
    fq a24;
    bool last = false;

    lib_xz_curve_a24(&a24, curve);
    lib_xz_copy(&pair.first, &triple[1]);
    lib_xz_copy(&pair.second, &triple[2]);
    lib_xz_copy(r, &triple[0]);
    while (k_len-- > 0) {
        for (unsigned position = 0; position < 8; position++) {
            bool bit = lib_scalar_bit(k[k_len], position);

            lib_xz_swap(&pair.second, r, lib_low_bit((lib_limb)bit ^ last));
            lib_xz_ladder_step(&pair, &pair, r, &a24);
            last = bit;
        }
    }
    lib_xz_swap(&pair.second, r, last);
}
