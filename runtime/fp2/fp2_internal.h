/* What the layers above Fp2 use of it. Not part of the API. */
#ifndef FP2_INTERNAL_H
#define FP2_INTERNAL_H

#include "fp2_multiples.h"

/* r = a conj(a) = a0^2 - beta a1^2. */
LIB_HIDDEN void fp2_norm(fp *r, const fp2 *a);

LIB_INLINE void fp2_swap(fp2 *a, fp2 *b, bool c)
{
    fp_swap(&a->c0, &b->c0, c);
    fp_swap(&a->c1, &b->c1, c);
}

#endif
