/* A comment of one word names a line that a report must give. */
#include <stdint.h>

void dropped(volatile uint32_t *r)
{
    r[0] = r[1];
}

static inline __attribute__((always_inline)) void mark(volatile uint32_t *r, uint32_t x)
{
    if (x & 4) /* branch */
        r[0] = r[1] + x;
}

void inlines(uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    r[1] = b[0];
    mark(r, a[0]); /* inlined */
}

void calls_support(uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    r[1] = 0;
    r[0] = a[0] / (b[0] >> 9 | 1); /* call */
}
