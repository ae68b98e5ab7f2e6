/* The field's self-test. Every constant, and what every kernel and function makes of a few
 * operands, goes into three checksums, which the generator has worked out on Python integers.
 * It finds damage and miscompilation; it is no defence against someone who can edit the code.
 */
#include "fp_internal.h"

/* One-to-one in the checksum and in the word, so a single wrong word never goes unnoticed. */
LIB_CODE(fp_absorb)
void fp_absorb(uint32_t *checksum, uint32_t word)
{
    uint32_t mixed = (*checksum ^ word) * UINT32_C(0x9e3779b1);

    *checksum = (mixed ^ mixed >> 15) + 1;
}

LIB_CODE(fp_absorb_limbs)
void fp_absorb_limbs(uint32_t *checksum, const lib_limb *limbs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (unsigned shift = 0; shift < LIB_LIMB_BITS; shift += 32) {
            fp_absorb(checksum, (uint32_t)(limbs[i] >> shift));
        }
    }
}

LIB_CODE(fp_absorb_element)
static void fp_absorb_element(uint32_t *checksum, const fp *a)
{
    fp_absorb_limbs(checksum, a->limb, FP_LIMBS);
}

LIB_CODE(fp_absorb_wide)
static void fp_absorb_wide(uint32_t *checksum, const fp_wide *a)
{
    fp_absorb_limbs(checksum, a->limb, 2 * FP_LIMBS);
}

/* For results of which a contract fixes only the range and the residue. */
LIB_CODE(fp_absorb_residue)
static void fp_absorb_residue(uint32_t *checksum, const fp_wide *a)
{
    fp part;

    for (size_t i = 0; i < FP_LIMBS; i++) {
        part.limb[i] = lib_opaque(a->limb[FP_LIMBS + i]);
    }
    fp_absorb(checksum, fp_less(&part, &fp_modulus));
    fp_reduce(&part, a);
    fp_absorb_element(checksum, &part);
}

LIB_CODE(fp_absorb_chain)
static void fp_absorb_chain(uint32_t *checksum, const fp_chain_step *chain, size_t steps)
{
    for (size_t i = 0; i < steps; i++) {
        fp_absorb(checksum, chain[i].result);
        fp_absorb(checksum, chain[i].base);
        fp_absorb(checksum, chain[i].squarings);
        fp_absorb(checksum, chain[i].factor);
    }
}

LIB_CODE(fp_constants_checksum)
static uint32_t fp_constants_checksum(void)
{
    LIB_DATA(fp_numbers)
    static const lib_limb numbers[] = {FP_BITS, FP_BYTES, FP_NEGATED_INVERSE, FP_DIVSTEPS,
            FP_TWO_ADICITY, FP_ROOT_LEVELS, FP_ROOT_DIRECT, FP_TABLE_SLOTS, FP_CHAIN_SLOTS,
            FP_NO_FACTOR};
    uint32_t checksum = 0;

    fp_absorb_limbs(&checksum, numbers, sizeof numbers / sizeof numbers[0]);
    fp_absorb_element(&checksum, &fp_modulus);
    fp_absorb_element(&checksum, &fp_stored_one);
    fp_absorb_element(&checksum, &fp_factor_squared);
    fp_absorb_element(&checksum, &fp_root_of_unity);
    for (size_t i = 0; i < FP_TEST_OPERANDS; i++) {
        fp_absorb_element(&checksum, &fp_test_operands[i]);
    }
    fp_absorb_chain(&checksum, fp_root_chain, FP_ROOT_CHAIN_STEPS);
#if FP_INVERSE_CHAIN_STEPS > 0
    fp_absorb_chain(&checksum, fp_inverse_chain, FP_INVERSE_CHAIN_STEPS);
#endif
    return checksum;
}

LIB_CODE(fp_try_sums)
LIB_NOINLINE static void fp_try_sums(uint32_t *checksum, const fp *a, const fp *b)
{
    fp r, s;
    bool less = fp_less(a, b);

    fp_add(&r, a, b);
    fp_absorb_element(checksum, &r);
    fp_sub(&r, a, b);
    fp_absorb_element(checksum, &r);
    fp_neg(&r, a);
    fp_absorb_element(checksum, &r);
    fp_half(&r, a);
    fp_absorb_element(checksum, &r);
    fp_add_lazy(&r, a, b);
    fp_absorb_element(checksum, &r);
    fp_sub_lazy(&r, a, b);
    fp_absorb_element(checksum, &r);
    fp_half_lazy(&r, a);
    fp_mul(&r, &r, &fp_stored_one); /* the half itself may be either of two numbers */
    fp_absorb_element(checksum, &r);

    fp_copy(&r, a);
    fp_select(&s, b, a, less);
    fp_absorb(checksum, less);
    fp_absorb(checksum, fp_equal(&r, &s));
    fp_absorb(checksum, fp_is_zero(a));
    fp_copy(&s, b);
    fp_swap(&r, &s, less);
    fp_absorb_element(checksum, &r);
    fp_absorb_element(checksum, &s);
}

