/* The random callback that functions are given. random_callback.py lays out its context. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NOISE_BYTES = 64, WORKS = 1, FRESH_CALL = 2 };

/* `state` counts calls that succeed and then stir the noise. After those it is only read. */
struct context {
    uint8_t noise[NOISE_BYTES]; /* repeated for as long as is asked */
    uint8_t state;
};

bool harness_random(void *context, uint8_t *out, size_t n)
{
    volatile struct context *given = context;

    for (size_t i = 0; i < n; i++)
        out[i] = given->noise[i % NOISE_BYTES];
    if (given->state < FRESH_CALL)
        return given->state & WORKS;
    given->state = (uint8_t)(given->state - FRESH_CALL);
    for (size_t i = 0; i < NOISE_BYTES; i++)
        given->noise[i] = (uint8_t)(5u * given->noise[i] + i);
    return true;
}
