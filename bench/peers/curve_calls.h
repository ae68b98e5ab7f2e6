/* What every contestant on a curve exports. It keeps its operands and results in its own form, so
 * no conversion is timed.
 *
 * Numbers cross as big-endian strings of `size` bytes each, the length of p. Points are affine,
 * and the coefficients of an extension go from the lowest to the highest at each level. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define EXPORT extern "C" __attribute__((visibility("default")))
#else
#define EXPORT
#endif

/* Where each operand starts, counted in numbers: P in G1, Q in G2, a and b in Fp12, a scalar k. */
enum { IN_P = 0, IN_Q = 2, IN_A = 6, IN_B = 18, IN_K = 30 };

/* The same for the last results in Fp12, G1 and G2; for the last signature in G1 and in G2; and for
 * one byte, which is 1 if the last verification accepted. */
enum { OUT_F = 0, OUT_P = 12, OUT_Q = 14, OUT_MINSIG = 18, OUT_MINPK = 19, OUT_ACCEPTED = 21 };

#define DOMAIN_TAG "BENCH-V1"
#define DOMAIN_TAG_BYTES (const uint8_t *)DOMAIN_TAG, sizeof DOMAIN_TAG - 1

/* Returns false if the library refuses the operands. */
EXPORT bool peer_write(const uint8_t *in, size_t size);
EXPORT void peer_read(uint8_t *out, size_t size);

/* Defines peer_NAME(count). The names are pairing and miller_loop, of P and Q; final_exp and
 * fp12_sqr, of a; fp12_mul, of a and b; g1_mul and g2_mul, of P or Q by k. A library with protocols
 * adds g1_hash and g2_hash of k's bytes, and bls_minpk_sign, _verify and the same for bls_minsig,
 * with k as both secret and message. All use DOMAIN_TAG. Keys and signatures stay compressed. */
#define OPERATION(name, statement)                                                                 \
    EXPORT void peer_##name(uint64_t count)                                                        \
    {                                                                                              \
        while (count--) {                                                                          \
            statement;                                                                             \
        }                                                                                          \
    }
