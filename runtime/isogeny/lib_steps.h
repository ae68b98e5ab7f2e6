/* The steps of degree 2, 3 and 4. Not part of the API. */
#ifndef LIB_STEPS_H
#define LIB_STEPS_H

#include "lib_xz.h"

/* What an image needs of the kernel (XK : ZK): XK + ZK, XK - ZK and, for degree 4, 4 ZK^2. */
typedef struct {
    fp2 plus, minus, factor;
} lib_xz_map;

/* The points that a step maps: those that the strategy has saved, and the caller's. */
typedef struct {
    lib_xz *saved, *carried;
    size_t saved_count, carried_count;
} lib_cargo;

LIB_INLINE size_t lib_cargo_count(const lib_cargo *cargo)
{
    return cargo->saved_count + cargo->carried_count;
}

LIB_INLINE lib_xz *lib_cargo_point(const lib_cargo *cargo, size_t i)
{
    return i < cargo->saved_count ? &cargo->saved[i] : &cargo->carried[i - cargo->saved_count];
}

/* The codomain and the map, for a kernel of that order that does not contain (0, 0). */
LIB_HIDDEN void lib_xz_codomain2(lib_xz_curve *r, lib_xz_map *map, const lib_xz *kernel);
LIB_HIDDEN_KERNEL void lib_xz_codomain3(lib_xz_curve *r, lib_xz_map *map, const lib_xz *kernel);
LIB_HIDDEN_KERNEL void lib_xz_codomain4(lib_xz_curve *r, lib_xz_map *map, const lib_xz *kernel);

LIB_HIDDEN void lib_xz_image2(lib_xz *r, const lib_xz *a, const lib_xz_map *map);
LIB_HIDDEN_KERNEL void lib_xz_image3(lib_xz *r, const lib_xz *a, const lib_xz_map *map);
LIB_HIDDEN_KERNEL void lib_xz_image4(lib_xz *r, const lib_xz *a, const lib_xz_map *map);

/* Whole steps, whose kernel may contain (0, 0). They return whether it has the right order.
 * With `quadruple`, the kernel of degree 2 is four times the point, and replaces it. */
LIB_HIDDEN bool lib_first_step2(
        lib_xz_curve *curve, const lib_cargo *cargo, lib_xz *kernel, bool quadruple);
LIB_HIDDEN bool lib_first_step4(lib_xz_curve *curve, const lib_cargo *cargo, const lib_xz *kernel);

#endif
