/* Powers: of a secret exponent, a public one, and a fixed one. */
#include "fp_internal.h"

/* A window must divide a byte, and its table must fit in FP_TABLE_SLOTS elements. */
#define FP_WINDOW_BITS (FP_TABLE_SLOTS >= 16 ? 4u : 2u)
#define FP_WINDOW_VALUES (1u << FP_WINDOW_BITS)

/* Fixed windows. Every window reads the whole table and multiplies, by 1 if need be. */
LIB_CODE(fp_pow)
void fp_pow(fp *r, const fp *a, const uint8_t *k, size_t k_len)
{
    fp powers[FP_WINDOW_VALUES - 1]; /* powers[i] = a^(i + 1) */
    fp result, factor;

    fp_copy(&powers[0], a);
    for (unsigned i = 1; i < FP_WINDOW_VALUES - 1; i++) {
        fp_mul(&powers[i], &powers[i - 1], a);
    }
    fp_one(&result);
    for (size_t byte = 0; byte < k_len; byte++) {
        for (unsigned left = 8; left > 0; left -= FP_WINDOW_BITS) {
            lib_limb window = (lib_limb)k[byte] >> (left - FP_WINDOW_BITS) & (FP_WINDOW_VALUES - 1);

            for (unsigned i = 0; i < FP_WINDOW_BITS; i++) {
                fp_sqr(&result, &result);
            }
            fp_one(&factor);
            for (unsigned i = 1; i < FP_WINDOW_VALUES; i++) {
                fp_select(&factor, &factor, &powers[i - 1], lib_same(i, window));
            }
            fp_mul(&result, &result, &factor);
        }
    }
    fp_copy(r, &result);
}

/* Bit `bit` of k[byte], where bit 0 is the highest and bits past 7 lie in later bytes. */
LIB_INLINE unsigned fp_exponent_bit(const uint8_t *k, size_t byte, unsigned bit)
{
    return (unsigned)k[byte + bit / 8] >> (7 - bit % 8) & 1;
}

/* Sliding windows, one bit wider than fp_pow's, over odd powers that are computed as k needs them.
 * A position is a byte and a bit, since 8 k_len may not fit in a size_t. */
LIB_CODE(fp_pow_vartime)
void fp_pow_vartime(fp *r, const fp *a, const uint8_t *k, size_t k_len)
{
    fp odd_powers[FP_WINDOW_VALUES]; /* odd_powers[i] = a^(2i + 1), for i < known */
    fp result, square;
    unsigned known = 1, bit = 0;
    bool is_one = true;

    fp_copy(&odd_powers[0], a);
    fp_sqr(&square, a);
    fp_one(&result);
    for (size_t byte = 0; byte < k_len; byte += bit / 8, bit %= 8) {
        /* Take a single 0, or the longest window that starts and ends with a 1. */
        unsigned window = fp_exponent_bit(k, byte, bit), width = 1;

        for (unsigned i = 1; window != 0 && i <= FP_WINDOW_BITS; i++) {
            if ((bit + i) / 8 < k_len - byte && fp_exponent_bit(k, byte, bit + i)) {
                window = window << (i + 1 - width) | 1;
                width = i + 1;
            }
        }
        bit += width;
        for (unsigned i = 0; i < width && !is_one; i++) {
            fp_sqr(&result, &result);
        }
        if (window != 0) {
            for (; known <= window / 2; known++) {
                fp_mul(&odd_powers[known], &odd_powers[known - 1], &square);
            }
            fp_mul(&result, &result, &odd_powers[window / 2]);
            is_one = false;
        }
    }
    fp_copy(r, &result);
}

LIB_CODE(fp_pow_chain)
void fp_pow_chain(fp *r, const fp *a, const fp_chain_step *chain, size_t steps)
{
    fp slots[FP_CHAIN_SLOTS];
    const fp *last = &slots[0];

    fp_copy(&slots[0], a);
    for (const fp_chain_step *step = chain; step < chain + steps; step++) {
        fp *result = &slots[step->result];

        last = &slots[step->base];
        for (unsigned i = 0; i < step->squarings; i++) {
            fp_sqr(result, last);
            last = result;
        }
        if (step->factor != FP_NO_FACTOR) {
            fp_mul(result, last, &slots[step->factor]);
            last = result;
        }
    }
    fp_copy(r, last);
}
