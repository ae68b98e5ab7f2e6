/* Chains of isogenies (De Feo, Jao and Plut 2014).
 *
 * A point's height is the number of steps whose kernels it generates. The next step needs the
 * multiple of height 1. On the way down to it, a strategy saves some multiples, which every step
 * then maps, so that later ways down are short.
 *
 * A power of 2 is walked in steps of degree 4, after one of degree 2 if the exponent is odd.
 */
#include "lib_chain_constants.h"
#include "lib_steps.h"

#if LIB_CHAIN_SAVED < 1
#error "LIB_CHAIN_SAVED must be at least 1."
#endif

/* No point has a larger order than the curve, which has at most (p + 1)^2. */
#define LIB_LONGEST_CHAIN (2 * FP_BITS)

/* A table has a row for each depth, or for the first few. In a row, bit i says whether a chain of
 * i + 3 steps goes down by one more than a chain of i + 2, and one of 2 steps goes down by 1. */
LIB_INLINE uint32_t lib_read_descent(
        const uint8_t *table, size_t width, size_t rows, size_t depth, uint32_t height)
{
    const uint8_t *row = table + (depth < rows ? depth : rows - 1) * width;
    uint32_t descent = 1;

    for (uint32_t i = 0; i + 2 < height; i++) {
        descent += (uint32_t)(row[i / 8] >> i % 8) & 1;
    }
    return descent;
}

/* How far to go down from a point that is being saved, with `depth` saved before it. */
LIB_CODE(lib_descent)
static uint32_t lib_descent(uint32_t degree, size_t depth, uint32_t height)
{
    if (depth + 1 >= LIB_CHAIN_SAVED) {
        return height - 1;
    }
    if (degree == 3 && height <= LIB_STRATEGY3_STEPS) {
        return lib_read_descent(lib_strategy3, sizeof lib_strategy3 / LIB_STRATEGY3_ROWS,
                LIB_STRATEGY3_ROWS, depth, height);
    }
    if (degree == 4 && height <= LIB_STRATEGY4_STEPS) {
        return lib_read_descent(lib_strategy4, sizeof lib_strategy4 / LIB_STRATEGY4_ROWS,
                LIB_STRATEGY4_ROWS, depth, height);
    }
    return height / 2;
}

LIB_INLINE void lib_go_down(lib_xz *point, uint32_t degree, const lib_xz_curve *curve)
{
    if (degree == 4) {
        lib_xz_double(point, point, curve);
        lib_xz_double(point, point, curve);
    } else if (degree == 3) {
        lib_xz_triple(point, point, curve);
    } else {
        lib_xz_mul_odd(point, point, degree, curve);
    }
}

/* A step of degree 3 or 4 whose kernel does not contain (0, 0). */
LIB_CODE(lib_small_step)
LIB_NOINLINE static void lib_small_step(
        lib_xz_curve *curve, const lib_cargo *cargo, const lib_xz *kernel, uint32_t degree)
{
    lib_xz_map map;

    if (degree == 4) {
        lib_xz_codomain4(curve, &map, kernel);
    } else {
        lib_xz_codomain3(curve, &map, kernel);
    }
    for (size_t i = 0; i < lib_cargo_count(cargo); i++) {
        lib_xz *point = lib_cargo_point(cargo, i);

        if (degree == 4) {
            lib_xz_image4(point, point, &map);
        } else {
            lib_xz_image3(point, point, &map);
        }
    }
}

/* The first step of its degree. Returns whether the kernel has that order. */
LIB_INLINE bool lib_checked_step(
        lib_xz_curve *curve, const lib_cargo *cargo, const lib_xz *kernel, uint32_t degree)
{
    if (degree == 4) {
        return lib_first_step4(curve, cargo, kernel);
    }
    if (cargo->saved_count > 0) {
        (void)lib_odd_step(NULL, cargo->saved, cargo->saved_count, kernel, degree, curve);
    }
    return lib_odd_step(curve, cargo->carried, cargo->carried_count, kernel, degree, curve);
}

/* With `halved`, the first of the steps has degree 2. */
LIB_CODE(lib_walk)
static bool lib_walk(lib_xz_curve *curve, lib_cargo *cargo, const lib_xz *kernel, uint32_t degree,
        uint32_t steps, bool halved)
{
    lib_xz saved[LIB_CHAIN_SAVED], point;
    uint32_t reach[LIB_CHAIN_SAVED]; /* a saved point's height, plus the steps already taken */
    bool is_valid = true;

    cargo->saved = saved;
    reach[0] = steps; /* GCC does not see that this is set before it is read */
    lib_xz_copy(&point, kernel);
    for (uint32_t step = 0, height = steps;; step++) {
        while (height > 1) {
            uint32_t descent = lib_descent(degree, cargo->saved_count, height);

            reach[cargo->saved_count] = height + step;
            lib_xz_copy(&saved[cargo->saved_count++], &point);
            for (height -= descent; descent > 0; descent--) {
                if (halved && step == 0 && height == 1 && descent == 1) {
                    break; /* the step needs this point of order 8 too */
                }
                lib_go_down(&point, degree, curve);
            }
        }
        if (halved && step == 0) {
            is_valid = lib_first_step2(curve, cargo, &point, steps > 1);
        } else if (step == halved || degree > 4) {
            is_valid = lib_both(is_valid, lib_checked_step(curve, cargo, &point, degree));
        } else {
            lib_small_step(curve, cargo, &point, degree);
        }
        if (cargo->saved_count == 0) {
            return is_valid;
        }
        lib_xz_copy(&point, &saved[--cargo->saved_count]);
        height = reach[cargo->saved_count] - step - 1;
    }
}

LIB_CODE(lib_isogeny_chain)
bool lib_isogeny_chain(lib_xz_curve *curve, lib_xz *points, size_t n, const lib_xz *kernel,
        uint32_t ell, uint32_t e)
{
    bool is_valid = !lib_xz_curve_is_singular(curve);
    lib_cargo cargo;

    cargo.carried = points;
    cargo.carried_count = n;
    cargo.saved_count = 0;
    if (ell < 2 || (ell > 4 && ell % 2 == 0) || e > LIB_LONGEST_CHAIN) {
        is_valid = false;
    } else if (e == 0) {
        is_valid = lib_both(is_valid, lib_xz_is_identity(kernel));
    } else if (ell == 2) {
        is_valid = lib_both(is_valid, lib_walk(curve, &cargo, kernel, 4, e - e / 2, e % 2 != 0));
    } else {
        is_valid = lib_both(is_valid, lib_walk(curve, &cargo, kernel, ell, e, false));
    }
    return lib_xz_keep_if(curve, points, n, is_valid);
}
