/* The random callback that functions are given. random_callback.py lays out its context. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NOISE_BYTES = 64 };

struct context {
    uint8_t noise[NOISE_BYTES]; /* repeated for as long as is asked */
    uint8_t works;
};

bool harness_random(void *context, uint8_t *out, size_t n)
{
    const volatile struct context *given = context;

    for (size_t i = 0; i < n; i++)
        out[i] = given->noise[i % NOISE_BYTES];
    return given->works & 1;
}
