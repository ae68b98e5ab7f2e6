/* curve_calls.h for blst. */
#include "blst.h"
#include "curve_calls.h"

enum { SCALAR_BITS = 255 };

static blst_p1_affine p_affine;
static blst_p2_affine q_affine;
static blst_p1 p, p_out;
static blst_p2 q, q_out;
static blst_fp12 a, b, f, loop;
static blst_scalar k;

/* Each of blst's types is its coefficients in our order, with nothing between them. */
static void take(void *element, size_t bytes, const uint8_t *in, size_t size)
{
    for (size_t i = 0; i < bytes / sizeof(blst_fp); i++) {
        blst_fp_from_bendian((blst_fp *)element + i, in + i * size);
    }
}

static void give(const void *element, size_t bytes, uint8_t *out, size_t size)
{
    for (size_t i = 0; i < bytes / sizeof(blst_fp); i++) {
        blst_bendian_from_fp(out + i * size, (const blst_fp *)element + i);
    }
}

bool peer_write(const uint8_t *in, size_t size)
{
    take(&p_affine, sizeof p_affine, in + IN_P * size, size);
    take(&q_affine, sizeof q_affine, in + IN_Q * size, size);
    take(&a, sizeof a, in + IN_A * size, size);
    take(&b, sizeof b, in + IN_B * size, size);
    blst_scalar_from_bendian(&k, in + (IN_K + 1) * size - sizeof k);
    blst_p1_from_affine(&p, &p_affine);
    blst_p2_from_affine(&q, &q_affine);
    return blst_p1_in_g1(&p) && blst_p2_in_g2(&q);
}

void peer_read(uint8_t *out, size_t size)
{
    blst_p1_affine p_result;
    blst_p2_affine q_result;

    blst_p1_to_affine(&p_result, &p_out);
    blst_p2_to_affine(&q_result, &q_out);
    give(&f, sizeof f, out + OUT_F * size, size);
    give(&p_result, sizeof p_result, out + OUT_P * size, size);
    give(&q_result, sizeof q_result, out + OUT_Q * size, size);
}

OPERATION(pairing, blst_miller_loop(&loop, &q_affine, &p_affine); blst_final_exp(&f, &loop))
OPERATION(miller_loop, blst_miller_loop(&f, &q_affine, &p_affine))
OPERATION(final_exp, blst_final_exp(&f, &a))
OPERATION(fp12_mul, blst_fp12_mul(&f, &a, &b))
OPERATION(fp12_sqr, blst_fp12_sqr(&f, &a))
OPERATION(g1_mul, blst_p1_mult(&p_out, &p, k.b, SCALAR_BITS))
OPERATION(g2_mul, blst_p2_mult(&q_out, &q, k.b, SCALAR_BITS))
