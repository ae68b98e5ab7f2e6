/* curve_calls.h for a folder whose name is x. */
#include "curve_calls.h"
#include "x.h"

#include <string.h>

static x_g1 p, p_out;
static x_g2 q, q_out;
static x_fp12 a, b;
static x_gt f;
static uint8_t k[X_FR_BYTES];

#ifdef X_HAS_BLS

#define BLS(variant, VARIANT)                                                                      \
    static uint8_t variant##_key[X_BLS_##VARIANT##_KEY_BYTES];                                     \
    static uint8_t variant##_signature[X_BLS_##VARIANT##_SIGNATURE_BYTES];                         \
    OPERATION(bls_##variant##_sign, (void)!x_bls_##variant##_sign(variant##_signature, k, k,       \
                                            sizeof k, X_BLS_BASIC, DOMAIN_TAG))                    \
    OPERATION(                                                                                     \
            bls_##variant##_verify, accepted = x_bls_##variant##_verify(variant##_signature,       \
                                            variant##_key, k, sizeof k, X_BLS_BASIC, DOMAIN_TAG))

static bool accepted;

BLS(minpk, MINPK)
BLS(minsig, MINSIG)
OPERATION(g1_hash, (void)!x_g1_hash(&p_out, k, sizeof k, DOMAIN_TAG_BYTES))
OPERATION(g2_hash, (void)!x_g2_hash(&q_out, k, sizeof k, DOMAIN_TAG_BYTES))

static bool start_protocols(void)
{
    accepted = false;
    peer_bls_minpk_sign(1);
    peer_bls_minsig_sign(1);
    return x_bls_minpk_public_key(minpk_key, k) && x_bls_minsig_public_key(minsig_key, k);
}

static void read_protocols(uint8_t *out, size_t size)
{
    memcpy(out + OUT_MINSIG * size, minsig_signature, sizeof minsig_signature);
    memcpy(out + OUT_MINPK * size, minpk_signature, sizeof minpk_signature);
    out[OUT_ACCEPTED * size] = accepted;
}

#else
#define start_protocols() true
#define read_protocols(out, size)
#endif

bool peer_write(const uint8_t *in, size_t size)
{
    x_fp px, py;
    x_fp2 qx, qy;

    for (size_t i = 0; i < sizeof k; i++) {
        k[i] = in[(IN_K + 1) * size - sizeof k + i];
    }
    return x_fp_from_bytes(&px, in + IN_P * size) && x_fp_from_bytes(&py, in + (IN_P + 1) * size) &&
           x_fp2_from_bytes(&qx, in + IN_Q * size) &&
           x_fp2_from_bytes(&qy, in + (IN_Q + 2) * size) && x_g1_from_affine(&p, &px, &py) &&
           x_g2_from_affine(&q, &qx, &qy) && x_fp12_from_bytes(&a, in + IN_A * size) &&
           x_fp12_from_bytes(&b, in + IN_B * size) && start_protocols();
}

void peer_read(uint8_t *out, size_t size)
{
    x_fp px, py;
    x_fp2 qx, qy;

    x_g1_to_affine(&px, &py, &p_out);
    x_g2_to_affine(&qx, &qy, &q_out);
    x_fp12_to_bytes(out + OUT_F * size, &f.value);
    x_fp_to_bytes(out + OUT_P * size, &px);
    x_fp_to_bytes(out + (OUT_P + 1) * size, &py);
    x_fp2_to_bytes(out + OUT_Q * size, &qx);
    x_fp2_to_bytes(out + (OUT_Q + 2) * size, &qy);
    read_protocols(out, size);
}

OPERATION(pairing, x_pairing(&f, &p, &q))
OPERATION(miller_loop, x_miller_loop(&f.value, &p, &q, 1))
OPERATION(final_exp, x_final_exp(&f, &a))
OPERATION(fp12_mul, x_fp12_mul(&f.value, &a, &b))
OPERATION(fp12_sqr, x_fp12_sqr(&f.value, &a))
OPERATION(g1_mul, x_g1_mul(&p_out, &p, k, sizeof k))
OPERATION(g2_mul, x_g2_mul(&q_out, &q, k, sizeof k))
