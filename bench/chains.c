/* The loop that is timed. */
#include <stdint.h>

typedef void product(uint64_t *r, const uint64_t *a, const uint64_t *b);

/* Take x = x * y at four places in turn, `stride` limbs apart. With a stride of 0 there is one
 * chain, which shows the latency; otherwise each product is independent of the last three. */
void run_chains(product *f, uint64_t *x, uint64_t stride, const uint64_t *y, uint64_t rounds)
{
    while (rounds--) {
        f(x, x, y);
        f(x + stride, x + stride, y);
        f(x + 2 * stride, x + 2 * stride, y);
        f(x + 3 * stride, x + 3 * stride, y);
    }
}
