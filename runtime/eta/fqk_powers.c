/* Inverses and powers in the tower, and the steps of the loop: what both characteristics share. */
#include "fqk_internal.h"

LIB_CODE(fqk_zero)
void fqk_zero(fqk *r)
{
    for (size_t i = 0; i < GFK_DEGREE; i++) {
        fq_zero(&r->c[i]);
    }
}

LIB_CODE(fqk_copy)
void fqk_copy(fqk *r, const fqk *a)
{
    for (size_t i = 0; i < GFK_DEGREE; i++) {
        fq_copy(&r->c[i], &a->c[i]);
    }
}

LIB_CODE(fqk_raise_coefficients)
void fqk_raise_coefficients(fqk *a, size_t count)
{
    for (size_t i = 0; i < GFK_DEGREE; i++) {
        fq_frobenius_times(&a->c[i], count);
    }
}

/* The product of all k images of a under the q-th power is in GF(q). They pair off, as the images
 * of a times its conjugate. */
LIB_CODE(fqk_inv_apart)
void fqk_inv_apart(fqk *r, const fqk *a)
{
    fqk pair;

    fqk_copy(r, a);
    fqk_turn(r, GFK_DEGREE / 2);
    fqk_mul(&pair, r, a);
    for (size_t i = 1; i < GFK_DEGREE / 2; i++) {
        fqk_turn(&pair, GF_DEGREE % GFK_DEGREE);
        fqk_mul(r, r, &pair);
    }
    fqk_mul(&pair, r, a);
    fq_inv(&pair.c[0], &pair.c[0]);
    for (size_t i = 0; i < GFK_DEGREE; i++) {
        fq_mul(&r->c[i], &r->c[i], &pair.c[0]);
    }
}

/* g = f^(q^(k/2) - 1), to the power q + 1 if k is 6. Then its inverse is k / 2 turns away. */
LIB_CODE(fqk_easy_power)
static void fqk_easy_power(fqk *f, fqk *scratch)
{
    fqk_inv_apart(scratch, f);
    fqk_turn(f, GFK_DEGREE / 2);
    fqk_mul(f, f, scratch);
#if GF_CHARACTERISTIC == 3
    fqk_copy(scratch, f);
    fqk_turn(scratch, GF_DEGREE % GFK_DEGREE);
    fqk_mul(f, f, scratch);
#endif
}

/* The rest of the exponent is q + 1 - epsilon w, with w = p^LIB_ETA_ROUNDS. It needs g both as it
 * is and raised, and either gives the other in about m / 2 steps. */
LIB_CODE(fqk_final_exp)
void fqk_final_exp(fqk *f, bool raised)
{
    fqk h;

    fqk_easy_power(f, &h);
    fqk_copy(&h, f);
    if (raised) {
        fqk_raise_coefficients(f, GF_DEGREE - LIB_ETA_ROUNDS);
    } else {
        fqk_raise_coefficients(&h, LIB_ETA_ROUNDS);
    }
    fqk_turn(&h, (LIB_ETA_ROUNDS + (LIB_ETA_EPSILON > 0 ? GFK_DEGREE / 2 : 0)) % GFK_DEGREE);
    fqk_mul(&h, &h, f);
    fqk_turn(f, GF_DEGREE % GFK_DEGREE);
    fqk_mul(f, f, &h);
}

LIB_CODE(fqk_step_second)
void fqk_step_second(fqk_walk *walk)
{
    fq_copy(&walk->at->c, &walk->c_up);
    fq_frobenius(&walk->c_up, &walk->c_up);
    fq_frobenius(&walk->at->d, &walk->at->d);
#if GF_CHARACTERISTIC == 3
    fq_frobenius(&walk->d4, &walk->d4);
#endif
}

LIB_CODE(fqk_step_first)
void fqk_step_first(fqk_walk *walk)
{
#if FQK_TAKES_ROOTS
    fq_copy(&walk->a_up, &walk->at->a);
    fq_root(&walk->at->a, &walk->at->a);
    fq_root(&walk->at->b, &walk->at->b);
#if GF_CHARACTERISTIC == 3
    fq_root(&walk->b4, &walk->b4);
#endif
#else
    fqk_raise_coefficients(walk->f, 1);
    fqk_step_second(walk);
#endif
}
