/* hash_to_field, hash_to_curve and encode_to_curve: RFC 9380, sections 3 and 5.2. */
#include "ec_hash.h"

#include "lib_protocol.h"

#define EC_MOST_ELEMENTS 2u
#define EC_PART_BYTES LIB_UNIFORM_BYTES(FP_BITS)

/* For n <= EC_MOST_ELEMENTS. The bytes are gone from the stack before a map needs it. */
LIB_CODE(ec_finish_elements)
LIB_NOINLINE static bool ec_finish_elements(
        fq *u, size_t n, lib_sha256 *h, const uint8_t *dst, size_t dst_len)
{
    uint8_t bytes[EC_MOST_ELEMENTS * EC_DEGREE][EC_PART_BYTES];
    size_t len = n * EC_DEGREE * EC_PART_BYTES;
    bool expanded = lib_expand_finish((uint8_t *)bytes, len, h, dst, dst_len);

    for (size_t i = 0; i < n; i++) {
#if EC_DEGREE == 1
        fp_reduce_bytes(&u[i], bytes[i], EC_PART_BYTES);
#else
        fp_reduce_bytes(&u[i].c0, bytes[2 * i], EC_PART_BYTES);
        fp_reduce_bytes(&u[i].c1, bytes[2 * i + 1], EC_PART_BYTES);
#endif
    }
    lib_zero_bytes(bytes, len);
    return expanded;
}

LIB_CODE(ec_hash_to_field)
bool ec_hash_to_field(
        fq *u, size_t n, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len)
{
    lib_sha256 h;

    if (n > EC_MOST_ELEMENTS) {
        lib_zero_bytes(u, n * sizeof *u);
        return false;
    }
    lib_expand_start(&h);
    lib_sha256_update(&h, msg, msg_len);
    return ec_finish_elements(u, n, &h, dst, dst_len);
}

/* r = the sum of the images of n elements, taken into the subgroup; or zeroed, unless `hashed`. */
LIB_CODE(ec_from_elements)
static bool ec_from_elements(ec *r, const fq *u, size_t n, bool hashed)
{
    if (!hashed) {
        lib_zero_bytes(r, sizeof *r);
        return false;
    }
    ec_map(r, &u[0]);
    if (n == 2) {
        ec second;

        ec_map(&second, &u[1]);
        ec_add(r, r, &second);
    }
    ec_clear_cofactor(r, r);
    return true;
}

LIB_CODE(ec_hash)
bool ec_hash(ec *r, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len)
{
    fq u[2];

    return ec_from_elements(r, u, 2, ec_hash_to_field(u, 2, msg, msg_len, dst, dst_len));
}

LIB_CODE(ec_hash_finish)
bool ec_hash_finish(ec *r, lib_sha256 *h, const uint8_t *dst, size_t dst_len)
{
    fq u[2];

    return ec_from_elements(r, u, 2, ec_finish_elements(u, 2, h, dst, dst_len));
}

LIB_CODE(ec_encode_hash)
bool ec_encode_hash(ec *r, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len)
{
    fq u;

    return ec_from_elements(r, &u, 1, ec_hash_to_field(&u, 1, msg, msg_len, dst, dst_len));
}
