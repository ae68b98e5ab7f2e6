/* Sums of multiples for public data: Pippenger's buckets, with signed digits.
 *
 * The digits are read from the caller's bytes as they are needed, so nothing is kept for each term.
 */
#include "ec_internal.h"

/* Longer scalars go to ec_msm, and more terms than this count as this many in the estimate. The two
 * limits keep every position and cost below 2^32. */
#define EC_LONGEST_SCALAR (4 * FR_BYTES)
#define EC_MANY_TERMS 4096u

/* What ec_msm spends on a term, in calls of ec_add: one for each column, which also pays for the
 * table, and a half for each of its share of the doublings. */
#if EC_SPLITS
#define EC_TERM_COST(bits) (EC_COLUMNS + EC_COLUMNS * EC_COLUMN_BITS / (2 * EC_MSM_TERMS))
#else
#define EC_TERM_COST(bits) (bits)
#endif

/* Bit n of k, where bit 0 is the lowest, and bits past the top are 0. */
LIB_INLINE int ec_scalar_bit(const uint8_t *k, size_t k_len, size_t n)
{
    return n / 8 < k_len ? k[k_len - 1 - n / 8] >> (n % 8) & 1 : 0;
}

/* Booth's digit of the window that starts at bit `low`, at most 2^(width - 1) in size. The window's
 * top bit counts negatively, and the next window makes up for that. */
LIB_CODE(ec_signed_digit)
static int ec_signed_digit(const uint8_t *k, size_t k_len, size_t low, size_t width)
{
    int digit = -ec_scalar_bit(k, k_len, low + width - 1);

    for (size_t i = width - 1; i-- > 0;) {
        digit = 2 * digit + ec_scalar_bit(k, k_len, low + i);
    }
    return digit + (low > 0 ? ec_scalar_bit(k, k_len, low - 1) : 0);
}

/* r = r + a. Many buckets are empty. */
LIB_CODE(ec_accumulate_vartime)
static void ec_accumulate_vartime(ec *r, const ec *a)
{
    if (ec_is_infinity(r)) {
        ec_copy(r, a);
    } else if (!ec_is_infinity(a)) {
        ec_add_in_subgroup(r, r, a);
    }
}

LIB_CODE(ec_sum_by_buckets)
LIB_NOINLINE static void ec_sum_by_buckets(
        ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n, size_t width)
{
    ec bucket[1u << (EC_BUCKET_BITS - 1)]; /* bucket[i] sums the points whose digit is i + 1 */
    ec total, point;
    size_t buckets = (size_t)1 << (width - 1), low = 0;

    /* The windows must reach past the top bit. The step is hidden, or this loop is a division. */
    while (low <= 8 * k_len) {
        low += (size_t)lib_opaque((lib_limb)width);
    }
    ec_infinity(&total);
    while (low > 0) {
        low -= (size_t)lib_opaque((lib_limb)width);
        for (size_t i = 0; i < buckets; i++) {
            ec_infinity(&bucket[i]);
        }
        for (size_t i = 0; i < n; i++) {
            int digit = ec_signed_digit(lib_nth_scalar(k, k_len, i), k_len, low, width);

            if (digit > 0) {
                ec_accumulate_vartime(&bucket[digit - 1], &a[i]);
            } else if (digit < 0) {
                ec_neg(&point, &a[i]);
                ec_accumulate_vartime(&bucket[-digit - 1], &point);
            }
        }
        /* Bucket i is in i + 1 of the running sums. */
        ec_double_times(&total, &total, width);
        ec_infinity(&point);
        for (size_t i = buckets; i-- > 0;) {
            ec_accumulate_vartime(&point, &bucket[i]);
            ec_accumulate_vartime(&total, &point);
        }
    }
    ec_copy(r, &total);
}

/* A window of w bits costs about n + 2^(w - 1) additions, as the first point in a bucket is free.
 * Its doublings cost about w / 2 more. */
LIB_CODE(ec_msm_vartime)
void ec_msm_vartime(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n)
{
    size_t terms = n < EC_MANY_TERMS ? n : EC_MANY_TERMS, width = 2, window_cost;

    while (width < EC_BUCKET_BITS && terms > (width - 1) << (width - 1)) {
        width++;
    }
    window_cost = terms + ((size_t)1 << (width - 1)) + width / 2;
    if (k_len <= EC_LONGEST_SCALAR &&
            8 * k_len * window_cost < width * terms * EC_TERM_COST(8 * k_len)) {
        ec_sum_by_buckets(r, a, k, k_len, n, width);
    } else {
        ec_msm(r, a, k, k_len, n);
    }
}
