/* What the schemes of Boneh and Boyen, Kiltz and Pietrzak, and Hwang et al. share. Not part of the
 * API.
 *
 * A function does all its work whatever it is given, and gathers one verdict, by which it then
 * keeps or zeroes its outputs. Only a failure of the callback ends it early, except in the phases
 * of the leakage-resilient KEM, which must not touch a share when they refuse.
 */
#ifndef LIB_SCHEME_H
#define LIB_SCHEME_H

#include "lib_groups.h"
#include "lib_protocol.h"

/* The domain tag of one purpose. Tags are passed with their size, which counts the final 0. */
#define LIB_SCHEME_TAG(purpose) "LIMBSMITH-V1-" LIB_SUITE_ID "-" purpose

/* Draw n scalars. At the first failure it stops, and zeroes them all. */
LIB_HIDDEN bool lib_draw_scalars(fr *r, size_t n, lib_random *random, void *context);

/* The fingerprint of a public key's bytes. */
LIB_HIDDEN void lib_make_fingerprint(
        uint8_t *out, const uint8_t *in, size_t len, const uint8_t *tag, size_t tag_size);

/* Whether two fingerprints are equal, and not the zeros of a struct that was refused. */
LIB_HIDDEN bool lib_fingerprints_match(const uint8_t *a, const uint8_t *b);

LIB_INLINE bool lib_is_loaded(const uint8_t *fingerprint)
{
    return lib_fingerprints_match(fingerprint, fingerprint);
}

/* Begin a hash with a fingerprint. Of what follows, only the last field may vary in length. */
LIB_HIDDEN void lib_start_bound_hash(lib_sha256 *h, const uint8_t *fingerprint);

/* Add the uncompressed bytes of a. */
LIB_HIDDEN void lib_hash_gt(lib_sha256 *h, const lib_gt *a);

/* The KDF of both KEMs. It writes LIB_KEM_KEY_BYTES, after it has read everything, and wipes
 * `shared`. */
LIB_HIDDEN bool lib_derive_key(uint8_t *key, const uint8_t *fingerprint, const uint8_t *ciphertext,
        size_t ciphertext_len, lib_gt *shared, const uint8_t *tag, size_t tag_size);

/* A place in an encoding, and whether every field so far was valid. */
typedef struct {
    const uint8_t *at;
    bool valid;
} lib_reader;

typedef struct {
    uint8_t *at;
    bool valid;
} lib_writer;

LIB_INLINE void lib_start_reading(lib_reader *from, const uint8_t *in)
{
    from->at = in;
    from->valid = true;
}

LIB_INLINE void lib_start_writing(lib_writer *to, uint8_t *out)
{
    to->at = out;
    to->valid = true;
}

/* Infinity and 1 are not valid, nor is a secret scalar or a fingerprint of 0. */
LIB_HIDDEN void lib_take_g1(lib_g1 *r, lib_reader *from);
LIB_HIDDEN void lib_take_g2(lib_g2 *r, lib_reader *from);
LIB_HIDDEN void lib_take_gt(lib_gt *r, lib_reader *from);
LIB_HIDDEN void lib_take_scalar(fr *r, lib_reader *from);
LIB_HIDDEN void lib_take_secret(fr *r, lib_reader *from);
LIB_HIDDEN void lib_take_fingerprint(uint8_t *r, lib_reader *from);
LIB_HIDDEN void lib_put_g1(lib_writer *to, const lib_g1 *a);
LIB_HIDDEN void lib_put_g2(lib_writer *to, const lib_g2 *a);
LIB_HIDDEN void lib_put_scalar(lib_writer *to, const fr *a);

/* r = [k] a, or r = a^k. In G2, a null point stands for the generator. */
LIB_HIDDEN void lib_g1_generator_times(lib_g1 *r, const fr *k);
LIB_HIDDEN void lib_g1_times(lib_g1 *r, const lib_g1 *a, const fr *k);
LIB_HIDDEN void lib_g2_times(lib_g2 *r, const lib_g2 *a, const fr *k);
LIB_HIDDEN void lib_gt_raised(lib_gt *r, const lib_gt *a, const fr *k);

/* Write e(g1, g2)^k, compressed, for k other than 0. */
LIB_HIDDEN void lib_put_generator_power(lib_writer *to, const fr *k);

/* Whether e(p[0], q[0]) e(p[1], q[1]) = 1. */
LIB_HIDDEN bool lib_two_pairings_cancel(const lib_g1 *p, const lib_g2 *q);

/* A sum of multiples in G1, gathered term by term. */
#define LIB_MOST_TERMS 4
typedef struct {
    lib_g1 point[LIB_MOST_TERMS];
    uint8_t scalar[LIB_MOST_TERMS * FR_BYTES];
    size_t n;
} lib_terms;

/* Add or subtract [k] a. A null k adds no term. */
LIB_HIDDEN void lib_add_term(lib_terms *terms, const lib_g1 *a, const fr *k);
LIB_HIDDEN void lib_sub_term(lib_terms *terms, const lib_g1 *a, const fr *k);

/* r = the sum. The terms are wiped, which leaves none. */
LIB_HIDDEN void lib_total(lib_g1 *r, lib_terms *terms);

#endif
