/* Many inverses for one inversion and three products each (Montgomery's trick). */
#include "fp_internal.h"

/* Invert a[0..n) into r. `before` is n elements of scratch: it may be r, but not a.
 * A zero counts as 1 in the running product, or it would spoil every other inverse. */
LIB_CODE(fp_invert_together)
static void fp_invert_together(fp *r, const fp *a, size_t n, fp *before)
{
    fp product, nonzero;

    fp_one(&product);
    for (size_t i = 0; i < n; i++) {
        fp_copy(&before[i], &product);
        fp_select(&nonzero, &a[i], &fp_stored_one, fp_is_zero(&a[i]));
        fp_mul(&product, &product, &nonzero);
    }
    fp_inv(&product, &product);
    for (size_t i = n; i-- > 0;) {
        /* product = 1 / (a[0] ... a[i]), and before[i] = a[0] ... a[i - 1]. */
        bool is_zero = fp_is_zero(&a[i]);

        fp_select(&nonzero, &a[i], &fp_stored_one, is_zero);
        fp_mul(&before[i], &before[i], &product);
        fp_mul(&product, &product, &nonzero);
        fp_select(&r[i], &before[i], &a[i], is_zero);
    }
}

/* In place the running products need room of their own, so the stack limits a group's size. */
LIB_CODE(fp_invert_in_place)
LIB_NOINLINE static void fp_invert_in_place(fp *a, size_t n)
{
    fp before[FP_TABLE_SLOTS];

    while (n > 0) {
        /* Hidden, or the optimiser may count the groups with a division. */
        size_t most = (size_t)lib_opaque(FP_TABLE_SLOTS), group = n < most ? n : most;

        fp_invert_together(a, a, group, before);
        a += group;
        n -= group;
    }
}

LIB_CODE(fp_inv_batch)
void fp_inv_batch(fp *r, const fp *a, size_t n)
{
    if (r == a) {
        fp_invert_in_place(r, n);
    } else if (n > 0) {
        fp_invert_together(r, a, n, r);
    }
}
