/* From a message to the point that is signed, under each scheme. */
#include "blsv_internal.h"

/* The standard tags: those of the schemes in their order, and that of proofs. */
LIB_DATA(blsv_tags)
static const char blsv_tags[LIB_BLS_POP][sizeof ECS_HASH_SUITE + sizeof "BLS_SIG_NUL_" - 1] = {
        "BLS_SIG_" ECS_HASH_SUITE "NUL_",
        "BLS_SIG_" ECS_HASH_SUITE "AUG_",
        "BLS_SIG_" ECS_HASH_SUITE "POP_",
};

LIB_DATA(blsv_proof_tag)
static const char blsv_proof_tag[] = "BLS_POP_" ECS_HASH_SUITE "POP_";

/* Return the scheme in a byte, or 0 if it is none. */
LIB_CODE(blsv_begin)
static uint8_t blsv_begin(lib_sha256 *h, const uint8_t *key, lib_bls_scheme scheme)
{
    lib_expand_start(h);
    if (scheme == LIB_BLS_AUG) {
        lib_sha256_update(h, key, BLSV_KEY_BYTES);
    }
    return (uint8_t)((unsigned)scheme <= (unsigned)LIB_BLS_POP ? (unsigned)scheme : 0u);
}

LIB_CODE(blsv_end)
static bool blsv_end(ecs *r, lib_sha256 *h, uint8_t scheme, const char *tag)
{
    size_t tag_len = 0;

    if (scheme == 0 || scheme > LIB_BLS_POP) {
        ecs_infinity(r);
        return false;
    }
    tag = tag ? tag : blsv_tags[scheme - 1];
    while (lib_opaque((uint8_t)tag[tag_len]) != 0) { /* hidden, or this becomes a call of strlen */
        tag_len++;
    }
    return ecs_hash_finish(r, h, (const uint8_t *)tag, tag_len);
}

LIB_CODE(blsv_hash_message)
bool blsv_hash_message(ecs *r, const uint8_t *key, const uint8_t *msg, size_t msg_len,
        lib_bls_scheme scheme, const char *tag)
{
    lib_sha256 h;
    uint8_t known = blsv_begin(&h, key, scheme);

    lib_sha256_update(&h, msg, msg_len);
    return blsv_end(r, &h, known, tag);
}

LIB_CODE(blsv_start)
void blsv_start(blsv_stream *stream, const uint8_t key[BLSV_KEY_BYTES], lib_bls_scheme scheme)
{
    lib_copy_bytes(stream->key, key, BLSV_KEY_BYTES);
    stream->scheme = blsv_begin(&stream->hash, key, scheme);
}

LIB_CODE(blsv_update)
void blsv_update(blsv_stream *stream, const uint8_t *piece, size_t piece_len)
{
    lib_sha256_update(&stream->hash, piece, piece_len);
}

LIB_CODE(blsv_hash_stream)
bool blsv_hash_stream(ecs *r, blsv_stream *stream, const char *tag)
{
    uint8_t scheme = stream->scheme;

    stream->scheme = 0;
    return blsv_end(r, &stream->hash, scheme, tag);
}

LIB_CODE(blsv_hash_key)
bool blsv_hash_key(ecs *r, const uint8_t *key, const char *tag)
{
    return blsv_hash_message(r, key, key, BLSV_KEY_BYTES, LIB_BLS_POP, tag ? tag : blsv_proof_tag);
}
