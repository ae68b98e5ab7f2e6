/* Selects, swaps and compares by a secret that QEMU puts in RAM. With LEAK, it also branches. */
#include "board.h"
#include "x.h"

static volatile uint32_t sink;

int firmware_main(void)
{
    const uint32_t secret = *(volatile uint32_t *)SECRET_ADDRESS;
    const bool c = (secret & 1) != 0;
    uint8_t bytes[X_FP_BYTES];
    x_fp a, b, r;

    x_fp_from_u32(&a, secret);
    x_fp_one(&b);
    x_fp_select(&r, &a, &b, c);
    x_fp_swap(&r, &b, c);
    sink = x_fp_equal(&a, &b);
    sink = x_fp_is_zero(&a);
    sink = x_fp_less(&a, &b);
    sink = x_fp_is_odd(&a);
    sink = x_fp_sqrt(&r, &a);
    x_fp_inv(&r, &r);
    x_fp_to_bytes(bytes, &r);
    sink = x_fp_from_bytes(&r, bytes);
#ifdef LEAK
    for (uint32_t i = 0; i < (secret & 7); i++) {
        sink = i;
    }
#endif
    return 0;
}
