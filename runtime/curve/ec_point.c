/* Points: making, copying and comparing them, and their affine coordinates. */
#include "ec_internal.h"

LIB_CODE(ec_infinity)
void ec_infinity(ec *r)
{
    fq_zero(&r->x);
    fq_zero(&r->y);
    fq_zero(&r->z);
}

LIB_CODE(ec_generator)
void ec_generator(ec *r)
{
    fq_copy(&r->x, &ec_generator_xy[0]);
    fq_copy(&r->y, &ec_generator_xy[1]);
    fq_one(&r->z);
}

LIB_CODE(ec_copy)
void ec_copy(ec *r, const ec *a)
{
    fq_copy(&r->x, &a->x);
    fq_copy(&r->y, &a->y);
    fq_copy(&r->z, &a->z);
}

LIB_CODE(ec_select)
void ec_select(ec *r, const ec *a, const ec *b, bool c)
{
    fq_select(&r->x, &a->x, &b->x, c);
    fq_select(&r->y, &a->y, &b->y, c);
    fq_select(&r->z, &a->z, &b->z, c);
}

LIB_CODE(ec_neg)
void ec_neg(ec *r, const ec *a)
{
    fq_copy(&r->x, &a->x);
    fq_neg(&r->y, &a->y);
    fq_copy(&r->z, &a->z);
}

#if EC_DEGREE == 2
LIB_CODE(ec_psi)
void ec_psi(ec *r, const ec *a)
{
    ec_copy(r, a);
    fp2_psi(&r->x, &r->y);
    fp2_conj(&r->z, &r->z);
}
#endif

LIB_CODE(ec_is_infinity)
bool ec_is_infinity(const ec *a)
{
    return fq_is_zero(&a->z);
}

LIB_CODE(ec_equal)
bool ec_equal(const ec *a, const ec *b)
{
    fq left, right;
    /* A zeroed point would pass the comparisons below with any other. */
    bool equal = lib_same(ec_is_infinity(a), ec_is_infinity(b));

    fq_mul(&left, &a->x, &b->z);
    fq_mul(&right, &b->x, &a->z);
    equal = lib_both(equal, fq_equal(&left, &right));
    fq_mul(&left, &a->y, &b->z);
    fq_mul(&right, &b->y, &a->z);
    return lib_both(equal, fq_equal(&left, &right));
}

/* (y^2 - b z^2) z = (x^2 + a z^2) x. */
LIB_CODE(ec_is_on_curve)
bool ec_is_on_curve(const ec *a)
{
    fq left, right;

    fq_sqr(&left, &a->y);
    fq_sqr(&right, &a->z);
    fq_mul(&right, &right, &ec_b);
    fq_sub(&left, &left, &right);
    fq_mul(&left, &left, &a->z);
    fq_sqr(&right, &a->x);
#ifdef EC_HAS_A
    fq term;

    fq_sqr(&term, &a->z);
    ec_mul_a(&term, &term);
    fq_add(&right, &right, &term);
#endif
    fq_mul(&right, &right, &a->x);
    return fq_equal(&left, &right);
}

/* The inverse of 0 is 0, so infinity needs no case of its own. */
LIB_CODE(ec_to_affine)
void ec_to_affine(fq *x, fq *y, const ec *a)
{
    fq inverse, new_x;

    fq_inv(&inverse, &a->z);
    fq_mul(&new_x, &a->x, &inverse);
    fq_mul(y, &a->y, &inverse);
    fq_copy(x, &new_x);
}