/* The factors are negated first. With headroom that turns 0 into p, whose products are the only
 * ones that need the last subtraction when p is much smaller than its limbs. */
LIB_CODE(fp_try_products)
LIB_NOINLINE static void fp_try_products(uint32_t *checksum, const fp *a, const fp *b)
{
    fp x, y;
    fp_wide wide;

    fp_neg_lazy(&x, a);
    fp_neg_lazy(&y, b);
    fp_sqr_wide(&wide, &x);
    fp_absorb_wide(checksum, &wide);
    fp_mul_wide(&wide, &x, &y);
    fp_absorb_wide(checksum, &wide);
    fp_absorb_residue(checksum, &wide);
    fp_mul(&y, &x, &y);
    fp_absorb_element(checksum, &y);
    fp_sqr(&x, &x);
    fp_absorb_element(checksum, &x);
}

#if FP_LAZY_BOUND > 1
#define FP_ABSORB_LAZY fp_absorb_wide
#else
#define FP_ABSORB_LAZY fp_absorb_residue
#endif

LIB_CODE(fp_try_wide_sums)
LIB_NOINLINE static void fp_try_wide_sums(uint32_t *checksum, const fp *a, const fp *b)
{
    fp_wide r, x, y;

    fp_join(&x, a, b);
    fp_join(&y, b, a);
    fp_wide_add(&r, &x, &y);
    fp_absorb_residue(checksum, &r);
    fp_wide_sub(&r, &x, &y);
    fp_absorb_residue(checksum, &r);
    fp_wide_neg(&r, &x);
    fp_absorb_residue(checksum, &r);
    fp_wide_half(&r, &x);
    fp_absorb_residue(checksum, &r);
    fp_wide_add_lazy(&r, &x, &y);
    FP_ABSORB_LAZY(checksum, &r);
    fp_wide_sub_lazy(&r, &x, &y);
    FP_ABSORB_LAZY(checksum, &r);
}

/* Each operand meets the next. They are chosen so that sums, products and squares land just above
 * and just below p, where a wrong constant in a last correction shows. */
LIB_CODE(fp_kernels_checksum)
static uint32_t fp_kernels_checksum(void)
{
    uint32_t checksum = 0;

    for (size_t i = 0; i < FP_TEST_OPERANDS; i++) {
        const fp *a = &fp_test_operands[i];
        const fp *b = i + 1 < FP_TEST_OPERANDS ? a + 1 : fp_test_operands;

        fp_try_sums(&checksum, a, b);
        fp_try_products(&checksum, a, b);
        fp_try_wide_sums(&checksum, a, b);
    }
    return checksum;
}

LIB_CODE(fp_try_conversions)
LIB_NOINLINE static void fp_try_conversions(uint32_t *checksum, const fp *a)
{
    uint8_t bytes[sizeof(fp) + 1];
    fp r;

    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)lib_opaque(0xff);
    }
    fp_absorb(checksum, fp_from_bytes(&r, bytes));
    fp_absorb_element(checksum, &r);
    fp_to_bytes(bytes, a);
    fp_absorb(checksum, fp_from_bytes(&r, bytes));
    fp_absorb_element(checksum, &r);
    fp_reduce_bytes(&r, bytes, sizeof bytes);
    fp_absorb_element(checksum, &r);
    fp_from_u32(&r, *checksum);
    fp_absorb_element(checksum, &r);
    fp_absorb(checksum, fp_is_odd(a));
}

/* In a large field, a power as long as p would take minutes on a small core. It runs no code that
 * is not tried here, but for a few lines that are the same in every field. */
LIB_CODE(fp_try_powers)
LIB_NOINLINE static void fp_try_powers(uint32_t *checksum, const fp *a)
{
    const uint8_t exponent = 0x93;
    fp r[2];

    fp_pow(r, a, &exponent, 1);
    fp_absorb_element(checksum, r);
    fp_pow_vartime(r, a, &exponent, 1);
    fp_absorb_element(checksum, r);
#if FP_TEST_LONG_POWERS || FP_INVERSE_CHAIN_STEPS == 0
    fp_inv_batch(r, a, 2);
    fp_absorb_element(checksum, &r[0]);
    fp_absorb_element(checksum, &r[1]);
#endif
#if FP_TEST_LONG_POWERS
    fp_sqr(r, a);
    fp_absorb(checksum, fp_sqrt(r, r));
    fp_absorb_element(checksum, r);
    fp_absorb(checksum, fp_is_square(&fp_root_of_unity));
#endif
}

LIB_CODE(fp_functions_checksum)
static uint32_t fp_functions_checksum(void)
{
    uint32_t checksum = 0;

    fp_try_conversions(&checksum, fp_test_operands);
    fp_try_powers(&checksum, fp_test_operands);
    return checksum;
}

/* The constants come first: a damaged chain would index outside its slots. */
LIB_CODE(fp_gives_known_answers)
bool fp_gives_known_answers(void)
{
    return fp_constants_checksum() == FP_CONSTANTS_CHECKSUM &&
           fp_kernels_checksum() == FP_KERNELS_CHECKSUM &&
           fp_functions_checksum() == FP_FUNCTIONS_CHECKSUM;
}
