/* Scalars from hashes and from randomness, and plain bytes. */
#include "lib_protocol.h"

LIB_CODE(lib_zero_bytes)
void lib_zero_bytes(void *out, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        ((volatile uint8_t *)out)[i] = 0;
    }
}

LIB_CODE(lib_copy_bytes)
void lib_copy_bytes(void *out, const void *in, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        ((volatile uint8_t *)out)[i] = ((const uint8_t *)in)[i];
    }
}

LIB_CODE(lib_keep_bytes_if)
bool lib_keep_bytes_if(void *out, size_t n, bool keep)
{
    uint8_t *bytes = (uint8_t *)out;
    lib_limb mask = lib_opaque(0 - lib_opaque(keep));

    for (size_t i = 0; i < n; i++) {
        bytes[i] = (uint8_t)(bytes[i] & mask);
    }
    return keep;
}

LIB_CODE(lib_same_bytes)
bool lib_same_bytes(const uint8_t *a, const uint8_t *b, size_t n)
{
    lib_limb difference = 0;

    for (size_t i = 0; i < n; i++) {
        difference |= lib_opaque(a[i]) ^ b[i];
    }
    return lib_same(difference, 0);
}

LIB_CODE(lib_hashed_scalar)
bool lib_hashed_scalar(fr *r, lib_sha256 *h, const uint8_t *dst, size_t dst_len)
{
    uint8_t bytes[LIB_UNIFORM_BYTES(FR_BITS)];
    bool expanded = lib_expand_finish(bytes, sizeof bytes, h, dst, dst_len);

    fr_reduce_bytes(r, bytes, sizeof bytes); /* of zeros, after a refusal */
    lib_zero_bytes(bytes, sizeof bytes);
    return expanded;
}

LIB_CODE(lib_random_scalar)
bool lib_random_scalar(fr *r, lib_random *random, void *context)
{
    uint8_t bytes[LIB_UNIFORM_BYTES(FR_BITS)];
    bool drawn = random != NULL && random(context, bytes, sizeof bytes);

    if (drawn) {
        fr one;

        fr_one(&one);
        fr_reduce_bytes(r, bytes, sizeof bytes);
        fr_select(r, r, &one, fr_is_zero(r));
    } else {
        fr_zero(r);
    }
    lib_zero_bytes(bytes, sizeof bytes);
    return drawn;
}
