/* Products in GF(q^6), with u^3 = u + 1 and v^2 = -1.
 *
 * An element is a quadratic in u over GF(q)[v], so five values give a product (Gorla, Puttmann and
 * Shokrollahi 2007). With P(x) the product of the values at u = x, and T that of the top terms,
 *
 *     a b = ((1 + v) P(v) + (1 - v) P(-v) - P(1) - T)
 *         + (P(-1) - P(1) + T) u
 *         + (P(1) + P(-1) - P(v) - P(-v) + T) u^2.
 */
#include "fqk_internal.h"

/* re + im v. */
typedef struct {
    fq re, im;
} fqk_value;

LIB_CODE(fqk_turn)
void fqk_turn(fqk *a, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        /* u becomes u + 1, and v becomes -v. */
        for (size_t half = 0; half < 6; half += 3) {
            fq *c = &a->c[half];

            fq_add(&c[0], &c[0], &c[1]);
            fq_add(&c[0], &c[0], &c[2]);
            fq_sub(&c[1], &c[1], &c[2]);
        }
        for (size_t j = 3; j < 6; j++) {
            fq_neg(&a->c[j], &a->c[j]);
        }
    }
}

LIB_CODE(fqk_add_or_sub)
static void fqk_add_or_sub(fq *r, const fq *a, const fq *b, bool subtract)
{
    if (subtract) {
        fq_sub(r, a, b);
    } else {
        fq_add(r, a, b);
    }
}

/* r = the value of a at u = v^power. */
LIB_CODE(fqk_evaluate)
static void fqk_evaluate(fqk_value *r, const fqk *a, unsigned power)
{
    const bool odd = power % 2 != 0, negative = power >= 2;
    const fq *re = &a->c[0], *im = &a->c[3];

    fqk_add_or_sub(&r->re, &re[0], &re[2], odd);
    fqk_add_or_sub(&r->im, &im[0], &im[2], odd);
    fqk_add_or_sub(&r->re, &r->re, odd ? &im[1] : &re[1], negative != odd);
    fqk_add_or_sub(&r->im, &r->im, odd ? &re[1] : &im[1], negative);
}

/* x = x y, and y is lost. 3 products and 2 reductions. */
LIB_CODE(fqk_multiply_values)
LIB_NOINLINE static void fqk_multiply_values(fqk_value *x, fqk_value *y)
{
    fq_wide first, second;

    fq_mul_wide(&first, &x->re, &y->re);
    fq_mul_wide(&second, &x->im, &y->im);
    fq_add(&x->im, &x->im, &x->re);
    fq_add(&y->im, &y->im, &y->re);
    fq_wide_sub(&first, &first, &second);
    fq_wide_sub(&second, &first, &second); /* the sum of the two products, as -2 = 1 */
    fq_reduce(&x->re, &first);
    fq_mul_wide(&first, &x->im, &y->im);
    fq_wide_sub(&first, &first, &second);
    fq_reduce(&x->im, &first);
}

/* Add x to the term of u^degree, or subtract it. */
LIB_CODE(fqk_accumulate)
static void fqk_accumulate(fqk *r, size_t degree, const fqk_value *x, bool subtract)
{
    fqk_add_or_sub(&r->c[degree], &r->c[degree], &x->re, subtract);
    fqk_add_or_sub(&r->c[3 + degree], &r->c[3 + degree], &x->im, subtract);
}

/* r = a b. 15 products, or 14 if b has no term u^2 v. r may be a or b. */
LIB_CODE(fqk_interpolate)
static void fqk_interpolate(fqk *r, const fqk *a, const fqk *b, bool b_is_dense)
{
    fqk sum;
    fqk_value x, y;

    if (b_is_dense) {
        fq_copy(&x.re, &a->c[2]);
        fq_copy(&x.im, &a->c[5]);
        fq_copy(&y.re, &b->c[2]);
        fq_copy(&y.im, &b->c[5]);
        fqk_multiply_values(&x, &y);
    } else {
        fq_mul(&x.re, &a->c[2], &b->c[2]);
        fq_mul(&x.im, &a->c[5], &b->c[2]);
    }
    for (size_t half = 0; half < 6; half += 3) {
        const fq *top = half ? &x.im : &x.re;

        fq_neg(&sum.c[half], top);
        fq_copy(&sum.c[half + 1], top);
        fq_copy(&sum.c[half + 2], top);
    }

    for (unsigned power = 0; power < 4; power++) {
        fqk_evaluate(&x, a, power);
        fqk_evaluate(&y, b, power);
        fqk_multiply_values(&x, &y);
        fqk_accumulate(&sum, 2, &x, power % 2 != 0);
        if (power % 2 != 0) {
            fqk_add_or_sub(&sum.c[0], &sum.c[0], &x.im, power == 1);
            fqk_add_or_sub(&sum.c[3], &sum.c[3], &x.re, power == 3);
        } else {
            fqk_accumulate(&sum, 1, &x, power == 0);
        }
        if (power != 2) {
            fqk_accumulate(&sum, 0, &x, power == 0);
        }
    }
    fqk_copy(r, &sum);
}

LIB_CODE(fqk_mul)
void fqk_mul(fqk *r, const fqk *a, const fqk *b)
{
    fqk_interpolate(r, a, b, true);
}

/* The line has no term u^2 v. */
LIB_CODE(fqk_mul_by_pair)
void fqk_mul_by_pair(fqk *f, const fqk *line)
{
    fqk_interpolate(f, f, line, false);
}
