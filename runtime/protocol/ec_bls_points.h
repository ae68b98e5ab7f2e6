/* Points as BLS signatures send them: compressed, in the subgroup, and never infinity. Not part of
 * the API. A point that is refused is still one of the subgroup, so the caller's work can go on. */
#ifndef EC_BLS_POINTS_H
#define EC_BLS_POINTS_H

#include "lib_bls.h"

LIB_HIDDEN bool ec_bls_read(ec *r, const uint8_t *in);

/* r = the sum of n points that follow one another. Refuses a sum of infinity, and so n = 0. */
LIB_HIDDEN bool ec_bls_read_sum(ec *r, const uint8_t *in, size_t n);

/* Refuses unless `valid`. */
LIB_HIDDEN bool ec_bls_write(uint8_t *out, const ec *a, bool valid);

/* Write [secret] a, and overwrite a. Refuses unless `valid` and the secret is one. */
LIB_HIDDEN bool ec_bls_write_multiple(uint8_t *out, ec *a, const uint8_t *secret, bool valid);

#endif
