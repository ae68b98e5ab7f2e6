/* Multiples of points of the subgroup, and sums of them, in constant time. */
#include "ec_internal.h"

#if EC_SPLITS

/* One term [k] P of a sum. */
typedef struct {
    ec_table table;
    uint8_t column[EC_COLUMNS];
} ec_term;

/* Infinity has no table, so such a term becomes [0] times the generator. */
LIB_CODE(ec_make_term)
LIB_NOINLINE static void ec_make_term(ec_term *term, const ec *a, const uint8_t *k, size_t k_len)
{
    ec finite;

    ec_columns(term->column, k, k_len, ec_is_infinity(a));
    ec_generator(&finite);
    ec_select(&finite, a, &finite, ec_is_infinity(a));
    ec_make_table(&term->table, &finite);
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

/* Bring n tables to one z: the product of theirs. Only the first table's z is kept up to date. */
LIB_CODE(ec_share_z)
LIB_NOINLINE static void ec_share_z(ec_term *terms, size_t n)
{
    fq others;

    for (size_t i = n; i-- > 0;) {
        fq_one(&others);
        for (size_t j = 0; j < n; j++) {
            if (j != i) {
                fq_mul(&others, &others, &terms[j].table.z);
            }
        }
        ec_scale(terms[i].table.entry, LIB_TABLE_ENTRIES, &others);
    }
    fq_mul(&terms[0].table.z, &terms[0].table.z, &others);
}

/* r = the sum of n >= 1 terms, worked out on the curve where their tables are affine.
 *
 * The quick addition fails if the sum so far, plus or minus the entry, is infinity. With one term,
 * that would be a way to write 0 mod r with odd parts, each as long as the columns read so far. For
 * the leading EC_QUICK_COLUMNS columns, the generator has found that there is none so short.
 * Several points may be related in any way, so their sum needs the complete law throughout. */
LIB_CODE(ec_sum_terms)
LIB_NOINLINE static void ec_sum_terms(ec *r, const ec_term *terms, size_t n)
{
    ec_jacobian sum;
    ec_affine entry;

    ec_read_column(&entry, &terms[0], EC_COLUMNS - 1);
    fq_copy(&sum.x, &entry.x);
    fq_copy(&sum.y, &entry.y);
    fq_one(&sum.z);
    for (size_t done = 0; done < EC_COLUMNS; done++) {
        for (size_t bit = 0; bit < EC_COLUMN_BITS && done > 0; bit++) {
            ec_jacobian_double(&sum, &sum);
        }
        for (size_t j = done > 0 ? 0 : 1; j < n; j++) {
            ec_read_column(&entry, &terms[j], EC_COLUMNS - 1 - done);
            if (n == 1 && done < EC_QUICK_COLUMNS) {
                ec_jacobian_add_quick(&sum, &sum, &entry);
            } else {
                ec_jacobian_add(&sum, &sum, &entry);
            }
        }
    }
    fq_mul(&sum.z, &sum.z, &terms[0].table.z);
    ec_from_jacobian(r, &sum);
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
            ec_share_z(terms, held);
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
