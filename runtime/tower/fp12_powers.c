/* Powers by u and other fixed, public exponents, in the cyclotomic subgroup. */
#include "lib_tower.h"

/* r / a = conj(conj(r) a), which needs no copy of a. */
LIB_CODE(fp12_mul_signed)
void fp12_mul_signed(fp12 *r, const fp12 *a, int digit)
{
    if (digit < 0) {
        fp12_conj(r, r);
    }
    fp12_mul(r, r, a);
    if (digit < 0) {
        fp12_conj(r, r);
    }
}

LIB_INLINE unsigned fp12_power_index(int digit)
{
    return LIB_ODD_POWERS > 1 ? (unsigned)(digit < 0 ? -digit : digit) / 2 : 0;
}

/* From the top digit down, with odd_powers[j] = a^(2j + 1). r is none of them. */
LIB_CODE(fp12_pow_from_table)
static void fp12_pow_from_table(fp12 *r, const fp12 *odd_powers, const int8_t *digits, size_t count)
{
    fp12_copy(r, &odd_powers[fp12_power_index(digits[count - 1])]);
    for (size_t i = count - 1; i-- > 0;) {
        fp12_cyclotomic_sqr(r, r);
        if (digits[i] != 0) {
            fp12_mul_signed(r, &odd_powers[fp12_power_index(digits[i])], digits[i]);
        }
    }
}

LIB_CODE(fp12_pow_windows)
void fp12_pow_windows(fp12 *r, const fp12 *a, const int8_t *digits, size_t count)
{
    fp12 odd_powers[LIB_ODD_POWERS];
    unsigned known = 1;

    fp12_copy(&odd_powers[0], a);
    for (size_t i = 0; i < count; i++) {
        for (; known < LIB_ODD_POWERS && known <= fp12_power_index(digits[i]); known++) {
            if (known == 1) {
                fp12_cyclotomic_sqr(r, a);
            }
            fp12_mul(&odd_powers[known], &odd_powers[known - 1], r);
        }
    }
    fp12_pow_from_table(r, odd_powers, digits, count);
}

#if LIB_COMPRESSED_SQUARES && LIB_U_SPLIT > 0

/* The first LIB_U_SPLIT squares are compressed, and those that a digit needs are restored together.
 * The last of them is then raised to the rest of |u|, where digits are too close to pay for that.
 */
LIB_INLINE void fp12_pow_size_of_u(fp12 *r, const fp12 *a)
{
    const int8_t *digits = lib_u_split_digits;
    fp12 saved[LIB_U_SAVED], *square = saved, *power = &saved[LIB_U_SAVED - 1];

    fp12_compress(square, a);
    for (size_t i = 0; i < LIB_U_SPLIT; i++) {
        const fp12 *previous = square;

        square += i > 0 && digits[i] != 0;
        fp12_compressed_sqr(square, previous);
    }
    fp12_decompress(saved, LIB_U_SAVED);

    fp12_pow_windows(power, power, digits + LIB_U_SPLIT, LIB_U_SPLIT_DIGITS - LIB_U_SPLIT);
    for (size_t i = LIB_U_SPLIT; i-- > 0;) {
        if (digits[i] != 0) {
            fp12_mul_signed(power, i > 0 ? --square : a, digits[i]);
        }
    }
    fp12_copy(r, power);
}

#else

LIB_INLINE void fp12_pow_size_of_u(fp12 *r, const fp12 *a)
{
    fp12_pow_windows(r, a, lib_u_windows, LIB_U_WINDOWS);
}

#endif

LIB_CODE(fp12_pow_u)
void fp12_pow_u(fp12 *r, const fp12 *a)
{
    fp12_pow_size_of_u(r, a);
    if (LIB_U_NEGATIVE) {
        fp12_conj(r, r);
    }
}

LIB_CODE(fp12_pow_u_low_memory)
void fp12_pow_u_low_memory(fp12 *r, const fp12 *a)
{
    fp12_pow_from_table(r, a, lib_u_digits, LIB_U_DIGITS);
    if (LIB_U_NEGATIVE) {
        fp12_conj(r, r);
    }
}

/* From the lowest digit up. */
LIB_CODE(fp12_mul_pow_u)
void fp12_mul_pow_u(fp12 *r, fp12 *a)
{
    for (size_t i = 0; i < LIB_U_DIGITS; i++) {
        if (i > 0) {
            fp12_cyclotomic_sqr(a, a);
        }
        if (lib_u_digits[i] != 0) {
            fp12_mul_signed(r, a, LIB_U_NEGATIVE ? -lib_u_digits[i] : lib_u_digits[i]);
        }
    }
}
