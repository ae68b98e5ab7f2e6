/* What the C of single elements and the C of lanes both have. Not part of the API. */
#ifndef FQ_INTERNAL_H
#define FQ_INTERNAL_H

#include "gf_constants.h"

/* r = a^p, for the characteristic p. */
LIB_INLINE void fq_frobenius(fq *r, const fq *a)
{
#if GF_CHARACTERISTIC == 2
    fq_sqr(r, a);
#else
    fq_cube(r, a);
#endif
}

/* r = a^(1/p). */
LIB_INLINE void fq_root(fq *r, const fq *a)
{
#if GF_CHARACTERISTIC == 2
    fq_sqrt(r, a);
#else
    fq_cbrt(r, a);
#endif
}

/* a = a^(p^count). */
LIB_HIDDEN void fq_frobenius_times(fq *a, size_t count);

/* r = a value that depends on every kernel, for the self-test. r is neither a nor b. */
LIB_HIDDEN void fq_use_every_kernel(fq *r, const fq *a, const fq *b);

#endif
