/* Exports a static product from one of fiat-crypto's headers.
 * HEADER and PRODUCT come from the command line. */
#include <stdint.h>

/* What the copies in AWS-LC expect of their includer. */
#define OPENSSL_UNUSED __attribute__((unused))
typedef unsigned __int128 uint128_t;
typedef __int128 int128_t;

static inline uint64_t value_barrier_u64(uint64_t x)
{
    __asm__("" : "+r"(x));
    return x;
}

#include HEADER

void peer_product(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    PRODUCT(r, a, b);
}
