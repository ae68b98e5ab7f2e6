/* expand_message_xmd: RFC 9380, sections 5.3.1 and 5.3.3. */
#include "sha_expand.h"

#include "sha_constants.h"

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

LIB_CODE(xmd_open)
void xmd_open(xmd_stream *s, size_t out_len, sha *h, const uint8_t *dst, size_t dst_len)
{
    uint8_t *const counter = s->text + SHA_BYTES;

    s->text_len = SHA_BYTES + 1 + xmd_suffix(counter + 1, dst, dst_len);
    s->unread = 0;

    /* Block 0 has the message and out_len in place of an earlier block. */
    counter[-2] = (uint8_t)(out_len >> 8), counter[-1] = (uint8_t)out_len, *counter = 0;
    sha_update(h, counter - 2, s->text_len - (SHA_BYTES - 2));
    sha_final(s->mask, h);
    lib_zero_bytes(s->text, SHA_BYTES);
}

LIB_CODE(xmd_read)
void xmd_read(uint8_t *out, size_t len, xmd_stream *s, sha *h)
{
    while (len > 0) {
        size_t taken;

        if (s->unread == 0) {
            for (size_t i = 0; i < SHA_BYTES; i++) {
                s->text[i] ^= s->mask[i];
            }
            s->text[SHA_BYTES]++;
            sha_init(h);
            sha_update(h, s->text, s->text_len);
            sha_final(s->text, h);
            s->unread = SHA_BYTES;
        }
        taken = len < s->unread ? len : s->unread;
        lib_copy_bytes(out, s->text + SHA_BYTES - s->unread, taken);
        out += taken, len -= taken, s->unread -= taken;
    }
}

LIB_CODE(xmd_finish)
bool xmd_finish(uint8_t *out, size_t out_len, sha *h, const uint8_t *dst, size_t dst_len)
{
    xmd_stream stream;

    if (!xmd_can_open(h, dst_len) || out_len > XMD_MOST_BYTES) {
        lib_zero_bytes(out, out_len);
        lib_zero_bytes(h, sizeof *h);
        return false;
    }
    xmd_open(&stream, out_len, h, dst, dst_len);
    xmd_read(out, out_len, &stream, h);
    xmd_close(&stream);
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
