/* Verification: whether e(-generator, signature) times each e(key, hash of its message) is 1. */
#include "blsv_internal.h"

#include "eck_constants.h"
#include "lib_pairing_constants.h"

LIB_INLINE void blsv_miller_loop(fp12 *f, const eck *keys, const ecs *points, size_t n)
{
#if ECK_DEGREE == 1
    lib_miller_loop(f, keys, points, n);
#else
    lib_miller_loop(f, points, keys, n);
#endif
}

/* The pair that every product begins with. */
LIB_CODE(blsv_signature_pair)
static bool blsv_signature_pair(eck *key, ecs *point, const uint8_t *signature)
{
    eck_generator(key);
    eck_neg(key, key);
    return ecs_bls_read(point, signature);
}

/* Whether f, which is overwritten, is the Miller loop of a product that is 1. */
LIB_CODE(blsv_is_one)
static bool blsv_is_one(lib_gt *f)
{
    lib_final_exp(f, &f->value);
    return lib_gt_is_one(f);
}

/* The caller puts a key and a hash in the second place. */
typedef struct {
    eck key[2];
    ecs point[2];
} blsv_two_pairs;

/* Not inlined, so that hashing and decoding do not run on top of this frame. */
LIB_CODE(blsv_accepts)
LIB_NOINLINE static bool blsv_accepts(blsv_two_pairs *pairs, const uint8_t *signature, bool valid)
{
    lib_gt f;

    valid = lib_both(valid, blsv_signature_pair(pairs->key, pairs->point, signature));
    blsv_miller_loop(&f.value, pairs->key, pairs->point, 2);
    return lib_both(valid, blsv_is_one(&f));
}

LIB_CODE(blsv_key_is_valid)
bool blsv_key_is_valid(const uint8_t key[BLSV_KEY_BYTES])
{
    eck point;

    return eck_bls_read(&point, key);
}

LIB_CODE(blsv_verify)
bool blsv_verify(const uint8_t signature[BLSV_SIGNATURE_BYTES], const uint8_t key[BLSV_KEY_BYTES],
        const uint8_t *msg, size_t msg_len, lib_bls_scheme scheme, const char *tag)
{
    blsv_two_pairs pairs;
    bool valid = eck_bls_read(&pairs.key[1], key);

    valid = lib_both(valid, blsv_hash_message(&pairs.point[1], key, msg, msg_len, scheme, tag));
    return blsv_accepts(&pairs, signature, valid);
}

LIB_CODE(blsv_verify_finish)
bool blsv_verify_finish(
        blsv_stream *stream, const uint8_t signature[BLSV_SIGNATURE_BYTES], const char *tag)
{
    blsv_two_pairs pairs;
    bool valid = eck_bls_read(&pairs.key[1], stream->key);

    valid = lib_both(valid, blsv_hash_stream(&pairs.point[1], stream, tag));
    return blsv_accepts(&pairs, signature, valid);
}

LIB_CODE(blsv_pop_verify)
bool blsv_pop_verify(const uint8_t proof[BLSV_SIGNATURE_BYTES], const uint8_t key[BLSV_KEY_BYTES],
        const char *tag)
{
    blsv_two_pairs pairs;
    bool valid = eck_bls_read(&pairs.key[1], key);

    valid = lib_both(valid, blsv_hash_key(&pairs.point[1], key, tag));
    return blsv_accepts(&pairs, proof, valid);
}

LIB_CODE(blsv_fast_aggregate_verify)
bool blsv_fast_aggregate_verify(const uint8_t signature[BLSV_SIGNATURE_BYTES], const uint8_t *keys,
        size_t n, const uint8_t *msg, size_t msg_len, const char *tag)
{
    blsv_two_pairs pairs;
    bool valid = eck_bls_read_sum(&pairs.key[1], keys, n);

    valid = lib_both(
            valid, blsv_hash_message(&pairs.point[1], NULL, msg, msg_len, LIB_BLS_POP, tag));
    return blsv_accepts(&pairs, signature, valid);
}

/* f = the Miller loop of all n + 1 pairs, taken as many at a time as run in step. Its frame is gone
 * before the final exponentiation needs its own. */
LIB_CODE(blsv_loop_over_all)
LIB_NOINLINE static bool blsv_loop_over_all(fp12 *f, const uint8_t *signature, const uint8_t *keys,
        const uint8_t *msgs, const size_t *msg_lens, size_t n, lib_bls_scheme scheme,
        const char *tag)
{
    eck key[LIB_PAIRS_ON_STACK];
    ecs point[LIB_PAIRS_ON_STACK];
    fp12 factor;
    size_t held = 1;
    bool valid = blsv_signature_pair(key, point, signature);

    fp12_one(f);
    for (size_t i = 0; i < n; i++) {
        valid = lib_both(valid, eck_bls_read(&key[held], keys));
        valid = lib_both(
                valid, blsv_hash_message(&point[held], keys, msgs, msg_lens[i], scheme, tag));
        keys += BLSV_KEY_BYTES;
        msgs = lib_bls_next_message(msgs, msg_lens[i]);
        if (++held == LIB_PAIRS_ON_STACK || i + 1 == n) {
            blsv_miller_loop(&factor, key, point, held);
            fp12_mul(f, f, &factor);
            held = 0;
        }
    }
    return valid;
}

LIB_CODE(blsv_aggregate_verify)
bool blsv_aggregate_verify(const uint8_t signature[BLSV_SIGNATURE_BYTES], const uint8_t *keys,
        const uint8_t *msgs, const size_t *msg_lens, size_t n, lib_bls_scheme scheme,
        const char *tag)
{
    lib_gt f;
    bool valid;

    if (n == 0) {
        return false;
    }
    valid = blsv_loop_over_all(&f.value, signature, keys, msgs, msg_lens, n, scheme, tag);
    if (scheme == LIB_BLS_BASIC) {
        valid = lib_both(valid, lib_bls_all_differ(msgs, msg_lens, n));
    }
    return lib_both(valid, blsv_is_one(&f));
}
