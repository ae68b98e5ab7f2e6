/* What the groups and the pairing use of the tower. Not part of the API.
 *
 * An element of Fp12 is also g0 + g1 w + ... + g5 w^5 over Fp2, with w^6 = xi. Its member c0 holds
 * g0, g2 and g4, and c1 holds g1, g3 and g5. Unless a comment says otherwise, r may be any operand
 * of its type.
 */
#ifndef LIB_TOWER_H
#define LIB_TOWER_H

#include "fp2_internal.h"
#include "lib_tower_constants.h"

/* A static function whose callers may all be fused. */
#if defined(__GNUC__)
#define LIB_HELPER static __attribute__((unused))
#else
#define LIB_HELPER static
#endif

/* Coefficient j of a in Fp6 or Fp12, in the order of the members. */
#define FP12_PART(a, j) ((fp2 *)(void *)((char *)(a) + (j) * sizeof(fp2)))
#define FP12_READ(a, j) ((const fp2 *)(const void *)((const char *)(a) + (j) * sizeof(fp2)))

/* r = xi a. */
LIB_HIDDEN_KERNEL void fp2_mul_xi(fp2 *r, const fp2 *a);

/* r = 3 b a, for the b of the curve over that field: E in Fp, and the twist in Fp2. */
LIB_HIDDEN void fp_mul_3b(fp *r, const fp *a);
LIB_HIDDEN void fp2_mul_3b(fp2 *r, const fp2 *a);

/* The Frobenius map of E, carried over to the twist. On G2 it multiplies by p. For homogeneous
 * coordinates, also conjugate z. */
LIB_HIDDEN void fp2_psi(fp2 *x, fp2 *y);

/* r = a b - c d. */
LIB_HIDDEN void fp2_mul_difference(fp2 *r, const fp2 *a, const fp2 *b, const fp2 *c, const fp2 *d);

typedef struct {
    fp2_sum c0, c1, c2;
} fp6_sum;

/* r = a + xi b, and r = a - xi b. r is not b. */
LIB_HIDDEN void fp2_sum_add_xi(fp2_sum *r, const fp2_sum *a, const fp2_sum *b);
LIB_HIDDEN void fp2_sum_sub_xi(fp2_sum *r, const fp2_sum *a, const fp2_sum *b);

/* r = a0 b1 + a1 b0, from one product and t0 = a0 b0, t1 = a1 b1. r is neither of those. */
LIB_HIDDEN void fp2_sum_karatsuba(fp2_sum *r, const fp2 *a0, const fp2 *a1, const fp2 *b0,
        const fp2 *b1, const fp2_sum *t0, const fp2_sum *t1);

LIB_HIDDEN void fp6_sum_mul(fp6_sum *r, const fp6 *a, const fp6 *b);
LIB_HIDDEN void fp6_sum_sqr(fp6_sum *r, const fp6 *a);
LIB_HIDDEN void fp6_sum_sub(fp6_sum *r, const fp6_sum *a, const fp6_sum *b);
LIB_HIDDEN void fp6_sum_reduce(fp6 *r, const fp6_sum *a);

/* r = a (s + t v). s and t are no part of r. */
LIB_HIDDEN void fp6_mul_sparse(fp6 *r, const fp6 *a, const fp2 *s, const fp2 *t);

/* r = a conj(a) = a0^2 - v a1^2. r is no part of a. */
LIB_HIDDEN void fp12_norm(fp6 *r, const fp12 *a);

/* r[0] = a^2 + xi b^2 and r[1] = 2 a b. Neither is an operand. */
LIB_HIDDEN void fp2_pair_sqr(fp2 r[2], const fp2 *a, const fp2 *b);

/* r = a + v b. r is not b. */
LIB_HIDDEN void fp6_add_v(fp6 *r, const fp6 *a, const fp6 *b);

/* r = low + v high + (both - low - high) w: the end of a Karatsuba product. It uses up its sums. */
LIB_HIDDEN void fp12_join(fp12 *r, fp6_sum *low, const fp6_sum *high, fp6_sum *both);

/* r = a^p, a^(p^2) and a^(p^3). */
LIB_HIDDEN void fp12_frobenius1(fp12 *r, const fp12 *a);
LIB_HIDDEN void fp12_frobenius2(fp12 *r, const fp12 *a);
LIB_HIDDEN void fp12_frobenius3(fp12 *r, const fp12 *a);

/* A line of the Miller loop at a point: y + x w + c w^3 on a D-type twist, and c + x w^2 + y w^3
 * on an M-type twist. An affine line has y = 1, and its member y is not read. */
typedef struct {
    fp2 y, x, c;
} fp12_line;

LIB_HIDDEN void fp12_from_line(fp12 *r, const fp12_line *line);
LIB_HIDDEN_KERNEL void fp12_mul_line(fp12 *r, const fp12 *a, const fp12_line *line);
LIB_HIDDEN_KERNEL void fp12_mul_affine_line(fp12 *r, const fp12 *a, const fp12_line *line);
LIB_HIDDEN_KERNEL void fp12_mul_lines(fp12 *r, const fp12_line *a, const fp12_line *b);

/* The rest is for the cyclotomic subgroup, where the inverse is the conjugate. */

/* The compressed form, which leaves g0 and g3 unused, and the square in that form. */
LIB_HIDDEN void fp12_compress(fp12 *r, const fp12 *a);
LIB_HIDDEN_KERNEL void fp12_compressed_sqr(fp12 *r, const fp12 *a);

/* Restore n >= 1 compressed elements with one inversion. Either all of them are 1, or none. */
LIB_HIDDEN void fp12_decompress(fp12 *a, size_t n);

/* r = r a, or r / a if digit < 0. The digit is public, and r is not a. */
LIB_HIDDEN void fp12_mul_signed(fp12 *r, const fp12 *a, int digit);

/* r = a^e, for the `count` public digits of e > 0, least significant first. Each is 0 or odd, and
 * at most 2 LIB_ODD_POWERS - 1 in size. */
LIB_HIDDEN void fp12_pow_windows(fp12 *r, const fp12 *a, const int8_t *digits, size_t count);

/* r = a^u. The second has no element of its own on the stack, and its r is not a. */
LIB_HIDDEN void fp12_pow_u(fp12 *r, const fp12 *a);
LIB_HIDDEN void fp12_pow_u_low_memory(fp12 *r, const fp12 *a);

/* r = r a^u, with no element of its own on the stack. It uses up a, which is not r. */
LIB_HIDDEN void fp12_mul_pow_u(fp12 *r, fp12 *a);

#endif
