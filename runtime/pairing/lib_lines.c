/* The steps of a Miller loop on the twist. M and S count products and squares in Fp2. */
#include "lib_miller.h"

/* All six values of a pair, over the denominator y(P) norm(z(Q)), which goes to `denominator`. */
LIB_CODE(lib_set_numerators)
static void lib_set_numerators(lib_pair *pair, fp *denominator, const lib_g1 *p, const lib_g2 *q)
{
    lib_g2 *finite = &pair->t;
    bool q_is_infinity, has_infinity;
    fp y, norm;

    lib_g2_generator(finite);
    q = q ? q : finite;
    q_is_infinity = fp2_is_zero(&q->z);
    has_infinity = lib_either(fp_is_zero(&p->z), q_is_infinity);
    lib_g2_select(finite, q, finite, q_is_infinity);
    fp_select(&y, &p->y, &fp_stored_one, has_infinity);
    fp2_norm(&norm, &finite->z);
    fp_mul(denominator, &y, &norm);

    fp2_conj(&finite->z, &finite->z);
    fp2_mul_fp(&finite->z, &finite->z, &y);
    fp2_mul(&pair->qx, &finite->x, &finite->z);
    fp2_mul(&pair->qy, &finite->y, &finite->z);

    fp_zero(&y);
    fp_select(&norm, &norm, &y, has_infinity);
    fp_mul(&pair->px, &p->x, &norm);
    fp_neg(&pair->px, &pair->px);
    fp_mul(&pair->py, &p->z, &norm);
}

/* Divide the numerators, and start T. */
LIB_CODE(lib_finish_pair)
static void lib_finish_pair(lib_pair *pair, const fp *inverse)
{
    for (size_t at = 0; at < offsetof(lib_pair, t); at += sizeof(fp)) {
        fp *value = (fp *)(void *)((char *)pair + at);

        fp_mul(value, value, inverse);
    }
    fp2_copy(&pair->t.x, &pair->qx);
    fp2_times(&pair->t.y, &pair->qy, LIB_U_NEGATIVE ? -1 : 1); /* the top digit has u's sign */
    fp2_one(&pair->t.z);
}

LIB_CODE(lib_set_pair)
void lib_set_pair(lib_pair *pair, const lib_g1 *p, const lib_g2 *q)
{
    fp *denominator = &pair->running_product.c0;

    lib_set_numerators(pair, denominator, p, q);
    fp_inv(denominator, denominator);
    lib_finish_pair(pair, denominator);
}

LIB_CODE(lib_set_pairs)
void lib_set_pairs(lib_pair *pairs, const lib_g1 *p, const lib_g2 *q, size_t n)
{
    fp product;

    fp_one(&product);
    for (size_t i = 0; i < n; i++) {
        fp *before = &pairs[i].running_product.c0, *denominator = &pairs[i].running_product.c1;

        lib_set_numerators(&pairs[i], denominator, &p[i], q ? &q[i] : NULL);
        fp_copy(before, &product);
        fp_mul(&product, &product, denominator);
    }
    fp_inv(&product, &product);
    for (size_t i = n; i-- > 0;) {
        lib_pair *pair = &pairs[i];
        fp *inverse = &pair->running_product.c0;

        fp_mul(inverse, inverse, &product);
        fp_mul(&product, &product, &pair->running_product.c1);
        lib_finish_pair(pair, inverse);
    }
}

#ifndef LIB_TANGENT_AND_DOUBLE_IS_FUSED
/* Costello, Lange and Naehrig 2010, as arranged by Aranha et al. 2011. 3 M + 6 S. */
LIB_CODE(lib_tangent_and_double)
LIB_KERNEL void lib_tangent_and_double(fp12_line *line, lib_pair *pair)
{
    fp2 *x = &pair->t.x, *y = &pair->t.y, *z = &pair->t.z, *h = &line->y, b, e, f;

    fp2_sqr(&b, y); /* B = Y^2 */
    fp2_sqr(&e, z);
    fp2_add(h, y, z);
    fp2_sqr(h, h);
    fp2_sub(h, h, &b);
    fp2_sub(h, h, &e);    /* H = 2 Y Z */
    fp2_mul_3b(&e, &e);   /* E = 3 b' Z^2 */
    fp2_times(&f, &e, 3); /* F = 3 E */

    fp2_sqr(&line->x, x);
    fp2_times(&line->x, &line->x, 3);
    fp2_mul_fp(&line->x, &line->x, &pair->px); /* -3 X^2 xP */
    fp2_sub(&line->c, &b, &e);
    fp2_mul_fp(&line->c, &line->c, &pair->py); /* B - E */

    fp2_mul(x, x, y);
    fp2_mul(z, &b, h); /* Z3 = B H */
    fp2_add(y, &b, &f);
#if FP2_NARROW_SUMS /* products are cheap, and nothing else in a pairing links a halving */
    fp2_mul_fp(y, y, &fp_one_half);
#else
    fp2_half(y, y);
#endif
    fp2_sub(&b, y, &f);
    fp2_mul(x, x, &b); /* X3 = X Y (B - F) / 2 */

    /* Y3 = ((B + F) / 2)^2 - 3 E^2 */
#if LIB_SMALL
    fp2_sqr(y, y);
    fp2_mul(&e, &e, &f);
    fp2_sub(y, y, &e);
#else
    fp2_sum s, t;

    fp2_sum_sqr(&s, y);
    fp2_sum_sqr(&t, &e);
    fp2_sum_add_times(&s, &s, &t, -3);
    fp2_sum_reduce(y, &s);
#endif
}
#endif

