/* What the files of one variant of BLS signatures share. Not part of the API.
 *
 * Nothing returns early on what it reads: refused points become infinity, and the work goes on.
 */
#ifndef BLSV_INTERNAL_H
#define BLSV_INTERNAL_H

#include "eck_bls_points.h"
#include "ecs_bls_points.h"

/* r = the point that is signed for a message, for a stream, or for a proof of possession. They
 * refuse an empty tag and an unknown scheme. Only LIB_BLS_AUG reads the key of a message. */
LIB_HIDDEN bool blsv_hash_message(ecs *r, const uint8_t *key, const uint8_t *msg, size_t msg_len,
        lib_bls_scheme scheme, const char *tag);
LIB_HIDDEN bool blsv_hash_stream(ecs *r, blsv_stream *stream, const char *tag);
LIB_HIDDEN bool blsv_hash_key(ecs *r, const uint8_t *key, const char *tag);

#endif
