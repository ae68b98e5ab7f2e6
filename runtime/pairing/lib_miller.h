/* What the files of the pairing share. Not part of the API.
 *
 * A pair's scratch holds P as px = -x / y and py = 1 / y, so that each line comes divided by y;
 * Q in affine coordinates; and the running point T. Factors from a proper subfield of Fp12 vanish
 * in the final exponentiation, which is also why vertical lines are left out.
 */
#ifndef LIB_MILLER_H
#define LIB_MILLER_H

#include "lib_pairing_constants.h"
#include "lib_tower.h"

typedef lib_pairing_scratch lib_pair;

/* Fill in n >= 1 pairs, with one inversion. A null q stands for generators. A pair that holds
 * infinity gets px = py = 0, which puts all its lines in Fp4. T is where a loop starts. */
LIB_HIDDEN void lib_set_pairs(lib_pair *pairs, const lib_g1 *p, const lib_g2 *q, size_t n);
LIB_HIDDEN void lib_set_pair(lib_pair *pair, const lib_g1 *p, const lib_g2 *q);

/* Homogeneous coordinates: give the line through T and T, or T and Q, at P. */
LIB_HIDDEN_KERNEL void lib_tangent_and_double(fp12_line *line, lib_pair *pair);
LIB_HIDDEN_KERNEL void lib_chord_and_add(fp12_line *line, lib_pair *pair);
LIB_HIDDEN void lib_chord(fp12_line *line, const lib_pair *pair);

/* Affine coordinates: invert the denominator of each pair's next slope, all at once. */
LIB_HIDDEN void lib_find_slopes(lib_pair *pairs, size_t n, bool doubling);

/* Then give that line as y = slope x - constant, and move T. */
LIB_HIDDEN void lib_follow_slope(fp2 *slope, fp2 *constant, lib_pair *pair, bool doubling);

/* The Miller loops of n >= 1 pairs, in step. Their values are multiplied into f or, if `each` is
 * not null, stay apart in each[0..n). */
typedef struct {
    fp12 *f;
    lib_gt *each;
    lib_pair *pairs;
    size_t n;
    const lib_g2_prepared *prepared; /* one for each pair, for lib_run_prepared */
} lib_loops;

/* Member by member, since an initialiser may become a call of memset. */
LIB_INLINE void lib_set_loops(lib_loops *loops, fp12 *f, lib_pair *pairs, size_t n)
{
    loops->f = f;
    loops->each = NULL;
    loops->pairs = pairs;
    loops->n = n;
    loops->prepared = NULL;
}

LIB_HIDDEN void lib_run_projective(const lib_loops *loops);
LIB_HIDDEN void lib_run_affine(const lib_loops *loops);
LIB_HIDDEN void lib_run_prepared(const lib_loops *loops);

/* The projective loop of one pair, in which T also takes the last step, that no line needs. */
LIB_HIDDEN void lib_run_to_the_end(fp12 *f, lib_pair *pair);

#endif
