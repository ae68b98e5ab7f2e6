/* What the source files of the curve's points share. Not part of the API.
 *
 * Costs count products (M), squares (S) and additions (A) of coordinates.
 */
#ifndef EC_INTERNAL_H
#define EC_INTERNAL_H

#include "ec_constants.h"

/* The first byte of a point is SEC 1's, and holds no other flags. */
#define EC_HAS_SEC1 1

/* !a, with no branch. */
LIB_INLINE bool lib_not(bool a)
{
    return lib_low_bit(~lib_opaque(a));
}

LIB_INLINE void fp_mul_3b(fp *r, const fp *a)
{
    fp_mul(r, a, &ec_3b);
}

#ifdef EC_HAS_A
/* r = a c, for the curve's a. */
LIB_HIDDEN void ec_mul_a(fp *r, const fp *c);
#endif

/* r = a + b, unless a - b has order 2. So it is right for all points of the subgroup. */
LIB_HIDDEN void ec_add_in_subgroup(ec *r, const ec *a, const ec *b);

/* r = [2^n] a, for any point of the curve and a public n. */
LIB_HIDDEN void ec_double_times(ec *r, const ec *a, size_t n);

#if !LIB_SMALL

/* The terms of a sum of products are reduced one by one: these primes seldom leave room. */
typedef fp fp_sum;
#define fp_sum_mul fp_mul
#define fp_sum_sqr fp_sqr
#define fp_sum_sub fp_sub
#define fp_sum_reduce fp_copy

typedef struct {
    fp x, y;
} ec_affine;

/* The point (x / z^2, y / z^3), or infinity if z = 0. */
typedef struct {
    fp x, y, z;
} ec_jacobian;

LIB_HIDDEN void ec_from_jacobian(ec *r, const ec_jacobian *a);

/* r = [2] a and r = a + b, for any points. */
LIB_HIDDEN_KERNEL void ec_jacobian_double(ec_jacobian *r, const ec_jacobian *a);
LIB_HIDDEN void ec_jacobian_add(ec_jacobian *r, const ec_jacobian *a, const ec_affine *b);

/* r = a + b, for an a that is neither infinity, b nor -b. */
LIB_HIDDEN_KERNEL void ec_jacobian_add_quick(
        ec_jacobian *r, const ec_jacobian *a, const ec_affine *b);

#endif

#endif
