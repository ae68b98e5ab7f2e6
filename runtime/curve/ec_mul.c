/* Multiples of points of the subgroup, and sums of them, in constant time. */
#include "ec_internal.h"

#if EC_SPLITS

/* One term [k] P of a sum. */
typedef struct {
    ec_table table;
    uint8_t column[EC_COLUMNS];
} ec_term;

LIB_CODE(ec_make_term)
static void ec_make_term(ec_term *term, const ec *a, const uint8_t *k, size_t k_len)
{
    ec_columns(term->column, k, k_len);
    ec_make_table(&term->table, a);
}

/* r = what column i stands for, but for the table's z. */
LIB_CODE(ec_read_column)
static void ec_read_column(ec_affine *r, const ec_term *term, size_t i)
{
    fq negated;

    lib_look_up(r, term->table.entry, sizeof *r / sizeof(lib_limb), term->column[i]);
    fq_neg(&negated, &r->y);
    fq_select(&r->y, &r->y, &negated, lib_column_is_negative(term->column[i]));
}

/* r = what the leading EC_QUICK_COLUMNS columns stand for. The work is done on the curve where the
 * table is affine.
 *
 * The Jacobian addition fails if the sum so far, plus or minus the entry, is infinity. That would
 * be a way to write 0 mod r with odd parts, each as long as the columns read so far, and the
 * generator has found that there is none so short. If P is infinity, the table's z = 0 makes r so
 * too. */
LIB_CODE(ec_sum_quick_columns)
LIB_NOINLINE static void ec_sum_quick_columns(ec *r, const ec_term *term)
{
    ec_jacobian sum;
    ec_affine entry;

    ec_read_column(&entry, term, EC_COLUMNS - 1);
    fq_copy(&sum.x, &entry.x);
    fq_copy(&sum.y, &entry.y);
    fq_one(&sum.z);
    for (size_t i = EC_COLUMNS - 1; i-- > EC_COLUMNS - EC_QUICK_COLUMNS;) {
        for (size_t bit = 0; bit < EC_COLUMN_BITS; bit++) {
            ec_jacobian_double(&sum, &sum);
        }
        ec_read_column(&entry, term, i);
        ec_jacobian_add(&sum, &sum, &entry);
    }
    fq_mul(&sum.z, &sum.z, &term->table.z);
    ec_from_jacobian(r, &sum);
}

/* Go on from the sum r through the last `columns` columns of n terms, by the complete law. */
LIB_CODE(ec_sum_columns)
LIB_NOINLINE static void ec_sum_columns(ec *r, ec_term *terms, size_t n, size_t columns)
{
    ec_affine entry;
    ec point;

    /* The tables become homogeneous: (x z, y, z^3). */
    for (size_t j = 0; j < n; j++) {
        ec_table *table = &terms[j].table;

        for (size_t i = 0; i < LIB_TABLE_ENTRIES; i++) {
            fq_mul(&table->entry[i].x, &table->entry[i].x, &table->z);
        }
        fq_sqr(&point.z, &table->z);
        fq_mul(&table->z, &table->z, &point.z);
    }
    for (size_t i = columns; i-- > 0;) {
        ec_double_times(r, r, EC_COLUMN_BITS);
        for (size_t j = 0; j < n; j++) {
            ec_read_column(&entry, &terms[j], i);
            fq_copy(&point.x, &entry.x);
            fq_copy(&point.y, &entry.y);
            fq_copy(&point.z, &terms[j].table.z);
            ec_add_in_subgroup(r, r, &point);
        }
    }
}

/* r = the sum of n terms, which are used up. Several points may be related in any way, so their
 * sum needs the complete law throughout. */
LIB_CODE(ec_sum_terms)
static void ec_sum_terms(ec *r, ec_term *terms, size_t n)
{
    if (n == 1) {
        ec_sum_quick_columns(r, terms);
        ec_sum_columns(r, terms, 1, EC_COLUMNS - EC_QUICK_COLUMNS);
    } else {
        ec_infinity(r);
        ec_sum_columns(r, terms, n, EC_COLUMNS);
    }
}

LIB_CODE(ec_mul)
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len)
{
    ec_term term;

    ec_make_term(&term, a, k, k_len);
    ec_sum_terms(r, &term, 1);
}

/* Straus's method, on as many terms at a time as the stack has room for. */
LIB_CODE(ec_msm)
void ec_msm(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n)
{
    ec_term terms[EC_MSM_TERMS];
    ec total, part;
    size_t held = 0;

    ec_infinity(&total);
    for (size_t i = 0; i < n; i++) {
        ec_make_term(&terms[held++], &a[i], lib_nth_scalar(k, k_len, i), k_len);
        if (held == EC_MSM_TERMS || i + 1 == n) {
            ec_sum_terms(&part, terms, held);
            ec_add_in_subgroup(&total, &total, &part);
            held = 0;
        }
    }
    ec_copy(r, &total);
}

#else

/* k is left unreduced, which gives the same point and links none of the scalar field. */
LIB_CODE(ec_mul)
void ec_mul(ec *r, const ec *a, const uint8_t *k, size_t k_len)
{
    ec_mul_on_curve(r, a, k, k_len);
}

LIB_CODE(ec_msm)
void ec_msm(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n)
{
    ec total, part;

    ec_infinity(&total);
    for (size_t i = 0; i < n; i++) {
        ec_mul(&part, &a[i], lib_nth_scalar(k, k_len, i), k_len);
        ec_add_in_subgroup(&total, &total, &part);
    }
    ec_copy(r, &total);
}

#endif
