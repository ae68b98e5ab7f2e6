/* What G1, G2 and GT share. Not part of the API. */
#ifndef LIB_GROUPS_H
#define LIB_GROUPS_H

#include "lib_group_constants.h"
#include "lib_tower.h"

/* Whether a^(p^4) a = a^(p^2), and a is not 0. */
LIB_HIDDEN bool fp12_is_cyclotomic(const fp12 *a);

/* Scalar i of a list. Without bytes k may be null, and C does not let even 0 be added to that. */
LIB_INLINE const uint8_t *lib_nth_scalar(const uint8_t *k, size_t k_len, size_t i)
{
    return k_len == 0 ? k : k + i * k_len;
}

#if !LIB_SMALL

/* A scalar as columns, the least significant first. For an element P, a column stands for
 *
 *     +-((P +- S P) +- rho(P +- S P)),
 *
 * where rho multiplies by p^2. With two parts, S doubles, and a column weighs 4 times the one
 * before. With four parts, S multiplies by p, and a column weighs twice the one before.
 *
 * Each bit of a column makes one of the signs a minus. The low three index a table. */
#define LIB_FIRST_HALF_MINUS 1u
#define LIB_SECOND_HALF_MINUS 2u
#define LIB_HALVES_SUBTRACT 4u
#define LIB_COLUMN_NEGATIVE 8u
#define LIB_TABLE_ENTRIES 8u

/* Write LIB_SPLIT2_COLUMNS and LIB_SPLIT4_COLUMNS columns of k mod r, or of 0 if `zero`. */
LIB_HIDDEN void lib_columns_of_two_parts(
        uint8_t *columns, const uint8_t *k, size_t k_len, bool zero);
LIB_HIDDEN void lib_columns_of_four_parts(
        uint8_t *columns, const uint8_t *k, size_t k_len, bool zero);

/* Copy the entry that `column` names, reading them all. An entry is a struct of so many limbs. */
LIB_HIDDEN void lib_look_up(void *r, const void *table, size_t limbs, lib_limb column);

LIB_INLINE bool lib_column_is_negative(lib_limb column)
{
    return lib_low_bit(column / LIB_COLUMN_NEGATIVE);
}

#endif

#endif
