/* expand_message_xmd: RFC 9380, sections 5.3.1 and 5.3.3. */
#include "lib_protocol.h"
#include "sha_constants.h"

#define XMD_MOST_BLOCKS 255u
#define XMD_LONGEST_TAG 255u

LIB_CODE(xmd_start)
void xmd_start(sha *h)
{
    sha_init(h);
    sha_update(h, h->block, sizeof h->block); /* zeros */
}

/* Write the RFC's DST_prime, which is a tag and then its length, and return its size. */
LIB_CODE(xmd_suffix)
LIB_NOINLINE static size_t xmd_suffix(uint8_t *out, const uint8_t *dst, size_t dst_len)
{
    if (dst_len > XMD_LONGEST_TAG) {
        sha h;

        sha_init(&h);
        sha_update(&h, xmd_oversize_prefix, sizeof xmd_oversize_prefix);
        sha_update(&h, dst, dst_len);
        sha_final(out, &h);
        dst_len = SHA_BYTES;
    } else {
        lib_copy_bytes(out, dst, dst_len);
    }
    out[dst_len] = (uint8_t)dst_len;
    return dst_len + 1;
}

LIB_CODE(xmd_finish)
bool xmd_finish(uint8_t *out, size_t out_len, sha *h, const uint8_t *dst, size_t dst_len)
{
    /* What block i is the hash of: block i - 1 masked by block 0, then i, then the suffix. With
     * the tag copied here, `out` may be `dst`. */
    uint8_t text[SHA_BYTES + 1 + XMD_LONGEST_TAG + 1], mask[SHA_BYTES];
    uint8_t *const counter = text + SHA_BYTES;
    size_t text_len;

    if (dst_len == 0 || out_len > XMD_MOST_BLOCKS * SHA_BYTES) {
        lib_zero_bytes(out, out_len);
        lib_zero_bytes(h, sizeof *h);
        return false;
    }
    text_len = SHA_BYTES + 1 + xmd_suffix(counter + 1, dst, dst_len);

    /* Block 0 has the message and out_len in place of an earlier block. */
    counter[-2] = (uint8_t)(out_len >> 8), counter[-1] = (uint8_t)out_len, *counter = 0;
    sha_update(h, counter - 2, text_len - (SHA_BYTES - 2));
    sha_final(mask, h);

    lib_zero_bytes(text, SHA_BYTES);
    while (out_len > 0) {
        size_t taken = out_len < SHA_BYTES ? out_len : SHA_BYTES;

        for (size_t i = 0; i < SHA_BYTES; i++) {
            text[i] ^= mask[i];
        }
        ++*counter;
        sha_init(h);
        sha_update(h, text, text_len);
        sha_final(text, h);
        lib_copy_bytes(out, text, taken);
        out += taken, out_len -= taken;
    }
    lib_zero_bytes(text, SHA_BYTES);
    lib_zero_bytes(mask, sizeof mask);
    return true;
}

LIB_CODE(xmd_message)
bool xmd_message(uint8_t *out, size_t out_len, const uint8_t *msg, size_t msg_len,
        const uint8_t *dst, size_t dst_len)
{
    sha h;

    xmd_start(&h);
    sha_update(&h, msg, msg_len);
    return xmd_finish(out, out_len, &h, dst, dst_len);
}
