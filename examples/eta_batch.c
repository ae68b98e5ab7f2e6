/* Checks e([k]P, P) = e(P, [k]P) for many k, in one batch, in a folder named x. P is POINT.
 * The pairing lost its security in 2013-14: it is a workload, and gives no protection. */
#include <stdio.h>
#include <string.h>

#include "x.h"

#define COUNT 16

int main(void)
{
    static const uint8_t base[X_ETA_POINT_BYTES] = {POINT};
    static uint8_t multiples[COUNT][X_ETA_POINT_BYTES], values[2 * COUNT * X_GFK_BYTES];
    const uint8_t *p[2 * COUNT], *q[2 * COUNT];
    x_eta_point point, multiple;
    bool agree;

    if (!x_selftest() || !x_eta_point_from_bytes(&point, base)) {
        return 1;
    }
    for (uint8_t i = 0; i < COUNT; i++) {
        const uint8_t k[] = {i, (uint8_t)(7 * i)};

        x_eta_point_mul(&multiple, &point, k, sizeof k);
        /* The identity has no bytes, and a null pointer stands for it. */
        p[i] = q[COUNT + i] = x_eta_point_to_bytes(multiples[i], &multiple) ? multiples[i] : NULL;
        q[i] = p[COUNT + i] = base;
    }
    if (!x_eta_pairing_batch(values, p, q, 2 * COUNT)) {
        return 1;
    }
    agree = memcmp(values, values + COUNT * X_GFK_BYTES, COUNT * X_GFK_BYTES) == 0;
    printf("e([k]P, P) = e(P, [k]P) for %d values of k: %s\n", COUNT, agree ? "yes" : "NO");
    return !agree;
}
