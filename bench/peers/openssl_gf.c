/* OpenSSL's binary fields. */
#include <openssl/bn.h>
#include <openssl/crypto.h>

#include "gf_calls.h"

static int modulus[6];
static BIGNUM *x, *y, *product;
static BN_CTX *context;

void peer_start(int p, const int *exponents, const int *coefficients, int count)
{
    (void)p, (void)coefficients;
    for (int i = 0; i <= count; i++) {
        modulus[i] = i < count ? exponents[i] : -1;
    }
    if (!context) {
        x = BN_new(), y = BN_new(), product = BN_new(), context = BN_CTX_new();
    }
}

void peer_repeat(size_t count)
{
    while (count--) {
        BN_GF2m_mod_mul_arr(product, x, y, modulus, context);
    }
}

void peer_product(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t size)
{
    BN_bin2bn(a, (int)size, x);
    BN_bin2bn(b, (int)size, y);
    peer_repeat(1);
    BN_bn2binpad(product, out, (int)size);
}

const char *peer_version(void)
{
    return OpenSSL_version(OPENSSL_VERSION_STRING);
}
