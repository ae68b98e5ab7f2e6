/* The additions and doublings that every curve has. Not part of the API.
 * ec_internal.h includes this after the constants. */
#ifndef EC_FORMULAS_H
#define EC_FORMULAS_H

/* r = a + b, unless a - b has order 2. So it is right for all points of the subgroup. */
LIB_HIDDEN void ec_add_in_subgroup(ec *r, const ec *a, const ec *b);

/* r = [2^n] a, for any point of the curve and a public n. */
LIB_HIDDEN void ec_double_times(ec *r, const ec *a, size_t n);

#if !LIB_SMALL

typedef struct {
    fq x, y;
} ec_affine;

/* The point (x / z^2, y / z^3), or infinity if z = 0. */
typedef struct {
    fq x, y, z;
} ec_jacobian;

LIB_HIDDEN void ec_from_jacobian(ec *r, const ec_jacobian *a);

/* r = [2] a and r = a + b, for any points. No function here uses the curve's b, so where it has
 * no term in x, they all hold on y^2 = x^3 + b c^6 too. */
LIB_HIDDEN_KERNEL void ec_jacobian_double(ec_jacobian *r, const ec_jacobian *a);
LIB_HIDDEN void ec_jacobian_add(ec_jacobian *r, const ec_jacobian *a, const ec_affine *b);

/* r = a + b, for an a that is neither infinity, b nor -b. */
LIB_HIDDEN_KERNEL void ec_jacobian_add_quick(
        ec_jacobian *r, const ec_jacobian *a, const ec_affine *b);

#endif

#endif
