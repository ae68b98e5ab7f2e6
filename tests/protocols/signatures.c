/* Hashing and BLS signatures, with the null pointers and the overlaps that the manual allows, on
 * buffers of just the sizes that the header gives. */
#include "x.h"

#include <string.h>

enum { X_SIGNERS = 22 }; /* more than run in step on any target */

static bool x_hash_finishes_once(void)
{
    const uint8_t tag[] = {'a'};
    uint8_t out = 1;
    x_sha256 h, copy;
    x_g1 p;
    x_g2 q;

    x_expand_start(&h);
    copy = h;
    return x_g1_hash_finish(&p, &h, tag, 1) && x_g2_hash_finish(&q, &copy, tag, 1) &&
           !x_g2_hash_finish(&q, &h, tag, 1) && x_g2_is_infinity(&q) &&
           !x_expand_finish(&out, 1, &h, tag, 1) && out == 0;
}

static bool x_hashes_agree(void)
{
    uint8_t tag[300], whole[2 * X_SHA512_BYTES + 1], shared[sizeof tag];
    x_sha256 h;
    x_g2 p, q;

    memset(tag, 'a', sizeof tag);
    memcpy(shared, tag, sizeof tag);
    x_expand_start(&h);
    x_sha256_update(&h, NULL, 0);
    x_sha256_update(&h, tag, 63);
    x_sha256_update(&h, tag + 63, sizeof tag - 63);
    return x_g2_hash_finish(&p, &h, tag, 255) && x_g2_hash(&q, tag, sizeof tag, tag, 255) &&
           x_g2_equal(&p, &q) && x_g2_in_subgroup(&p) && !x_g2_hash(&q, NULL, 0, NULL, 0) &&
           x_g2_is_infinity(&q) && x_g1_hash_to_field(NULL, 0, NULL, 0, tag, 1) &&
           x_expand_message(NULL, 0, NULL, 0, tag, 1) &&
           x_expand_sha512_message(whole, sizeof whole, tag, 7, tag, sizeof tag) &&
           x_expand_sha512_message(shared, sizeof whole, shared, 7, shared, sizeof shared) &&
           memcmp(whole, shared, sizeof whole) == 0;
}

/* Each signs the empty message. A slot holds the key material, then the secret, then the result. */
static bool x_signers_sign(uint8_t *keys, uint8_t *signatures)
{
    for (size_t i = 0; i < X_SIGNERS; i++) {
        uint8_t slot[32 + X_BLS_MINSIG_SIGNATURE_BYTES] = {(uint8_t)i};

        if (!x_bls_keygen(slot, slot, 32, NULL, 0) ||
                !x_bls_minsig_public_key(keys + i * X_BLS_MINSIG_KEY_BYTES, slot) ||
                !x_bls_minsig_sign(slot, slot, NULL, 0, X_BLS_AUG, NULL)) {
            return false;
        }
        memcpy(signatures + i * X_BLS_MINSIG_SIGNATURE_BYTES, slot, X_BLS_MINSIG_SIGNATURE_BYTES);
    }
    return true;
}

static bool x_aggregate_verifies(void)
{
    uint8_t keys[X_SIGNERS * X_BLS_MINSIG_KEY_BYTES];
    uint8_t sum[X_SIGNERS * X_BLS_MINSIG_SIGNATURE_BYTES];
    const size_t lengths[X_SIGNERS] = {0};

    return x_signers_sign(keys, sum) && x_bls_minsig_verify(sum, keys, NULL, 0, X_BLS_AUG, NULL) &&
           x_bls_minsig_aggregate_signatures(sum, sum, X_SIGNERS) &&
           x_bls_minsig_aggregate_verify(sum, keys, NULL, lengths, X_SIGNERS, X_BLS_AUG, NULL) &&
           !x_bls_minsig_aggregate_verify(sum, keys, NULL, lengths, 2, X_BLS_AUG, NULL) &&
           !x_bls_minsig_aggregate_verify(sum, keys, NULL, lengths, 3, X_BLS_BASIC, NULL) &&
           !x_bls_minsig_aggregate_verify(sum, NULL, NULL, NULL, 0, X_BLS_AUG, NULL) &&
           !x_bls_minsig_fast_aggregate_verify(sum, NULL, 0, NULL, 0, NULL);
}

static bool x_stream_verifies_once(void)
{
    const uint8_t material[32] = {1};
    uint8_t secret[X_BLS_SECRET_BYTES], key[X_BLS_MINPK_KEY_BYTES];
    uint8_t proof[X_BLS_MINPK_SIGNATURE_BYTES], signature[X_BLS_MINPK_SIGNATURE_BYTES];
    x_bls_minpk_stream signing, verifying;

    if (!x_bls_keygen(secret, material, sizeof material, material, 1) ||
            !x_bls_minpk_public_key(key, secret) || !x_bls_minpk_pop_prove(proof, secret, NULL)) {
        return false;
    }
    x_bls_minpk_start(&signing, key, X_BLS_POP);
    x_bls_minpk_update(&signing, key, sizeof key);
    verifying = signing;
    return x_bls_minpk_sign_finish(signature, &signing, secret, NULL) &&
           x_bls_minpk_verify_finish(&verifying, signature, NULL) &&
           !x_bls_minpk_verify_finish(&verifying, signature, NULL) &&
           x_bls_minpk_pop_verify(proof, key, NULL) &&
           !x_bls_minpk_pop_verify(signature, key, NULL);
}

static bool x_all_is_well(void)
{
    return x_selftest() && x_hash_finishes_once() && x_hashes_agree() && x_aggregate_verifies() &&
           x_stream_verifies_once();
}
