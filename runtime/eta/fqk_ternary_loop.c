/* The eta-T loop in characteristic 3, two rounds at a time: 9.5 products a round.
 *
 * A round multiplies f by b d v - (u - a - c)^2, takes the cube roots of a and b, and cubes c and
 * d. The final exponentiation sends all of GF(q^3) to 1, so such factors are free.
 */
#include "fqk_internal.h"

/* line = the factor of one round. */
LIB_CODE(fqk_one_round)
static void fqk_one_round(fqk *line, const fqk_points *at)
{
    fq *r = line->c;

    fqk_zero(line);
    fq_add(&r[2], &at->a, &at->c);
    fq_neg(&r[1], &r[2]);
    fq_mul(&r[0], &r[1], &r[2]);
    fq_one(&r[2]);
    fq_neg(&r[2], &r[2]);
    fq_mul(&r[3], &at->b, &at->d);
}

/* line = the factors of two rounds, with a and b of the second, and c and d of the first. Let
 *
 *     h = a + c - 1,    z = u - h,    w = b d,    s = b^2 + d^2 = h^3 - h - 1.
 *
 * The curve's equation shows that z^2 divides their product, and leaves
 *
 *     (s^2 + s z + (1 - w^2) z^2) + (w^3 z - w s) v,    where s^2 = b^4 + d^4 - w^2.
 *
 * 5 products. */
LIB_CODE(fqk_two_rounds)
LIB_NOINLINE static void fqk_two_rounds(fqk *line, const fqk_walk *walk)
{
    const fqk_points *at = walk->at;
    fq *r = line->c, one, h, s, w;

    fq_one(&one);
    fq_add(&h, &at->a, &at->c);
    fq_add(&s, &walk->a_up, &walk->c_up);
    fq_sub(&s, &s, &h);
    fq_sub(&s, &s, &one);
    fq_sub(&h, &h, &one);
    fq_mul(&w, &at->b, &at->d);
    fq_cube(&r[4], &w);

    fq_mul(&r[2], &w, &w);
    fq_add(&r[0], &walk->b4, &walk->d4);
    fq_sub(&r[0], &r[0], &r[2]); /* s^2 */
    fq_sub(&r[2], &one, &r[2]);  /* 1 - w^2 */

    fq_mul(&r[3], &r[2], &h);
    fq_add(&r[1], &r[3], &s); /* (1 - w^2) h + s */
    fq_sub(&r[3], &r[3], &s); /* (1 - w^2) h - s */
    fq_mul(&s, &r[3], &h);
    fq_add(&r[0], &r[0], &s); /* s^2 - s h + (1 - w^2) h^2 */
    fq_sub(&r[3], &r[3], &h);
    fq_mul(&r[3], &r[3], &w); /* -w^3 h - w s */
    fq_zero(&r[5]);
}

LIB_CODE(fqk_loop)
void fqk_loop(fqk *f, fqk_points *points)
{
    fqk line;
    fqk_walk walk;

    /* The rounds start from (a^(1/3) + 1, -b^(1/3)). */
    walk.f = f;
    walk.at = points;
    fq_one(&line.c[0]);
    fq_add(&points->a, &points->a, &line.c[0]);
    fq_neg(&points->b, &points->b);
    fq_cube(&walk.a_up, &points->a);
    fq_cube(&walk.c_up, &points->c);
    fq_cube(&walk.b4, &points->b);
    fq_mul(&walk.b4, &walk.b4, &points->b);
    fq_cube(&walk.d4, &points->d);
    fq_mul(&walk.d4, &walk.d4, &points->d);
    fqk_zero(f);
    fqk_step_first(&walk);

    /* f = -b (a + c) + b u + d v. */
    fq_add(&f->c[0], &points->a, &points->c);
    fq_mul(&f->c[0], &f->c[0], &points->b);
    fq_neg(&f->c[0], &f->c[0]);
    fq_copy(&f->c[1], &points->b);
    fq_copy(&f->c[3], &points->d);
    if (LIB_ETA_ROUNDS % 2) {
        fqk_one_round(&line, points);
        fqk_mul_by_pair(f, &line);
        fqk_step_first(&walk);
        fqk_step_second(&walk);
    }

    for (size_t i = 0; i < LIB_ETA_ROUNDS / 2; i++) {
        if (i > 0) {
            fqk_step_first(&walk);
            fqk_step_second(&walk);
            fqk_step_second(&walk);
        }
        fqk_step_first(&walk);
        fqk_two_rounds(&line, &walk);
        fqk_mul_by_pair(f, &line);
    }
}
