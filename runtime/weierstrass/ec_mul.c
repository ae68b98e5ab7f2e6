/* Multiples of points of the subgroup, in constant time. */
#include "ec_internal.h"

#if EC_SIGNED_WINDOWS

/* An odd k below 16^n is the sum of n odd digits from -15 to 15, times the powers of 16. Digit i is
 * 2 w - 15, for the four bits w of k from bit 4 i + 1 on, with a 1 put at bit 4 n. */
#define EC_DIGITS ((FR_BITS + 3) / 4)
#define EC_ENTRIES 8u

/* table[i] = [2 i + 1] a. None is infinity unless a is, because r > 15. */
LIB_CODE(ec_make_table)
LIB_NOINLINE static void ec_make_table(ec_affine *table, const ec *a)
{
    fp z[EC_ENTRIES];
    ec odd, twice;

    ec_copy(&odd, a);
    ec_double(&twice, a);
    for (size_t i = 0; i < EC_ENTRIES; i++) {
        if (i > 0) {
            ec_add_in_subgroup(&odd, &odd, &twice);
        }
        fp_copy(&table[i].x, &odd.x);
        fp_copy(&table[i].y, &odd.y);
        fp_copy(&z[i], &odd.z);
    }
    fp_inv_batch(z, z, EC_ENTRIES);
    for (size_t i = 0; i < EC_ENTRIES; i++) {
        fp_mul(&table[i].x, &table[i].x, &z[i]);
        fp_mul(&table[i].y, &table[i].y, &z[i]);
    }
}

/* Write whichever of k mod r and r - (k mod r) is odd. Return whether it is the second. */
LIB_CODE(ec_make_odd)
LIB_NOINLINE static bool ec_make_odd(uint8_t *odd, const uint8_t *k, size_t k_len)
{
    fr reduced;
    lib_limb even, borrow = 0;

    fr_reduce_bytes(&reduced, k, k_len);
    fr_to_bytes(odd, &reduced);
    even = lib_opaque(lib_opaque(odd[FR_BYTES - 1] & 1u) - 1);
    for (size_t i = FR_BYTES; i-- > 0;) {
        lib_limb byte = odd[i], rest = lib_opaque(lib_group_order[i] - byte - borrow);

        borrow = rest >> (LIB_LIMB_BITS - 1);
        odd[i] = (uint8_t)(byte ^ ((byte ^ rest) & even));
    }
    return lib_low_bit(even);
}

/* The bits of a big-endian k from bit 4 i on, of which only the low four count. */
LIB_INLINE lib_limb ec_nibble(const uint8_t *k, size_t i)
{
    return (lib_limb)k[FR_BYTES - 1 - i / 2] >> (i % 2 * 4);
}

/* r = [digit i of k] a. It reads the whole table. */
LIB_CODE(ec_read_digit)
static void ec_read_digit(ec_affine *r, const ec_affine *table, const uint8_t *k, size_t i)
{
    lib_limb minus = lib_opaque((i + 1 < EC_DIGITS ? ec_nibble(k, i + 1) & 1 : 1) - 1);
    lib_limb index = (ec_nibble(k, i) >> 1 ^ minus) % EC_ENTRIES;
    fp negated;

    fp_copy(&r->x, &table[0].x);
    fp_copy(&r->y, &table[0].y);
    for (lib_limb j = 1; j < EC_ENTRIES; j++) {
        bool wanted = lib_same(j, index);

        fp_select(&r->x, &r->x, &table[j].x, wanted);
        fp_select(&r->y, &r->y, &table[j].y, wanted);
    }
    fp_neg(&negated, &r->y);
    fp_select(&r->y, &r->y, &negated, lib_low_bit(minus));
}

/* Before an addition the sum is [m] a, for m >= 16. Until the last digit, m + 15 < r / 16 + 31 < r.
 * So only the last addition can meet two equal or opposite points. */
LIB_CODE(ec_sum_digits)
LIB_NOINLINE static void ec_sum_digits(ec *r, const ec_affine *table, const uint8_t *k)
{
    ec_jacobian sum;
    ec_affine entry;

    ec_read_digit(&entry, table, k, EC_DIGITS - 1);
    fp_copy(&sum.x, &entry.x);
    fp_copy(&sum.y, &entry.y);
    fp_one(&sum.z);
    for (size_t i = EC_DIGITS - 1; i-- > 0;) {
        for (size_t bit = 0; bit < 4; bit++) {
            ec_jacobian_double(&sum, &sum);
        }
        ec_read_digit(&entry, table, k, i);
        if (i > 0) {
            ec_jacobian_add_quick(&sum, &sum, &entry);
        } else {
            ec_jacobian_add(&sum, &sum, &entry);
        }
    }
    ec_from_jacobian(r, &sum);
}

LIB_CODE(ec_mul)
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len)
{
    ec_affine table[EC_ENTRIES];
    uint8_t odd[FR_BYTES];
    ec other;
    bool negated = ec_make_odd(odd, k, k_len), infinite = ec_is_infinity(a);

    ec_make_table(table, a);
    ec_sum_digits(r, table, odd);
    ec_neg(&other, r);
    ec_select(r, r, &other, negated);
    ec_infinity(&other);
    ec_select(r, r, &other, infinite);
}

#else

/* k is left unreduced, which gives the same point and links none of the scalar field. */
LIB_CODE(ec_mul)
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len)
{
    ec_mul_on_curve(r, a, k, k_len);
}

#endif
