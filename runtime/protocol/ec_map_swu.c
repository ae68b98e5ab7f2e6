/* The simplified SWU map to an isogenous curve, and the isogeny: RFC 9380, sections 6.6.2 and
 * 6.6.3. The RFC's Z is ec_non_square. */
#include "ec_hash.h"

/* The point is (x / z, y). With t = Z u^2 and g(x) = x^3 + a x + b, its x is
 *
 *     x1 = -b (t^2 + t + 1) / (a (t^2 + t)),   or b / (a Z) where t^2 + t = 0,
 *
 * if g(x1) is a square. Otherwise it is t x1, and g(t x1) = (t u)^2 Z g(x1). u is no output.
 */
LIB_CODE(ec_swu)
static void ec_swu(fq *x, fq *y, fq *z, const fq *u)
{
    fq t, cube, term;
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
    fq power, term;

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
                fq_mul(&values[i], &values[i], x);
                fq_mul(&term, &terms[step], &power);
                fq_add(&values[i], &values[i], &term);
            }
        }
    }
}

/* With k = y_den / x_den, the image is (x_num k : y y_num : x_den k). k is 0 on the isogeny's
 * kernel, whose image is therefore infinity. */
LIB_CODE(ec_isogeny)
LIB_NOINLINE static void ec_isogeny(ec *r, const fq *x, const fq *y, const fq *z)
{
    fq values[EC_POLYNOMIALS];

    ec_evaluate(values, x, z);
    fq_mul(&r->x, &values[EC_X_NUM], &values[EC_KERNEL]);
    fq_mul(&r->y, &values[EC_Y_NUM], y);
    fq_mul(&r->z, &values[EC_X_DEN], &values[EC_KERNEL]);
    fq_mul(&r->y, &r->y, z); /* x_num k has one degree more than these two */
    fq_mul(&r->z, &r->z, z);
}

LIB_CODE(ec_map)
void ec_map(ec *r, const fq *u)
{
    fq x, y, z;

    ec_swu(&x, &y, &z, u);
    ec_isogeny(r, &x, &y, &z);
}
