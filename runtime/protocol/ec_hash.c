/* hash_to_field, hash_to_curve and encode_to_curve: RFC 9380, sections 3 and 5.2. */
#include "ec_hash.h"

#include "lib_sha256_expand.h"

#define EC_PART_BYTES LIB_UNIFORM_BYTES(FP_BITS)

/* Not inline, so that the bytes are gone from the stack before a map needs it. */
LIB_CODE(ec_finish_elements)
LIB_NOINLINE static bool ec_finish_elements(
        fq *u, size_t n, lib_sha256 *h, const uint8_t *dst, size_t dst_len)
{
    lib_expand_stream stream;
    uint8_t bytes[EC_PART_BYTES];

    if (!lib_expand_can_open(h, dst_len) || n > EC_HASH_MOST_ELEMENTS) {
        lib_zero_bytes(u, n * sizeof *u);
        lib_zero_bytes(h, sizeof *h);
        return false;
    }
    lib_expand_open(&stream, n * EC_DEGREE * sizeof bytes, h, dst, dst_len);
    for (size_t i = 0; i < n * EC_DEGREE; i++) {
        lib_expand_read(bytes, sizeof bytes, &stream, h);
#if EC_DEGREE == 1
        fp_reduce_bytes(&u[i], bytes, sizeof bytes);
#else
        fp_reduce_bytes(i % 2 == 0 ? &u[i / 2].c0 : &u[i / 2].c1, bytes, sizeof bytes);
#endif
    }
    lib_expand_close(&stream);
    lib_zero_bytes(bytes, sizeof bytes);
    return true;
}

LIB_CODE(ec_hash_to_field)
bool ec_hash_to_field(
        fq *u, size_t n, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len)
{
    lib_sha256 h;

    lib_expand_start(&h);
    lib_sha256_update(&h, msg, msg_len);
    return ec_finish_elements(u, n, &h, dst, dst_len);
}

/* r = the sum of the images of two elements, taken into the subgroup; or zeros, unless `hashed`. */
LIB_CODE(ec_from_elements)
static bool ec_from_elements(ec *r, const fq *u, bool hashed)
{
    if (!hashed) {
        lib_zero_bytes(r, sizeof *r);
        return false;
    }
    ec_map_sum(r, u);
    ec_clear_cofactor(r, r);
    return true;
}

LIB_CODE(ec_hash)
bool ec_hash(ec *r, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len)
{
    fq u[2];

    return ec_from_elements(r, u, ec_hash_to_field(u, 2, msg, msg_len, dst, dst_len));
}

LIB_CODE(ec_hash_finish)
bool ec_hash_finish(ec *r, lib_sha256 *h, const uint8_t *dst, size_t dst_len)
{
    fq u[2];

    return ec_from_elements(r, u, ec_finish_elements(u, 2, h, dst, dst_len));
}

LIB_CODE(ec_encode_hash)
bool ec_encode_hash(ec *r, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len)
{
    fq u;

    if (!ec_hash_to_field(&u, 1, msg, msg_len, dst, dst_len)) {
        lib_zero_bytes(r, sizeof *r);
        return false;
    }
    ec_map(r, &u);
    ec_clear_cofactor(r, r);
    return true;
}
