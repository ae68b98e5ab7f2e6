/* Multiples of G1's generator, by a comb with signed bits. It takes a quarter of the doublings of
 * lib_g1_mul, and makes no table. The profile `small` and toy curves go without it.
 *
 * For n = 8 FR_BYTES and t = k + (2^n - 1) / 2 mod r, 2 k is the sum of +-2^i over i < n, with a
 * plus where t has a 1. The bits of t are eight rows of FR_BYTES columns. Each of two tables serves
 * four rows, and holds half of what a column of those stands for if its top bit is 1.
 */
#include "lib_g1_internal.h"
#include "lib_scheme.h"
#include "lib_scheme_constants.h"

#ifdef LIB_COMB_QUICK_COLUMNS

#define LIB_COMB_ROWS 4

LIB_CODE(lib_read_comb)
static void lib_read_comb(lib_g1_affine *r, const uint8_t *t, size_t table, size_t column)
{
    lib_limb bits = 0, minus;
    fp negated;

    for (size_t row = 0; row < LIB_COMB_ROWS; row++) {
        size_t i = (LIB_COMB_ROWS * table + row) * FR_BYTES + column;

        bits |= ((lib_limb)t[FR_BYTES - 1 - i / 8] >> i % 8 & 1) << row;
    }
    minus = lib_opaque(bits / LIB_TABLE_ENTRIES) - 1; /* all ones if the top bit is 0 */
    lib_look_up(r, lib_comb[table], sizeof *r / sizeof(lib_limb), bits ^ minus);
    fp_neg(&negated, &r->y);
    fp_select(&r->y, &r->y, &negated, lib_low_bit(minus));
}

/* Twice the sum so far, plus or minus an entry, is a sum of distinct signed powers of 2, so it is
 * not 0. In the leading LIB_COMB_QUICK_COLUMNS it is also below r, so the quick addition is right.
 */
LIB_CODE(lib_g1_generator_times)
void lib_g1_generator_times(lib_g1 *r, const fr *k)
{
    uint8_t t[FR_BYTES];
    fr shifted;
    lib_g1_jacobian sum;
    lib_g1_affine entry;

    fr_reduce_bytes(&shifted, lib_comb_offset, sizeof lib_comb_offset);
    fr_add(&shifted, &shifted, k);
    fr_to_bytes(t, &shifted);
    lib_read_comb(&entry, t, 0, FR_BYTES - 1);
    fp_copy(&sum.x, &entry.x);
    fp_copy(&sum.y, &entry.y);
    fp_one(&sum.z);
    for (size_t step = 1; step < 2 * FR_BYTES; step++) {
        if (step % 2 == 0) {
            lib_g1_jacobian_double(&sum, &sum);
        }
        lib_read_comb(&entry, t, step % 2, FR_BYTES - 1 - step / 2);
        if (step / 2 < LIB_COMB_QUICK_COLUMNS) {
            lib_g1_jacobian_add_quick(&sum, &sum, &entry);
        } else {
            lib_g1_jacobian_add(&sum, &sum, &entry);
        }
    }
    lib_g1_from_jacobian(r, &sum);
    lib_zero_bytes(t, sizeof t);
    lib_zero_bytes(&shifted, sizeof shifted);
}

#else

LIB_CODE(lib_g1_generator_times)
void lib_g1_generator_times(lib_g1 *r, const fr *k)
{
    lib_g1_generator(r);
    lib_g1_times(r, r, k);
}

#endif
