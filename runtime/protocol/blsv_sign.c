/* What the holder of a secret key does, and aggregation, which anyone may do. */
#include "blsv_internal.h"

LIB_CODE(blsv_public_key)
bool blsv_public_key(uint8_t key[BLSV_KEY_BYTES], const uint8_t secret[LIB_BLS_SECRET_BYTES])
{
    eck point;

    eck_generator(&point);
    return eck_bls_write_multiple(key, &point, secret, true);
}

LIB_CODE(blsv_sign)
bool blsv_sign(uint8_t signature[BLSV_SIGNATURE_BYTES], const uint8_t secret[LIB_BLS_SECRET_BYTES],
        const uint8_t *msg, size_t msg_len, lib_bls_scheme scheme, const char *tag)
{
    uint8_t key[BLSV_KEY_BYTES];
    ecs point;
    bool valid = true;

    if (scheme == LIB_BLS_AUG) {
        valid = blsv_public_key(key, secret);
    }
    valid = lib_both(valid, blsv_hash_message(&point, key, msg, msg_len, scheme, tag));
    return ecs_bls_write_multiple(signature, &point, secret, valid);
}

LIB_CODE(blsv_sign_finish)
bool blsv_sign_finish(uint8_t signature[BLSV_SIGNATURE_BYTES], blsv_stream *stream,
        const uint8_t secret[LIB_BLS_SECRET_BYTES], const char *tag)
{
    uint8_t key[BLSV_KEY_BYTES];
    ecs point;
    bool valid = blsv_public_key(key, secret);

    valid = lib_both(valid, lib_same_bytes(key, stream->key, sizeof key));
    valid = lib_both(valid, blsv_hash_stream(&point, stream, tag));
    return ecs_bls_write_multiple(signature, &point, secret, valid);
}

LIB_CODE(blsv_pop_prove)
bool blsv_pop_prove(uint8_t proof[BLSV_SIGNATURE_BYTES], const uint8_t secret[LIB_BLS_SECRET_BYTES],
        const char *tag)
{
    uint8_t key[BLSV_KEY_BYTES];
    ecs point;
    bool valid = blsv_public_key(key, secret);

    valid = lib_both(valid, blsv_hash_key(&point, key, tag));
    return ecs_bls_write_multiple(proof, &point, secret, valid);
}

LIB_CODE(blsv_aggregate_signatures)
bool blsv_aggregate_signatures(
        uint8_t signature[BLSV_SIGNATURE_BYTES], const uint8_t *signatures, size_t n)
{
    ecs sum;
    bool valid = ecs_bls_read_sum(&sum, signatures, n);

    return ecs_bls_write(signature, &sum, valid);
}

LIB_CODE(blsv_aggregate_keys)
bool blsv_aggregate_keys(uint8_t key[BLSV_KEY_BYTES], const uint8_t *keys, size_t n)
{
    eck sum;
    bool valid = eck_bls_read_sum(&sum, keys, n);

    return eck_bls_write(key, &sum, valid);
}
