/* Three folders and OpenSSL in one file and one link. The names are those most likely to clash:
 * OpenSSL has BN_ and EC_ names of its own, and the third name extends the first. */
#include <openssl/bn.h>
#include <openssl/ec.h>

#include "bn.h"
#include "bn_fp.h"
#include "ec.h"

#include <openssl/evp.h>

#include <array>
#include <cstdio>

/* Whether a folder and OpenSSL agree on 1 / 7. */
template <size_t N, typename Element, typename Set, typename Invert, typename Write>
static bool agrees(const char *prime, Set from_u32, Invert invert, Write to_bytes)
{
    std::array<uint8_t, N> ours, theirs;
    BIGNUM *p = nullptr, *seven = nullptr;
    Element a;

    from_u32(&a, 7);
    invert(&a, &a);
    to_bytes(ours.data(), &a);
    BN_hex2bn(&p, prime);
    BN_hex2bn(&seven, "7");
    BN_bn2binpad(BN_mod_inverse(nullptr, seven, p, BN_CTX_new()), theirs.data(), N);
    return ours == theirs;
}

#define AGREES(x, X, prime)                                                                        \
    agrees<X##_FP_BYTES, x##_fp>(prime, x##_fp_from_u32, x##_fp_inv, x##_fp_to_bytes)

int main(int, char **primes)
{
    std::printf("%d %d %d\n", bn_selftest(), ec_selftest(), bn_fp_selftest());
    std::printf("%d %d %d\n", AGREES(bn, BN, primes[1]), AGREES(ec, EC, primes[2]),
            AGREES(bn_fp, BN_FP, primes[3]));
}
