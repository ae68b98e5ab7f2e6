/* The simplified SWU map to an isogenous curve, and the isogeny: RFC 9380, sections 6.6.2 and
 * 6.6.3. The RFC's Z is ec_non_square. */
#include "ec_hash.h"

/* The point (x / z, y) of the isogenous curve, where z is not 0. */
typedef struct {
    fq x, y, z;
} ec_swu_point;

/* With t = Z u^2 and g(x) = x^3 + a x + b, the point's x is
 *
 *     x1 = -b (t^2 + t + 1) / (a (t^2 + t)),   or b / (a Z) where t^2 + t = 0,
 *
 * if g(x1) is a square. Otherwise it is t x1, and g(t x1) = (t u)^2 Z g(x1).
 */
LIB_CODE(ec_swu)
static void ec_swu(ec_swu_point *r, const fq *u)
{
    fq t, cube, term, *x = &r->x, *y = &r->y, *z = &r->z;
    bool first;

    fq_sqr(&t, u);
    fq_mul(&t, &t, &ec_non_square);
    fq_sqr(z, &t);
    fq_add(z, z, &t);
    fq_one(x);
    fq_add(x, x, z);
    fq_mul(x, x, &ec_swu_b);
    fq_neg(z, z);
    fq_select(z, z, &ec_non_square, fq_is_zero(z));
    fq_mul(z, z, &ec_swu_a);

    fq_sqr(&cube, z);
    fq_mul(&term, &cube, &ec_swu_a);
    fq_sqr(y, x);
    fq_add(y, y, &term);
    fq_mul(y, y, x);
    fq_mul(&cube, &cube, z);
    fq_mul(&term, &cube, &ec_swu_b);
    fq_add(y, y, &term); /* g(x1) z^3 */
    first = ec_root_of_ratio(y, y, &cube);

    fq_mul(&term, &t, x);
    fq_select(x, &term, x, first);
    fq_mul(&term, &t, u);
    fq_mul(&term, &term, y);
    fq_select(y, &term, y, first);
    ec_take_sign(y, u, &term);
}

/* r = a + b on the isogenous curve, in homogeneous coordinates. Its order may be even, so no one
 * formula is complete. With both x over one z, and a slope of l / d,
 *
 *     n = l^2 z - (x1 + x2) d^2,   x3 = n d,   y3 = l (x1 d^2 - n) - y1 d^3 z,   z3 = d^3 z.
 *
 * d = 0 exactly where the sum is infinity. a and b are used up.
 */
LIB_CODE(ec_swu_add)
LIB_NOINLINE static void ec_swu_add(ec *r, ec_swu_point *a, ec_swu_point *b)
{
    fq l, d, t, *z = &a->z, *other = &b->z;
    bool by_tangent = fq_equal(&a->y, &b->y);

    fq_mul(&a->x, &a->x, &b->z);
    fq_mul(&b->x, &b->x, &a->z);
    fq_mul(z, &a->z, &b->z);
    by_tangent = lib_both(by_tangent, fq_equal(&a->x, &b->x));

    fq_sqr(&t, z);
    fq_mul(&d, &t, &a->y);
    fq_add(&d, &d, &d); /* 2 y1 z^2 */
    fq_mul(&l, &t, &ec_swu_a);
    fq_sqr(&t, &a->x);
    fq_add(&l, &l, &t);
    fq_add(&t, &t, &t);
    fq_add(&l, &l, &t); /* 3 x1^2 + a z^2 */
    fq_sub(&t, &a->y, &b->y);
    fq_mul(&t, &t, z);
    fq_select(&l, &t, &l, by_tangent);
    fq_sub(&t, &a->x, &b->x);
    fq_select(&d, &t, &d, by_tangent);

    fq_sqr(&t, &d);
    fq_mul(&r->z, &t, &d);
    fq_mul(&r->z, &r->z, z);
    fq_mul(other, &b->x, &t);
    fq_mul(&t, &a->x, &t); /* x1 d^2 */
    fq_sqr(&r->x, &l);
    fq_mul(&r->x, &r->x, z);
    fq_sub(&r->x, &r->x, other);
    fq_sub(&r->x, &r->x, &t); /* n */
    fq_sub(&t, &t, &r->x);
    fq_mul(&t, &t, &l);
    fq_mul(&r->y, &a->y, &r->z);
    fq_sub(&r->y, &t, &r->y);
    fq_mul(&r->x, &r->x, &d);
}

enum { EC_X_NUM, EC_X_DEN, EC_Y_NUM, EC_KERNEL, EC_POLYNOMIALS };

LIB_INLINE size_t ec_degree_of(size_t polynomial)
{
    size_t degree = polynomial == EC_KERNEL ? 0 : EC_ISOGENY_DEGREE - (polynomial != EC_X_NUM);

    return degree + (polynomial >= EC_Y_NUM ? EC_KERNEL_DEGREE : 0);
}

/* Each value is a polynomial at x / z, times z to its degree: Horner's rule, on all in step. */
LIB_CODE(ec_evaluate)
static void ec_evaluate(fq *values, const fq *x, const fq *z)
{
    fq power;
    fq_sum value, term;

    fq_copy(&power, z);
    for (size_t step = 0; step <= ec_degree_of(EC_Y_NUM); step++) {
        const fq *terms = ec_isogeny_terms;

        if (step > 1) {
            fq_mul(&power, &power, z);
        }
        for (size_t i = 0; i < EC_POLYNOMIALS; terms += ec_degree_of(i++) + 1) {
            if (step == 0) {
                fq_copy(&values[i], terms);
            } else if (step <= ec_degree_of(i)) {
                fq_sum_mul(&value, &values[i], x);
                fq_sum_mul(&term, &terms[step], &power);
                fq_sum_add(&value, &value, &term);
                fq_sum_reduce(&values[i], &value);
            }
        }
    }
}

/* Take r from the isogenous curve to the group's. With k = y_den / x_den, the image of (x : y : z)
 * is (x_num k : y y_num : x_den k z). The first and the last are 0 at infinity and on the kernel.
 */
LIB_CODE(ec_isogeny)
LIB_NOINLINE static void ec_isogeny(ec *r)
{
    fq values[EC_POLYNOMIALS];

    ec_evaluate(values, &r->x, &r->z);
    fq_mul(&r->x, &values[EC_X_NUM], &values[EC_KERNEL]);
    fq_mul(&r->y, &r->y, &values[EC_Y_NUM]);
    fq_mul(&r->z, &r->z, &values[EC_X_DEN]);
    fq_mul(&r->z, &r->z, &values[EC_KERNEL]);
}

LIB_CODE(ec_map)
void ec_map(ec *r, const fq *u)
{
    ec_swu_point point;

    ec_swu(&point, u);
    fq_copy(&r->x, &point.x);
    fq_mul(&r->y, &point.y, &point.z);
    fq_copy(&r->z, &point.z);
    ec_isogeny(r);
}

/* The isogeny is a homomorphism, so it is needed only once: the RFC's section 6.6.3. */
LIB_CODE(ec_map_sum)
void ec_map_sum(ec *r, const fq *u)
{
    ec_swu_point first, second;

    ec_swu(&first, &u[0]);
    ec_swu(&second, &u[1]);
    ec_swu_add(r, &first, &second);
    ec_isogeny(r);
}
