/* What the protocols share. Not part of the API. */
#ifndef LIB_PROTOCOL_H
#define LIB_PROTOCOL_H

#include "lib_compiler.h"

/* L of RFC 9380 for k = 128: so many bytes, reduced modulo a prime of so many bits, are within
 * 2^-128 of uniform. */
#define LIB_UNIFORM_BYTES(bits) (((bits) + 128 + 7) / 8)

/* r = hash_to_field into Fr, of a message begun by lib_expand_start. Refuses an empty tag. */
LIB_HIDDEN LIB_MUST_USE bool lib_hashed_scalar(
        fr *r, lib_sha256 *h, const uint8_t *dst, size_t dst_len);

/* r = LIB_UNIFORM_BYTES(FR_BITS) random bytes, from one call, reduced; or 1 in place of 0. That
 * is within 2^-130 + 1 / r of uniform. Refuses if the callback does, or is null. */
LIB_HIDDEN LIB_MUST_USE bool lib_random_scalar(fr *r, lib_random *random, void *context);

/* No compiler drops these, or makes them calls to memset and memcpy. For n = 0, pointers may be
 * null. */
LIB_HIDDEN void lib_zero_bytes(void *out, size_t n);
LIB_HIDDEN void lib_copy_bytes(void *out, const void *in, size_t n);

/* Return `keep`, and zero the n bytes unless it is true. */
LIB_HIDDEN bool lib_keep_bytes_if(void *out, size_t n, bool keep);

/* Whether n bytes are the same, in a time that depends on n alone. */
LIB_HIDDEN bool lib_same_bytes(const uint8_t *a, const uint8_t *b, size_t n);

#endif
