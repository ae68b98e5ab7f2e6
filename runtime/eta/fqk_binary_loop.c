/* The eta-T loop in characteristic 2, two rounds at a time: 5 products a round.
 *
 * A round multiplies f by (a c + b + d + 1) + (a + c) u + v, takes the roots of a and b, and
 * squares c and d. The final exponentiation sends all of GF(q^2) to 1, so such factors are free.
 */
#include "fqk_internal.h"

/* line = the factor of one round. line.hi is 1 already. */
LIB_CODE(fqk_one_round)
static void fqk_one_round(fqk *line, const fqk_points *at)
{
    fq *r = line->c;

    fq_mul(&r[0], &at->a, &at->c);
    fq_add(&r[0], &r[0], &at->b);
    fq_add(&r[0], &r[0], &at->d);
    fq_add(&r[0], &r[0], &r[2]);
    fq_add(&r[1], &at->a, &at->c);
}

/* line = the factors of two rounds, with a and b of the second, and c and d of the first. With
 * h = a + c, the curve's equation shows that (h + u)^2 divides their product, and leaves
 *
 *     (h s + (a c)^2 + h + a^2 + 1) + (s + c + a^2 + c^2 + a c) u + (h + u) v,    s = a + b + d.
 *
 * 2 products. The last coefficient of the line is 1 already. */
LIB_CODE(fqk_two_rounds)
static void fqk_two_rounds(fqk *line, const fqk_walk *walk)
{
    const fqk_points *at = walk->at;
    fq *r = line->c, t;

    fq_add(&r[2], &at->a, &at->c);
    fq_add(&r[1], &at->a, &at->b);
    fq_add(&r[1], &r[1], &at->d);
    fq_mul(&r[0], &r[2], &r[1]);

    fq_mul(&t, &at->a, &at->c);
    fq_add(&r[1], &r[1], &t);
    fq_sqr(&t, &t);
    fq_add(&r[0], &r[0], &t);

    fq_add(&t, &at->c, &walk->a_up);
    fq_add(&r[1], &r[1], &t);
    fq_add(&r[1], &r[1], &walk->c_up);
    fq_add(&r[0], &r[0], &t);
    fq_add(&r[0], &r[0], &at->a);
    fq_add(&r[0], &r[0], &r[3]);
}

LIB_CODE(fqk_loop)
void fqk_loop(fqk *f, fqk_points *points)
{
    fqk line;
    fqk_walk walk;

    walk.f = f;
    walk.at = points;
    fq_sqr(&walk.a_up, &points->a);
    fq_sqr(&walk.c_up, &points->c);

    /* f = (a + 1) (a + c + 1) + b + d + (a + c + 1) u + v, which is a round's factor and
     * a^2 + c + u more. */
    fq_one(&line.c[2]);
    fq_zero(&line.c[3]);
    fqk_one_round(&line, points);
    fqk_copy(f, &line);
    fq_add(&f->c[0], &f->c[0], &walk.a_up);
    fq_add(&f->c[0], &f->c[0], &points->c);
    fq_add(&f->c[1], &f->c[1], &line.c[2]);
    if (LIB_ETA_ROUNDS % 2) {
        fqk_mul(f, f, &line);
        fqk_step_first(&walk);
        fqk_step_second(&walk);
    }

    fq_one(&line.c[3]);
    for (size_t i = 0; i < LIB_ETA_ROUNDS / 2; i++) {
        fqk_step_first(&walk);
        fqk_two_rounds(&line, &walk);
        fqk_mul_by_pair(f, &line);
        fqk_step_first(&walk);
        fqk_step_second(&walk);
        fqk_step_second(&walk);
    }
}
