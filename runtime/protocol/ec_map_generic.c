/* The map of Shallue and van de Woestijne: RFC 9380, section 6.6.1.
 *
 * With g(x) = x^3 + b, the constants are Z, c1 = g(Z), c2 = -Z / 2, c3 = sqrt(-3 c1 Z^2) and
 * c4 = -4 c1 / (3 Z^2). With P, M = 1 +- c1 u^2, the result's x is the first of
 *
 *     x1, x2 = c2 -+ c3 u / P,   x3 = Z + c4 (P / M)^2
 *
 * whose g is a square. g(x3) = c4^3 (P / M)^6 g(x1) g(x2) / c1^2, so its root needs no power of its
 * own: c5 = sqrt(c4^3) / (n c1) makes it from those of n g(x1) and n g(x2). Where P M = 0, the RFC
 * gives one point or its negative, and (lone_x, lone_y) is that.
 */
#include "ec_hash.h"

/* r = a^3. r is not a. */
LIB_INLINE void ec_cube(fq *r, const fq *a)
{
    fq_sqr(r, a);
    fq_mul(r, r, a);
}

/* ec_root_of_ratio, of x^3 + b z3 and `under`. r is none of the others. */
LIB_CODE(ec_root_above)
static bool ec_root_above(fq *r, const fq *x, const fq *z3, const fq *under)
{
    fq term;

    ec_cube(r, x);
    fq_mul(&term, z3, &ec_b);
    fq_add(r, r, &term);
    return ec_root_of_ratio(r, r, under);
}

/* Until the end, x / z and y are the affine point. */
LIB_CODE(ec_map)
void ec_map(ec *r, const fq *u)
{
    fq plus, minus, x1, x2, y1, y2, plus3, minus3, t;
    fq *x = &plus3, *y = &y2, *z = &minus;
    bool first, second, lone;

    fq_sqr(&t, u);
    fq_mul(&t, &t, &ec_svdw_c1);
    fq_one(&plus);
    fq_sub(&minus, &plus, &t);
    fq_add(&plus, &plus, &t);
    lone = fq_is_zero(&plus);
    lone = lib_either(lone, fq_is_zero(&minus));
    fq_mul(&t, u, &ec_svdw_c3);
    fq_mul(&x2, &plus, &ec_svdw_c2);
    fq_sub(&x1, &x2, &t); /* x1 P */
    fq_add(&x2, &x2, &t); /* x2 P */

    ec_cube(&plus3, &plus);
    ec_cube(&minus3, &minus);
    first = ec_root_above(&y1, &x1, &plus3, &plus3);
    fq_sqr(&t, &minus3);
    fq_mul(&t, &t, &plus3);
    second = ec_root_above(&y2, &x2, &plus3, &t); /* of g(x2) / M^6 */

    fq_mul(&t, &y1, &plus3);
    fq_mul(&t, &t, &ec_svdw_c5);
    fq_select(&t, &t, &minus3, second);
    fq_mul(y, &y2, &t);
    fq_select(y, y, &y1, first);

    fq_sqr(z, &minus);
    fq_sqr(x, &plus);
    fq_mul(x, x, &ec_svdw_c4);
    fq_mul(&t, z, &ec_svdw_z);
    fq_add(x, x, &t); /* x3 M^2 */
    fq_select(x, x, &x2, second);
    fq_select(x, x, &x1, first);
    fq_select(z, z, &plus, lib_either(first, second));

    fq_one(&t);
    fq_select(x, x, &ec_svdw_lone_x, lone);
    fq_select(y, y, &ec_svdw_lone_y, lone);
    fq_select(z, z, &t, lone);
    ec_take_sign(y, u, &t); /* u is read for the last time */
    fq_copy(&r->x, x);
    fq_mul(&r->y, y, z);
    fq_copy(&r->z, z);
}

LIB_CODE(ec_map_sum)
void ec_map_sum(ec *r, const fq *u)
{
    ec second;

    ec_map(r, &u[0]);
    ec_map(&second, &u[1]);
    ec_add(r, r, &second);
}
