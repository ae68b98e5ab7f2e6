/* What the source files of the curve's points share. Not part of the API.
 *
 * Costs count products (M), squares (S) and additions (A) of coordinates.
 */
#ifndef EC_INTERNAL_H
#define EC_INTERNAL_H

#include "ec_constants.h"

#include "ec_formulas.h"

/* The first byte of a point is SEC 1's, and holds no other flags. */
#define EC_HAS_SEC1 1

LIB_INLINE void fp_mul_3b(fp *r, const fp *a)
{
    fp_mul(r, a, &ec_3b);
}

#ifdef EC_HAS_A
/* r = a c, for the curve's a. */
LIB_HIDDEN void ec_mul_a(fp *r, const fp *c);
#endif

#if !LIB_SMALL

/* The terms of a sum of products are reduced one by one: these primes seldom leave room. */
typedef fp fp_sum;
#define fp_sum_mul fp_mul
#define fp_sum_sqr fp_sqr
#define fp_sum_sub fp_sub
#define fp_sum_reduce fp_copy

#endif

#endif
