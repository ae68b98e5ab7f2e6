/* What the source files of one group of points share. Not part of the API.
 *
 * Costs count products (M), squares (S) and additions (A) of coordinates.
 */
#ifndef EC_INTERNAL_H
#define EC_INTERNAL_H

#include "ec_constants.h"
#include "lib_groups.h"

#include "ec_formulas.h"

/* The x of rho(x, y) = (omega x, -y), a map of order 6 that multiplies the subgroup by p^2. */
LIB_INLINE void ec_rho_x(fq *r, const fq *x)
{
#if EC_DEGREE == 1
    fp_mul(r, x, &ec_omega);
#else
    fp2_mul_fp(r, x, &ec_omega);
#endif
}

#if EC_DEGREE == 2
/* r = psi(a): untwist, Frobenius, twist. It multiplies the subgroup by p. */
LIB_HIDDEN void ec_psi(ec *r, const ec *a);
#endif

#if EC_SPLITS

#if EC_DEGREE == 1
#define EC_COLUMNS LIB_SPLIT2_COLUMNS
#define EC_COLUMN_BITS 2
#define ec_columns lib_columns_of_two_parts
#else
#define EC_COLUMNS LIB_SPLIT4_COLUMNS
#define EC_COLUMN_BITS 1
#define ec_columns lib_columns_of_four_parts
#endif

/* The points that the columns of lib_groups.h stand for, all with one z. */
typedef struct {
    ec_affine entry[LIB_TABLE_ENTRIES];
    fq z;
} ec_table;

/* In Jacobian coordinates, for a in the subgroup and not infinity. */
LIB_HIDDEN void ec_make_table(ec_table *table, const ec *a);

/* Make each (x, y) into (x c^2, y c^3): the same Jacobian point, once its z is multiplied by c. */
LIB_HIDDEN void ec_scale(ec_affine *points, size_t n, const fq *c);

#endif

#endif
