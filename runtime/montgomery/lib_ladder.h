/* The Montgomery ladder. Not part of the API. */
#ifndef LIB_LADDER_H
#define LIB_LADDER_H

#include "fp_internal.h"
#include "lib_ladder_constants.h"

/* The point (X : Z), as X + Z and X - Z. Both may be multiplied by any number but 0.
 *
 * A step leaves them unreduced, and so fit only for another step, a select or fp_reduce. */
typedef struct {
    fp plus, minus;
} lib_rung;

typedef struct {
    lib_rung twice, sum;
#ifdef LIB_LADDER_TWO_STEPS_IS_FUSED
    fp u; /* for a kernel that has no argument to spare */
#endif
} lib_ladder;

/* r.twice = 2 (c ? a.sum : a.twice), and r.sum = a.twice + a.sum, where the difference of those
 * has the x-coordinate u. r may be a. */
LIB_HIDDEN_KERNEL void lib_ladder_step(lib_ladder *r, const lib_ladder *a, const fp *u, bool c);

#ifdef LIB_LADDER_TWO_STEPS_IS_FUSED
/* On the drop-in unit: a step by c and then one by d, both with a.u. r may be a. */
typedef lib_ladder lib_ladder_with_u;
LIB_HIDDEN_KERNEL void lib_ladder_two_steps(
        lib_ladder_with_u *r, const lib_ladder_with_u *a, bool c, bool d);
#endif

/* r = (infinity, P), for a P with the x-coordinate u. */
LIB_HIDDEN void lib_ladder_start(lib_ladder *r, const fp *u);

/* From such a start, make `twice` [k] P and `sum` [k + 1] P, for the clamped, little-endian k. */
LIB_HIDDEN void lib_ladder_climb(lib_ladder *ladder, const uint8_t *k, const fp *u);

/* (x : z) = a, with both reduced. */
LIB_HIDDEN void lib_rung_to_xz(fp *x, fp *z, const lib_rung *a);

/* Read a u-coordinate as RFC 7748 does, and write one. Writing refuses 0. */
LIB_HIDDEN void lib_xdh_read(fp *u, const uint8_t *in);
LIB_HIDDEN bool lib_xdh_write(uint8_t *out, const fp *u);

#endif
