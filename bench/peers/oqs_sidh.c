/* liboqs' SIDH, under the names that it has in a folder called x. Its numbers are little-endian,
 * and its secrets have one length. SOURCE is the C file of one prime. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* Only the KEM and the drawing of secrets use these, and neither runs. */
#define OQS_randombytes(...) abort()
#define OQS_SHA3_shake256(...) abort()

#include SOURCE

#if !defined(USE_SIKE_ASM) || !defined(_AMD64_) || defined(GENERIC_IMPLEMENTATION)
#error "liboqs chose its generic C"
#endif

void x_sidh_public_a(uint8_t *pk, const uint8_t *k, size_t k_len)
{
    if (k_len == SECRETKEY_A_BYTES) {
        EphemeralKeyGeneration_A(k, pk);
    }
}

void x_sidh_public_b(uint8_t *pk, const uint8_t *k, size_t k_len)
{
    if (k_len == SECRETKEY_B_BYTES) {
        EphemeralKeyGeneration_B(k, pk);
    }
}

bool x_sidh_shared_a(uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk_b)
{
    return k_len == SECRETKEY_A_BYTES && EphemeralSecretAgreement_A(k, pk_b, j) == 0;
}

bool x_sidh_shared_b(uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk_a)
{
    return k_len == SECRETKEY_B_BYTES && EphemeralSecretAgreement_B(k, pk_a, j) == 0;
}
