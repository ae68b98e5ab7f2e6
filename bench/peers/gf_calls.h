/* What the benchmark asks of a library for GF(2^m) or GF(3^m). Bytes are as limbsmith encodes them.
 */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The modulus has `count` terms, the highest first. */
void peer_start(int p, const int *exponents, const int *coefficients, int count);

/* out = a * b, each of `size` bytes. */
void peer_product(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t size);

/* Take that product again, `count` times, without any conversion. */
void peer_repeat(size_t count);

const char *peer_version(void);

#ifdef __cplusplus
}
#endif
