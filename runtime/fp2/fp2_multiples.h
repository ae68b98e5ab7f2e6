/* Products by small public constants, by doubling and adding. Where the constant is known when
 * compiling, these become a few calls in a row. r may be any operand of its type.
 */
#ifndef FP2_MULTIPLES_H
#define FP2_MULTIPLES_H

#include "fp2_sums.h"

/* For any type with _add and _sub, define
 *
 *     type_repeat(r, a, k)          r = k a,      for k >= 2
 *     type_add_times(r, a, b, k)    r = a + k b,  for k other than 0
 */
#define LIB_DEFINE_MULTIPLES(type)                                                                 \
    LIB_INLINE void type##_repeat(type *r, const type *a, int k)                                   \
    {                                                                                              \
        type partial;                                                                              \
        const type *sum = a;                                                                       \
        int bit = 1;                                                                               \
                                                                                                   \
        while (4 * bit <= k) {                                                                     \
            bit *= 2;                                                                              \
        }                                                                                          \
        for (; bit > 0; bit >>= 1, sum = &partial) {                                               \
            type *next = bit == 1 ? r : &partial;                                                  \
                                                                                                   \
            type##_add((k & bit) != 0 ? &partial : next, sum, sum);                                \
            if ((k & bit) != 0) {                                                                  \
                type##_add(next, &partial, a);                                                     \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    LIB_INLINE void type##_add_times(type *r, const type *a, const type *b, int k)                 \
    {                                                                                              \
        type multiple;                                                                             \
                                                                                                   \
        if (k < -1 || k > 1) {                                                                     \
            type##_repeat(&multiple, b, k < 0 ? -k : k);                                           \
            b = &multiple;                                                                         \
        }                                                                                          \
        if (k < 0) {                                                                               \
            type##_sub(r, a, b);                                                                   \
        } else {                                                                                   \
            type##_add(r, a, b);                                                                   \
        }                                                                                          \
    }

/* For any type with _neg and _copy too, define type_times(r, a, k): r = k a, for k other than 0. */
#define LIB_DEFINE_TIMES(type)                                                                     \
    LIB_INLINE void type##_times(type *r, const type *a, int k)                                    \
    {                                                                                              \
        if (k < -1 || k > 1) {                                                                     \
            type##_repeat(r, a, k < 0 ? -k : k);                                                   \
            a = r;                                                                                 \
        }                                                                                          \
        if (k < 0) {                                                                               \
            type##_neg(r, a);                                                                      \
        } else if (r != a) {                                                                       \
            type##_copy(r, a);                                                                     \
        }                                                                                          \
    }

LIB_DEFINE_MULTIPLES(fp)
LIB_DEFINE_MULTIPLES(fp2)
LIB_DEFINE_MULTIPLES(fp_sum)
LIB_DEFINE_MULTIPLES(fp2_sum)
LIB_DEFINE_TIMES(fp)
LIB_DEFINE_TIMES(fp2)

/* r = j a + k b, where j and k are not both 0. */
LIB_INLINE void fp_combination(fp *r, int j, const fp *a, int k, const fp *b)
{
    fp multiple;

    if (j == 0 || k == 0) {
        fp_times(r, j == 0 ? b : a, j + k);
    } else if (j == 1) {
        fp_add_times(r, a, b, k);
    } else if (k == 1) {
        fp_add_times(r, b, a, j);
    } else {
        fp_times(&multiple, a, j);
        fp_add_times(r, &multiple, b, k);
    }
}

/* r = (k0 + k1 i) a, for a constant other than 0. k1 = 0 unless beta is small. */
LIB_INLINE void fp2_times_pair(fp2 *r, const fp2 *a, int k0, int k1)
{
    fp real;

    fp_combination(r == a ? &real : &r->c0, k0, &a->c0, FP2_SMALL_BETA * k1, &a->c1);
    fp_combination(&r->c1, k1, &a->c0, k0, &a->c1);
    if (r == a) {
        fp_copy(&r->c0, &real);
    }
}

#endif