/* The slope is theta / lambda, and lambda is the line's y. 4 M. */
LIB_INLINE void lib_chord_and_theta(fp12_line *line, fp2 *theta, const lib_pair *pair)
{
    fp2 *lambda = &line->y;

    fp2_mul(theta, &pair->qy, &pair->t.z);
    fp2_sub(theta, &pair->t.y, theta); /* Y - yQ Z */
    fp2_mul(lambda, &pair->qx, &pair->t.z);
    fp2_sub(lambda, &pair->t.x, lambda); /* X - xQ Z */

    fp2_mul_fp(&line->x, theta, &pair->px);
    fp2_mul_difference(&line->c, theta, &pair->qx, lambda, &pair->qy);
    fp2_mul_fp(&line->c, &line->c, &pair->py);
}

#if !LIB_SMALL
LIB_CODE(lib_chord)
void lib_chord(fp12_line *line, const lib_pair *pair)
{
    fp2 theta;

    lib_chord_and_theta(line, &theta, pair);
}
#endif

#ifndef LIB_CHORD_AND_ADD_IS_FUSED
/* 11 M + 2 S in all. */
LIB_CODE(lib_chord_and_add)
LIB_KERNEL void lib_chord_and_add(fp12_line *line, lib_pair *pair)
{
    fp2 *x = &pair->t.x, *y = &pair->t.y, *z = &pair->t.z, *lambda = &line->y, theta, e, g, h;

    lib_chord_and_theta(line, &theta, pair);
    fp2_sqr(&e, lambda);
    fp2_mul(&g, &e, x);      /* G = X lambda^2 */
    fp2_mul(&e, &e, lambda); /* E = lambda^3 */
    fp2_sqr(&h, &theta);
    fp2_mul(&h, &h, z);
    fp2_add(&h, &h, &e);
    fp2_add_times(&h, &h, &g, -2); /* H = Z theta^2 + E - 2 G */

    fp2_mul(x, lambda, &h); /* X3 = lambda H */
    fp2_sub(&g, &g, &h);
    fp2_mul_difference(y, &theta, &g, y, &e); /* Y3 = theta (G - H) - Y E */
    fp2_mul(z, z, &e);                        /* Z3 = Z E */
}
#endif

/* Montgomery's trick: 3 M for each pair but the first. The inverses end in running_product, and T's
 * z, which affine steps do not need, holds a denominator. None is 0, since T is never Q or -Q. */
LIB_CODE(lib_find_slopes)
void lib_find_slopes(lib_pair *pairs, size_t n, bool doubling)
{
    fp2 *product = &pairs[0].running_product;

    for (size_t i = 0; i < n; i++) {
        lib_pair *pair = &pairs[i];
        fp2 *denominator = i > 0 ? &pair->t.z : product;

        if (doubling) {
            fp2_add(denominator, &pair->t.y, &pair->t.y);
        } else {
            fp2_sub(denominator, &pair->qx, &pair->t.x);
        }
        if (i > 0) {
            fp2_copy(&pair->running_product, product);
            fp2_mul(product, product, denominator);
        }
    }
    fp2_inv(product, product);
    for (size_t i = n; i-- > 1;) {
        fp2_mul(&pairs[i].running_product, &pairs[i].running_product, product);
        fp2_mul(product, product, &pairs[i].t.z);
    }
}

/* A doubling takes 2 M + 2 S and a product by 3 b', and an addition 3 M + S. */
LIB_CODE(lib_follow_slope)
void lib_follow_slope(fp2 *slope, fp2 *constant, lib_pair *pair, bool doubling)
{
    fp2 *x = &pair->t.x, *y = &pair->t.y, *inverse = &pair->running_product;

    if (doubling) {
        fp2_sqr(slope, x);
        fp2_times(slope, slope, 3);
        fp2_mul(slope, slope, inverse); /* 3 x^2 / 2y */
        fp2_mul_3b(inverse, inverse);
        fp2_half(constant, y);
        fp2_sub(constant, constant, inverse); /* slope x - y = y / 2 - 3 b' / 2y, on the twist */
    } else {
        fp2_sub(slope, &pair->qy, y);
        fp2_mul(slope, slope, inverse); /* (yQ - y) / (xQ - x) */
        fp2_mul(constant, slope, x);
        fp2_sub(constant, constant, y); /* c = slope x - y */
    }
    fp2_add(x, x, doubling ? x : &pair->qx);
    fp2_sqr(y, slope);
    fp2_sub(x, y, x); /* x3 = slope^2 - x - x' */
    fp2_mul(y, slope, x);
    fp2_sub(y, constant, y); /* y3 = c - slope x3 */
}
