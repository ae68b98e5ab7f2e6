/* Points (X : Z): making, comparing and reading them. */
#include "lib_xz.h"

LIB_CODE(lib_xz_identity)
void lib_xz_identity(lib_xz *r)
{
    fq_one(&r->x);
    fq_zero(&r->z);
}

LIB_CODE(lib_xz_from_x)
void lib_xz_from_x(lib_xz *r, const fq *x)
{
    fq_copy(&r->x, x);
    fq_one(&r->z);
}

LIB_CODE(lib_xz_is_identity)
bool lib_xz_is_identity(const lib_xz *a)
{
    return fq_is_zero(&a->z);
}

LIB_CODE(lib_xz_equal)
bool lib_xz_equal(const lib_xz *a, const lib_xz *b)
{
    bool are_alike = lib_same(fq_is_zero(&a->z), fq_is_zero(&b->z)); /* (0 : 0) equals no other */
    fq left, right;

    fq_mul(&left, &a->x, &b->z);
    fq_mul(&right, &b->x, &a->z);
    return lib_both(are_alike, fq_equal(&left, &right));
}

/* Montgomery's trick, in which the identity's z counts as 1. */
LIB_CODE(lib_xz_to_x)
void lib_xz_to_x(fq *r, const lib_xz *a, size_t n)
{
    fq product, next;

    fq_one(&product);
    for (size_t i = 0; i < n; i++) {
        fq_mul(&r[i], &a[i].x, &product);
        fq_mul(&next, &product, &a[i].z);
        fq_select(&product, &next, &product, lib_xz_is_identity(&a[i]));
    }
    fq_inv(&product, &product);
    for (size_t i = n; i-- > 0;) {
        /* product = 1 / (z[0] ... z[i]), and r[i] = x[i] z[0] ... z[i - 1]. */
        bool is_identity = lib_xz_is_identity(&a[i]);

        fq_mul(&r[i], &r[i], &product);
        fq_select(&r[i], &r[i], &a[i].z, is_identity);
        fq_mul(&next, &product, &a[i].z);
        fq_select(&product, &next, &product, is_identity);
    }
}

/* The z of 2a is 4 V Z^4 y^2. */
LIB_CODE(lib_xz_is_on_curve)
bool lib_xz_is_on_curve(const lib_xz *a, const lib_xz_curve *curve)
{
    lib_xz twice;

    lib_xz_double(&twice, a, curve);
    fq_mul(&twice.z, &twice.z, &curve->v);
    return fq_is_square(&twice.z);
}
