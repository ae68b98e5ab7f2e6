/* The output of expand_message_xmd, a piece at a time. Not part of the API. */
#ifndef SHA_EXPAND_H
#define SHA_EXPAND_H

#include "lib_protocol.h"

#define XMD_MOST_BYTES (255u * SHA_BYTES)
#define XMD_LONGEST_TAG 255u

/* Block i is the hash of `text`: block i - 1 masked by block 0, then i, the tag and its length. */
typedef struct {
    uint8_t text[SHA_BYTES + 1 + XMD_LONGEST_TAG + 1], mask[SHA_BYTES];
    size_t text_len, unread; /* the second counts bytes of the block that begins `text` */
} xmd_stream;

/* Whether there is a tag, and h has taken in at least the block of xmd_start. One that was finished
 * has not, and would give bytes that depend on no message. */
LIB_INLINE bool xmd_can_open(const sha *h, size_t dst_len)
{
    return dst_len > 0 && h->length >= sizeof h->block;
}

/* For xmd_can_open and out_len <= XMD_MOST_BYTES. It ends the message in h, and keeps a copy of the
 * tag. The reads may take out_len bytes in all, and use h as room. Each leaves it zeroed. */
LIB_HIDDEN void xmd_open(xmd_stream *s, size_t out_len, sha *h, const uint8_t *dst, size_t dst_len);
LIB_HIDDEN void xmd_read(uint8_t *out, size_t len, xmd_stream *s, sha *h);

/* Zero whatever came from the message. */
LIB_INLINE void xmd_close(xmd_stream *s)
{
    lib_zero_bytes(s->text, SHA_BYTES);
    lib_zero_bytes(s->mask, SHA_BYTES);
}

#endif
