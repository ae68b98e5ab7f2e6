/* Inversion by Fermat's little theorem: slow, but hardly any code. */
#include "fp_internal.h"

LIB_CODE(fp_inv)
void fp_inv(fp *r, const fp *a)
{
    fp_pow_chain(r, a, fp_inverse_chain, FP_INVERSE_CHAIN_STEPS); /* a^(p - 2) */
}
