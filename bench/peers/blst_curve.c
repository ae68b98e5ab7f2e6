/* curve_calls.h for blst. */
#include "blst.h"
#include "curve_calls.h"

#include <string.h>

enum { SCALAR_BITS = 255, G1_BYTES = 48 };

static blst_p1_affine p_affine;
static blst_p2_affine q_affine;
static blst_p1 p, p_out;
static blst_p2 q, q_out;
static blst_fp12 a, b, f, loop;
static blst_scalar k;
static uint8_t message[sizeof k];
static bool accepted;

/* With keys in group K and signatures in group S. blst_core_verify has two Miller loops, so one
 * loop over both pairs is taken instead, which is faster. */
#define BLS(variant, K, S)                                                                         \
    static uint8_t variant##_key[K * G1_BYTES], variant##_signature[S * G1_BYTES];                 \
    static void variant##_make_key(void)                                                           \
    {                                                                                              \
        blst_p##K key;                                                                             \
        blst_sk_to_pk_in_g##K(&key, &k);                                                           \
        blst_p##K##_compress(variant##_key, &key);                                                 \
    }                                                                                              \
    static void variant##_sign(void)                                                               \
    {                                                                                              \
        blst_p##S hash;                                                                            \
        blst_p##S##_affine signature;                                                              \
        blst_hash_to_g##S(&hash, message, sizeof message, DOMAIN_TAG_BYTES, NULL, 0);              \
        blst_sign_pk2_in_g##K(NULL, &signature, &hash, &k);                                        \
        blst_p##S##_affine_compress(variant##_signature, &signature);                              \
    }                                                                                              \
    static bool variant##_verify(void)                                                             \
    {                                                                                              \
        blst_p1_affine in_g1[2];                                                                   \
        blst_p2_affine in_g2[2];                                                                   \
        blst_p##S hash;                                                                            \
        if (blst_p##K##_uncompress(&in_g##K[0], variant##_key) ||                                  \
                blst_p##S##_uncompress(&in_g##S[1], variant##_signature) ||                        \
                !blst_p##K##_affine_in_g##K(&in_g##K[0]) ||                                        \
                !blst_p##S##_affine_in_g##S(&in_g##S[1])) {                                        \
            return false;                                                                          \
        }                                                                                          \
        in_g##K[1] = BLS12_381_NEG_G##K;                                                           \
        blst_hash_to_g##S(&hash, message, sizeof message, DOMAIN_TAG_BYTES, NULL, 0);              \
        blst_p##S##_to_affine(&in_g##S[0], &hash);                                                 \
        return product_is_one(in_g1, in_g2);                                                       \
    }                                                                                              \
    OPERATION(bls_##variant##_sign, variant##_sign())                                              \
    OPERATION(bls_##variant##_verify, accepted = variant##_verify())

static bool product_is_one(const blst_p1_affine in_g1[2], const blst_p2_affine in_g2[2])
{
    const blst_p1_affine *ps[] = {in_g1, NULL};
    const blst_p2_affine *qs[] = {in_g2, NULL};

    blst_miller_loop_n(&loop, qs, ps, 2);
    blst_final_exp(&f, &loop);
    return blst_fp12_is_one(&f);
}

BLS(minpk, 1, 2)
BLS(minsig, 2, 1)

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
    memcpy(message, in + (IN_K + 1) * size - sizeof message, sizeof message);
    blst_scalar_from_bendian(&k, message);
    minpk_make_key();
    minsig_make_key();
    minpk_sign();
    minsig_sign();
    accepted = false;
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
    memcpy(out + OUT_MINSIG * size, minsig_signature, sizeof minsig_signature);
    memcpy(out + OUT_MINPK * size, minpk_signature, sizeof minpk_signature);
    out[OUT_ACCEPTED * size] = accepted;
}

OPERATION(pairing, blst_miller_loop(&loop, &q_affine, &p_affine); blst_final_exp(&f, &loop))
OPERATION(miller_loop, blst_miller_loop(&f, &q_affine, &p_affine))
OPERATION(final_exp, blst_final_exp(&f, &a))
OPERATION(fp12_mul, blst_fp12_mul(&f, &a, &b))
OPERATION(fp12_sqr, blst_fp12_sqr(&f, &a))
OPERATION(g1_mul, blst_p1_mult(&p_out, &p, k.b, SCALAR_BITS))
OPERATION(g2_mul, blst_p2_mult(&q_out, &q, k.b, SCALAR_BITS))
OPERATION(g1_hash, blst_hash_to_g1(&p_out, message, sizeof message, DOMAIN_TAG_BYTES, NULL, 0))
OPERATION(g2_hash, blst_hash_to_g2(&q_out, message, sizeof message, DOMAIN_TAG_BYTES, NULL, 0))
