/* The arithmetic that is no kernel. It serves single elements and lanes alike. */
#include "fq_internal.h"

LIB_CODE(fq_zero)
void fq_zero(fq *r)
{
    for (size_t i = 0; i < FQ_LIMBS; i++) {
        r->limb[i] = lib_opaque(0);
    }
}

LIB_CODE(fq_one)
void fq_one(fq *r)
{
    fq_zero(r);
    for (size_t i = 0; i < FQ_UNIT_LIMBS; i++) {
        r->limb[i] = lib_opaque(FQ_UNIT);
    }
}

#if GF_CHARACTERISTIC == 3
LIB_CODE(fq_sqr)
void fq_sqr(fq *r, const fq *a)
{
    fq_mul(r, a, a);
}
#endif

LIB_CODE(fq_frobenius_times)
void fq_frobenius_times(fq *a, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fq_frobenius(a, a);
    }
}

/* Itoh and Tsujii (1988). The chain follows the bits of m - 1, so nothing depends on a. */
LIB_CODE(fq_inv)
void fq_inv(fq *r, const fq *a)
{
    fq power, moved;

    fq_copy(&power, a);
    for (unsigned bit = GF_CHAIN_DOUBLINGS; bit > 0; bit--) {
        /* power = a^(1 + p + ... + p^(n - 1)). */
        const size_t n = (size_t)(GF_DEGREE - 1) >> bit;

        fq_copy(&moved, &power);
        fq_frobenius_times(&moved, n);
        fq_mul(&power, &power, &moved);
        if ((GF_DEGREE - 1) >> (bit - 1) & 1) {
            fq_frobenius(&power, &power);
            fq_mul(&power, &power, a);
        }
    }
#if GF_CHARACTERISTIC == 2
    fq_frobenius(r, &power);
#else
    /* a times its other conjugates is its norm, 1 or -1, which is its own inverse. */
    fq_frobenius(&power, &power);
    fq_mul(&moved, &power, a);
    fq_mul(r, &power, &moved);
#endif
}

/* The generator takes the same steps, on Python integers. */
LIB_CODE(fq_use_every_kernel)
void fq_use_every_kernel(fq *r, const fq *a, const fq *b)
{
    fq t;
    fq_wide sum, term;

    fq_frobenius(&t, a);
    fq_root(r, b);
    fq_mul_wide(&sum, a, r);
    fq_mul_wide(&term, b, &t);
    fq_wide_add(&sum, &sum, &term);
    fq_mul_wide(&term, r, &t);
    fq_wide_sub(&sum, &sum, &term);
    fq_reduce(&t, &sum);

    fq_add(r, &t, a);
    fq_inv(r, r);
    fq_sub(&t, &t, b);
    fq_neg(&t, &t);
    fq_mul(r, r, &t);
}
