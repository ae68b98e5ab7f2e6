/* What the source files of one group of points share. Not part of the API.
 *
 * Costs count products (M), squares (S) and additions (A) of coordinates.
 */
#ifndef EC_INTERNAL_H
#define EC_INTERNAL_H

#include "ec_constants.h"
#include "lib_groups.h"

/* r = a + b, unless a - b has order 2. So it is right for all points of the subgroup. */
LIB_HIDDEN void ec_add_in_subgroup(ec *r, const ec *a, const ec *b);

/* r = [2^n] a, for any point of the curve and a public n. */
LIB_HIDDEN void ec_double_times(ec *r, const ec *a, size_t n);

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

#if !LIB_SMALL

typedef struct {
    fq x, y;
} ec_affine;

/* The point (x / z^2, y / z^3), or infinity if z = 0. */
typedef struct {
    fq x, y, z;
} ec_jacobian;

LIB_HIDDEN void ec_from_jacobian(ec *r, const ec_jacobian *a);

/* r = [2] a and r = a + b, for any points. No function here uses the curve's b, so they all hold on
 * y^2 = x^3 + b c^6 too. */
LIB_HIDDEN_KERNEL void ec_jacobian_double(ec_jacobian *r, const ec_jacobian *a);
LIB_HIDDEN void ec_jacobian_add(ec_jacobian *r, const ec_jacobian *a, const ec_affine *b);

/* r = a + b, for an a that is neither infinity, b nor -b. */
LIB_HIDDEN_KERNEL void ec_jacobian_add_quick(
        ec_jacobian *r, const ec_jacobian *a, const ec_affine *b);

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
