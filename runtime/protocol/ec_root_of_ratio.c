/* sqrt_ratio of RFC 9380, with no inversion. c is fp_root_of_unity, which is not a square. */
#include "ec_hash.h"

#include "fp_internal.h"

#if EC_DEGREE == 1

/* a / sqrt(a b), or else a / sqrt(a b c) times sqrt(n c). */
LIB_CODE(ec_root_of_ratio)
bool ec_root_of_ratio(fp *r, const fp *a, const fp *b)
{
    fp product, root;
    bool is_square;

    fp_mul(&product, a, b);
    is_square = fp_inverse_root(&root, &product);
    fp_mul(r, &root, a);
    fp_mul_if(r, &ec_norm_root, lib_not(is_square), &product);
    return is_square;
}

#else

/* The square to be rooted is (v0 + v1 i) / m, with m the norm of b. Let s^2 be the norm of v, and h
 * be one of (v0 +- s) / 2 that is not 0. If t^2 h m = 1, then h t + (v1 t / 2) i is a root. If
 * t^2 h m c = 1, that times sqrt(c) is one.
 */
LIB_CODE(ec_root_of_ratio)
bool ec_root_of_ratio(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp2 v, other;
    fp h, m, t;
    bool is_square, h_m_is_square;

    fp2_norm(&m, b);
    fp2_conj(&v, b);
    fp2_mul(&v, &v, a);
    fp2_norm(&h, &v);
    is_square = fp_inverse_root(&t, &h);
    fp_mul(&h, &h, &t);
    fp_mul_if(&h, &ec_norm_root, lib_not(is_square), &t); /* s */
    fp2_mul(&other, &v, &ec_non_square);
    fp2_select(&v, &other, &v, is_square);

    fp_add(&h, &h, &v.c0);
    fp_half(&h, &h);
    fp_select(&h, &h, &v.c0, fp_is_zero(&h)); /* the two add up to v0 */
    fp_mul(&m, &m, &h);
    h_m_is_square = fp_inverse_root(&t, &m);
    fp_mul(&r->c0, &h, &t);
    fp_half(&t, &t);
    fp_mul(&r->c1, &v.c1, &t);
    fp2_mul(&other, r, &ec_root_of_c);
    fp2_select(r, &other, r, h_m_is_square);
    return is_square;
}

#endif
