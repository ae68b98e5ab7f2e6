/* Powers in GT, in constant time. */
#include "lib_groups.h"

#if LIB_SMALL

/* k is left unreduced, which gives the same power and links none of the scalar field. */
LIB_CODE(lib_gt_pow)
void lib_gt_pow(lib_gt *r, const lib_gt *a, const uint8_t *k, size_t k_len)
{
    lib_gt power, product;

    lib_gt_one(&power);
    for (size_t byte = 0; byte < k_len; byte++) {
        for (unsigned bit = 8; bit-- > 0;) {
            lib_gt_sqr(&power, &power);
            lib_gt_mul(&product, &power, a);
            lib_gt_select(&power, &power, &product, lib_low_bit((lib_limb)k[byte] >> bit));
        }
    }
    lib_gt_copy(r, &power);
}

#else

/* The eight elements a^((1 +- p) +- p^2 (1 +- p)) that the columns of lib_groups.h stand for.
 * `turned` and `inverse` are scratch, and a may be `inverse`. 10 products. */
LIB_CODE(lib_gt_make_table)
static void lib_gt_make_table(fp12 *table, const fp12 *a, fp12 *turned, fp12 *inverse)
{
    /* The halves wait in the two entries that are made last, each from itself. */
    fp12 *halves = &table[LIB_SECOND_HALF_MINUS + LIB_HALVES_SUBTRACT];

    fp12_frobenius(turned, a, 1);
    fp12_mul(&halves[0], a, turned);
    fp12_conj(turned, turned);
    fp12_mul(&halves[1], a, turned);
    for (size_t second = 0; second < 2; second++) {
        fp12 *sums = &table[second * LIB_SECOND_HALF_MINUS];

        fp12_frobenius(turned, &halves[second], 2);
        fp12_conj(inverse, turned);
        for (size_t first = 0; first < 2; first++) {
            fp12_mul(&sums[first], &halves[first], turned);
            fp12_mul(&sums[first + LIB_HALVES_SUBTRACT], &halves[first], inverse);
        }
    }
}

/* r = what the column stands for. Conjugation inverts. */
LIB_CODE(lib_gt_read_column)
LIB_NOINLINE static void lib_gt_read_column(fp12 *r, const fp12 *table, lib_limb column)
{
    fp6 negated;
    bool negative = lib_column_is_negative(column);

    lib_look_up(r, table, sizeof *r / sizeof(lib_limb), column);
    fp6_neg(&negated, &r->c1);
    fp2_select(&r->c1.c0, &r->c1.c0, &negated.c0, negative);
    fp2_select(&r->c1.c1, &r->c1.c1, &negated.c1, negative);
    fp2_select(&r->c1.c2, &r->c1.c2, &negated.c2, negative);
}

LIB_CODE(lib_gt_pow)
void lib_gt_pow(lib_gt *r, const lib_gt *a, const uint8_t *k, size_t k_len)
{
    fp12 table[LIB_TABLE_ENTRIES], entry;
    uint8_t column[LIB_SPLIT4_COLUMNS];

    lib_columns_of_four_parts(column, k, k_len, false);
    lib_gt_make_table(table, &a->value, &entry, &r->value);
    lib_gt_read_column(&r->value, table, column[LIB_SPLIT4_COLUMNS - 1]);
    for (size_t i = LIB_SPLIT4_COLUMNS - 1; i-- > 0;) {
        lib_gt_read_column(&entry, table, column[i]);
        fp12_cyclotomic_sqr(&r->value, &r->value);
        fp12_mul(&r->value, &r->value, &entry);
    }
}

#endif
