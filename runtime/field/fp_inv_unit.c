/* Inversion by divsteps, whose matrices the drop-in unit applies. That is in its driver's file. */
#include "fp_internal.h"

LIB_HIDDEN_KERNEL void fp_invert(fp *r, const fp *a);

LIB_CODE(fp_inv)
void fp_inv(fp *r, const fp *a)
{
    fp_invert(r, a);
}
