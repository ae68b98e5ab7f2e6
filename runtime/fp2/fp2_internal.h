/* What the layers above Fp2 use of it. Not part of the API. */
#ifndef FP2_INTERNAL_H
#define FP2_INTERNAL_H

#include "fp2_multiples.h"

/* r = a conj(a) = a0^2 - beta a1^2. */
LIB_HIDDEN void fp2_norm(fp *r, const fp2 *a);

/* Whether a and b, and whether a or b, with no branch. */
LIB_INLINE bool lib_both(bool a, bool b)
{
    return lib_low_bit(lib_opaque(a) & lib_opaque(b));
}

LIB_INLINE bool lib_either(bool a, bool b)
{
    return lib_low_bit(lib_opaque(a) | lib_opaque(b));
}

#endif
