/* What both variants of BLS signatures share. Not part of the API. */
#ifndef LIB_BLS_H
#define LIB_BLS_H

#include "lib_groups.h"
#include "lib_protocol.h"

LIB_HIDDEN bool lib_bls_secret_is_valid(const uint8_t *secret);

/* Whether no two of n messages, which follow one another, are the same. */
LIB_HIDDEN bool lib_bls_all_differ(const uint8_t *msgs, const size_t *msg_lens, size_t n);

/* Empty messages may be at a null pointer, and C does not let even 0 be added to that. */
LIB_INLINE const uint8_t *lib_bls_next_message(const uint8_t *msg, size_t msg_len)
{
    return msg_len == 0 ? msg : msg + msg_len;
}

#endif
