/* The tower and the pairing, for single elements and lanes alike. Not part of the API.
 *
 * The tower's relations have their coefficients in GF(p). So the p-th power is two maps that
 * commute: one raises each coefficient to the p-th power, and the "turn" raises u and v. The
 * first has the order m, and the turn the order k.
 */
#ifndef FQK_INTERNAL_H
#define FQK_INTERNAL_H

#include "fq_internal.h"
#include "lib_eta_constants.h"

#define LIB_ETA_ROUNDS ((GF_DEGREE + 1) / 2)

/* For single elements, the public header has these two. */
#ifdef FQ_LANES
typedef struct {
    fq c[GFK_DEGREE];
} fqk;

LIB_HIDDEN void fqk_mul(fqk *r, const fqk *a, const fqk *b);
#endif

/* The points (a, b) and (c, d). */
typedef struct {
    fq a, b, c, d;
} fqk_points;

LIB_HIDDEN void fqk_zero(fqk *r);
LIB_HIDDEN void fqk_copy(fqk *r, const fqk *a);

/* r = 1 / a, or 0 for a = 0. r is not a. */
LIB_HIDDEN void fqk_inv_apart(fqk *r, const fqk *a);

/* Raise each coefficient to the power p^count. */
LIB_HIDDEN void fqk_raise_coefficients(fqk *a, size_t count);

/* Turn a, count times. */
LIB_HIDDEN void fqk_turn(fqk *a, unsigned count);

/* f = f line, for a product of two of the loop's factors, in the form that the loop gives it. */
LIB_HIDDEN void fqk_mul_by_pair(fqk *f, const fqk *line);

/* f = the pairing before its final exponentiation, but for a factor in a subfield. Unless the loop
 * takes roots, the coefficients are raised to the power p^LIB_ETA_ROUNDS. The points are lost. */
LIB_HIDDEN void fqk_loop(fqk *f, fqk_points *points);

/* The final exponentiation, in place. `raised` says that the coefficients come raised like that. */
LIB_HIDDEN void fqk_final_exp(fqk *f, bool raised);

LIB_INLINE void fqk_pairing(fqk *r, fqk_points *points)
{
    fqk_loop(r, points);
    fqk_final_exp(r, !FQK_TAKES_ROOTS);
}

/* What a round does to the first point is a root, and to the second a p-th power. A loop without
 * roots raises everything else instead, so these two steps serve either way. */
typedef struct {
    fqk *f;
    fqk_points *at;
    fq a_up, c_up; /* a^p and c^p */
#if GF_CHARACTERISTIC == 3
    fq b4, d4; /* b^4 and d^4 */
#endif
} fqk_walk;

LIB_HIDDEN void fqk_step_first(fqk_walk *walk);
LIB_HIDDEN void fqk_step_second(fqk_walk *walk);

#endif
