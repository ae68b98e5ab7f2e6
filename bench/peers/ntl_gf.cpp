// NTL's GF2X for p = 2, and its zz_pX for p = 3, each with a prepared modulus.
#include <NTL/GF2X.h>
#include <NTL/lzz_pX.h>
#include <NTL/version.h>

#include "gf_calls.h"

namespace
{

template <class Polynomial, class Modulus, int Bits> struct Field {
    Modulus modulus;
    Polynomial x, y, product;

    void start(const int *exponents, const int *coefficients, int count)
    {
        Polynomial f;
        for (int i = 0; i < count; i++) {
            SetCoeff(f, exponents[i], coefficients[i]);
        }
        build(modulus, f);
    }

    static Polynomial read(const uint8_t *in, size_t size)
    {
        Polynomial a;
        for (size_t at = 0; at < 8 * size; at += Bits) {
            SetCoeff(a, at / Bits, in[size - 1 - at / 8] >> at % 8 & ((1 << Bits) - 1));
        }
        return a;
    }

    void repeat(size_t count)
    {
        while (count--) {
            MulMod(product, x, y, modulus);
        }
    }

    void multiply(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t size)
    {
        x = read(a, size), y = read(b, size);
        repeat(1);
        for (size_t at = 0; at < 8 * size; at += Bits) {
            uint8_t &byte = out[size - 1 - at / 8];
            byte = (at % 8 ? byte : 0) | rep(coeff(product, at / Bits)) << at % 8;
        }
    }
};

Field<NTL::GF2X, NTL::GF2XModulus, 1> binary;
Field<NTL::zz_pX, NTL::zz_pXModulus, 2> ternary;
bool is_binary;

} // namespace

void peer_start(int p, const int *exponents, const int *coefficients, int count)
{
    is_binary = p == 2;
    NTL::zz_p::init(3);
    is_binary ? binary.start(exponents, coefficients, count)
              : ternary.start(exponents, coefficients, count);
}

void peer_product(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t size)
{
    is_binary ? binary.multiply(out, a, b, size) : ternary.multiply(out, a, b, size);
}

void peer_repeat(size_t count)
{
    is_binary ? binary.repeat(count) : ternary.repeat(count);
}

const char *peer_version(void)
{
    return NTL_VERSION;
}
