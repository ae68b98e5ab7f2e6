/* Products in GF(q^4): lo + hi v over GF(q)[u], with u^2 = u + 1 and v^2 = v + u. By Karatsuba,
 *
 *     a b = (a.lo b.lo + u a.hi b.hi) + (a.lo b.lo + (a.lo + a.hi) (b.lo + b.hi)) v.
 */
#include "fqk_internal.h"

LIB_CODE(fqk_turn)
void fqk_turn(fqk *a, unsigned count)
{
    fq *c = a->c;

    for (unsigned i = 0; i < count; i++) {
        /* u becomes u + 1, and v becomes v + u. */
        fq_add(&c[0], &c[0], &c[1]);
        fq_add(&c[0], &c[0], &c[3]);
        fq_add(&c[1], &c[1], &c[2]);
        fq_add(&c[2], &c[2], &c[3]);
    }
}

/* r[0] + r[1] u = (a[0] + a[1] u) (b[0] + b[1] u). 3 products and 2 reductions. r may be a or b. */
LIB_CODE(fqk_half_product)
static void fqk_half_product(fq *r, const fq *a, const fq *b)
{
    fq a_sum, b_sum;
    fq_wide low, other;

    fq_add(&a_sum, &a[0], &a[1]);
    fq_add(&b_sum, &b[0], &b[1]);
    fq_mul_wide(&low, &a[0], &b[0]);
    fq_mul_wide(&other, &a[1], &b[1]);
    fq_wide_add(&other, &other, &low);
    fq_reduce(&r[0], &other);
    fq_mul_wide(&other, &a_sum, &b_sum);
    fq_wide_add(&other, &other, &low);
    fq_reduce(&r[1], &other);
}

/* r = a b, given high = a.hi b.hi. 6 products. r may be a or b. */
LIB_CODE(fqk_finish_product)
static void fqk_finish_product(fqk *r, const fqk *a, const fqk *b, const fq *high)
{
    fq b_sum[2];

    for (size_t i = 0; i < 2; i++) {
        fq_add(&b_sum[i], &b->c[i], &b->c[2 + i]);
        fq_add(&r->c[2 + i], &a->c[i], &a->c[2 + i]);
    }
    fqk_half_product(&r->c[2], &r->c[2], b_sum);
    fqk_half_product(&r->c[0], &a->c[0], &b->c[0]);
    fq_add(&r->c[2], &r->c[2], &r->c[0]);
    fq_add(&r->c[3], &r->c[3], &r->c[1]);

    /* u high = high[1] + (high[0] + high[1]) u. */
    fq_add(&r->c[0], &r->c[0], &high[1]);
    fq_add(&r->c[1], &r->c[1], &high[1]);
    fq_add(&r->c[1], &r->c[1], &high[0]);
}

LIB_CODE(fqk_mul)
void fqk_mul(fqk *r, const fqk *a, const fqk *b)
{
    fq high[2];

    fqk_half_product(high, &a->c[2], &b->c[2]);
    fqk_finish_product(r, a, b, high);
}

/* line.hi is h + u. 8 products. */
LIB_CODE(fqk_mul_by_pair)
void fqk_mul_by_pair(fqk *f, const fqk *line)
{
    fq high[2];

    fq_mul(&high[0], &f->c[2], &line->c[2]);
    fq_mul(&high[1], &f->c[3], &line->c[2]);
    fq_add(&high[0], &high[0], &f->c[3]);
    fq_add(&high[1], &high[1], &f->c[3]);
    fq_add(&high[1], &high[1], &f->c[2]);
    fqk_finish_product(f, f, line, high);
}
