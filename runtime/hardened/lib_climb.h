/* The walk of a ladder along a secret scalar, in any group of order r. Not part of the API.
 *
 * A ladder holds [m] P and [m + 1] P. Each step gives their sum and the double of one of them, and
 * a wrong choice of that one would give a valid, wrong result. So the scalar is kept twice. One
 * copy chooses the point to be doubled, and the other the point that is not. If they ever differ,
 * both choose the same point, which the checks at the end notice.
 */
#ifndef LIB_CLIMB_H
#define LIB_CLIMB_H

#include "lib_hardened.h"

/* The co-Z ladder meets infinity if k mod r is -2, -1, 0 or 1, so it runs on 2 in their place.
 * These bits of `repairs` say what is then left to do, in this order. */
enum { LIB_TAKE_BASE, LIB_NEGATE, LIB_TAKE_INFINITY };

typedef struct {
    /* Least significant first, with a spare bit for the carry. */
    lib_limb digit[LIB_SCALAR_DIGITS];
    lib_limb position; /* of the bit that was read last, counting the spare bits */
    lib_limb repairs;
} lib_scalar;

typedef struct {
    lib_scalar copy[2];
    uintptr_t place; /* of the scalar, for the seal */
} lib_climb;

/* Start on k mod r, plus r or 2r: whichever has one bit more than r. For that top bit the caller
 * gives P as the sum and [2] P as the double. `co_z` asks for the scalars above to be avoided. */
LIB_HIDDEN void lib_climb_start(lib_climb *climb, const uint8_t *k, size_t k_len, bool co_z);

/* Read the next bit of one copy, and return whether it differs from the last. */
LIB_HIDDEN bool lib_scalar_advance(lib_scalar *k);

/* From the last step's (sum, double), make (the other, the one to double), and zero the former,
 * so that a skipped step shows. All four are n elements of Fp. After the last step this gives
 * ([k + 1] P, [k] P), and returns false. */
LIB_HIDDEN bool lib_climb_turn(lib_climb *climb, void *chosen, void *stepped, size_t n);

/* Whether both copies have counted every turn. */
LIB_INLINE bool lib_climb_is_over(const lib_climb *climb)
{
    return (climb->copy[0].position | climb->copy[1].position) == 0;
}

#endif
