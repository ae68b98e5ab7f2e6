/* What the maps to one curve share. Not part of the API. */
#ifndef EC_HASH_H
#define EC_HASH_H

#include "ec_hash_constants.h"
#include "ec_internal.h"

/* Whether a / b is a square, for b other than 0. r = a root of a / b if so, and otherwise of
 * n a / b, where n = ec_non_square. r may be a or b. One power in Fp for each degree of fq. */
LIB_HIDDEN bool ec_root_of_ratio(fq *r, const fq *a, const fq *b);

/* r = ec_map(u[0]) + ec_map(u[1]). r is not in u. */
LIB_HIDDEN void ec_map_sum(ec *r, const fq *u);

/* Make y, or -y, have the RFC's sgn0 of u. */
LIB_INLINE void ec_take_sign(fq *y, const fq *u, fq *scratch)
{
    lib_limb differs = lib_opaque(fq_is_odd(y));

    differs ^= lib_opaque(fq_is_odd(u));
    fq_neg(scratch, y);
    fq_select(y, y, scratch, lib_low_bit(differs));
}

#endif
