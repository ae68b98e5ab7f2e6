// curve_calls.h for mcl. Its points have z = 1, so its Miller loop inverts nothing.
#include "curve_calls.h"

#include <algorithm>
#include <mcl/bn.hpp>

using namespace mcl;

static G1 p, p_out;
static G2 q, q_out;
static Fp12 a, b, f;
static Fr k;

// Returns false if mcl lacks the curve, or silently went without its JIT, which serves up to
// 6 limbs.
EXPORT bool peer_start(const char *name)
{
    const std::string id = name;
    const CurveParam *curve = id == "bn254"       ? &BN254
                              : id == "alt_bn128" ? &BN_SNARK1
                              : id == "bls12_381" ? &BLS12_381
                              : id == "bn462"     ? &BN462
                                                  : nullptr;
    bool ok = false;
    if (curve) {
        initPairing(&ok, *curve);
    }
    return ok && (Fp::getOp().N > 6 || Fp::getOp().fp_mulA_);
}

template <class F> static bool take(F *x, size_t count, const uint8_t *in, size_t size)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        x[i].setBigEndianMod(&ok, in + i * size, size);
    }
    return ok;
}

static void give(const Fp *x, size_t count, uint8_t *out, size_t size)
{
    for (size_t i = 0; i < count; i++, out += size) {
        x[i].serialize(out, size); // little-endian
        std::reverse(out, out + size);
    }
}

bool peer_write(const uint8_t *in, size_t size)
{
    p.z = 1;
    q.z = 1;
    return take(&p.x, 1, in + IN_P * size, size) && take(&p.y, 1, in + (IN_P + 1) * size, size) &&
           take(q.x.getFp0(), 2, in + IN_Q * size, size) &&
           take(q.y.getFp0(), 2, in + (IN_Q + 2) * size, size) &&
           take(a.getFp0(), 12, in + IN_A * size, size) &&
           take(b.getFp0(), 12, in + IN_B * size, size) && take(&k, 1, in + IN_K * size, size) &&
           p.isValid() && q.isValid();
}

void peer_read(uint8_t *out, size_t size)
{
    p_out.normalize();
    q_out.normalize();
    give(f.getFp0(), 12, out + OUT_F * size, size);
    give(&p_out.x, 1, out + OUT_P * size, size);
    give(&p_out.y, 1, out + (OUT_P + 1) * size, size);
    give(q_out.x.getFp0(), 2, out + OUT_Q * size, size);
    give(q_out.y.getFp0(), 2, out + (OUT_Q + 2) * size, size);
}

OPERATION(pairing, pairing(f, p, q))
OPERATION(miller_loop, millerLoop(f, p, q))
OPERATION(final_exp, finalExp(f, a))
OPERATION(fp12_mul, Fp12::mul(f, a, b))
OPERATION(fp12_sqr, Fp12::sqr(f, a))
OPERATION(g1_mul, G1::mulCT(p_out, p, k))
OPERATION(g2_mul, G2::mulCT(q_out, q, k))
