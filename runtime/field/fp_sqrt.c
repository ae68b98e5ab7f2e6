/* Square roots and the test for squares, for p - 1 = 2^s q with q odd and s = FP_TWO_ADICITY. */
#include "fp_internal.h"

/* x = a^((q + 1) / 2) and b = a^q, so that x^2 = a b. Neither may be a.
 * If a is a nonzero square, the order of b divides 2^(s - 1); for a non-square it is 2^s. */
LIB_CODE(fp_first_guess)
static void fp_first_guess(fp *x, fp *b, const fp *a)
{
    fp_pow_chain(b, a, fp_root_chain, FP_ROOT_CHAIN_STEPS); /* a^((q - 1) / 2) */
    fp_mul(x, b, a);
    fp_mul(b, b, x);
}

LIB_CODE(fp_sqr_times)
static void fp_sqr_times(fp *r, const fp *a, unsigned times)
{
    fp_copy(r, a);
    for (unsigned i = 0; i < times; i++) {
        fp_sqr(r, r);
    }
}

#if FP_TWO_ADICITY > 1

/* b and c, each squared `squarings` times. */
typedef struct {
    fp b, c;
    unsigned squarings;
} fp_root_level;

/* Tonelli and Shanks, with every round done. Before round n, x^2 = a b, the order of b divides 2^n
 * and that of c is 2^(n + 1). If b^(2^(n - 1)) is not 1, then x c and b c^2 restore this for n - 1.
 *
 * Squaring b afresh in each round would cost s^2 / 2 squarings. Instead a stack keeps powers of b,
 * each level halving the squarings that are left, and every round updates them all: about
 * 2 s log2(s) products, and no table. Below FP_ROOT_DIRECT squarings, a level costs more than it
 * saves. For a non-square, x ends as some element that the caller rejects.
 */
LIB_CODE(fp_correct_guess)
LIB_NOINLINE static void fp_correct_guess(fp *x, fp *b)
{
    fp_root_level levels[FP_ROOT_LEVELS];
    fp *scratch = b;
    unsigned top = 0;

    fp_copy(&levels[0].b, b);
    fp_copy(&levels[0].c, &fp_root_of_unity);
    levels[0].squarings = 0;
    for (unsigned n = FP_TWO_ADICITY - 1; n > 0; n--) {
        bool wrong;

        /* Level 0 is never used up, but GCC cannot tell, and would warn of levels[-1]. */
        if (top > 0 && levels[top].squarings == n) {
            top--;
        }
        for (; top + 1 < FP_ROOT_LEVELS && n - levels[top].squarings > FP_ROOT_DIRECT; top++) {
            unsigned half = (n - levels[top].squarings) / 2;

            fp_sqr_times(&levels[top + 1].b, &levels[top].b, half);
            fp_sqr_times(&levels[top + 1].c, &levels[top].c, half);
            levels[top + 1].squarings = levels[top].squarings + half;
        }
        fp_sqr_times(scratch, &levels[top].b, n - 1 - levels[top].squarings);
        wrong = lib_not(fp_equal(scratch, &fp_stored_one));

        fp_mul_if(x, &levels[0].c, wrong, scratch);
        for (unsigned i = 0; i <= top && n > 1; i++) {
            fp_sqr(&levels[i].c, &levels[i].c);
            fp_mul_if(&levels[i].b, &levels[i].c, wrong, scratch);
        }
    }
}

#endif

LIB_CODE(fp_sqrt)
bool fp_sqrt(fp *r, const fp *a)
{
    fp x, other;
    bool is_root;

    fp_first_guess(&x, &other, a);
#if FP_TWO_ADICITY > 1
    fp_correct_guess(&x, &other);
#endif
    fp_sqr(&other, &x);
    is_root = fp_equal(&other, a);

    fp_neg(&other, &x);
    fp_select(&x, &x, &other, fp_is_odd(&x));
    fp_zero(r);
    fp_select(r, r, &x, is_root);
    return is_root;
}

/* Euler's criterion, given b = a^q: a^((p - 1) / 2) is -1 for a non-square, and otherwise 1 or 0.
 * `symbol` gets that power, and may be b. */
LIB_INLINE bool fp_meets_criterion(fp *symbol, const fp *b, fp *scratch)
{
    fp_sqr_times(symbol, b, FP_TWO_ADICITY - 1);
    fp_sqr(scratch, symbol);
    return fp_equal(scratch, symbol);
}

LIB_CODE(fp_is_square)
bool fp_is_square(const fp *a)
{
    fp b, scratch;

    fp_first_guess(&scratch, &b, a);
    return fp_meets_criterion(&b, &b, &scratch);
}

LIB_CODE(fp_inverse_root)
bool fp_inverse_root(fp *r, const fp *a)
{
    fp b, symbol, scratch;
    bool is_square;

    fp_pow_chain(r, a, fp_root_chain, FP_ROOT_CHAIN_STEPS);
    fp_sqr(&b, r);
    fp_mul(&b, &b, a); /* r^2 = b / a, and b = a^q */
    is_square = fp_meets_criterion(&symbol, &b, &scratch);
#if FP_TWO_ADICITY > 1
    fp_mul_if(&b, &fp_root_of_unity, lib_not(is_square), &scratch);
    fp_correct_guess(r, &b);
#endif
    return is_square;
}
