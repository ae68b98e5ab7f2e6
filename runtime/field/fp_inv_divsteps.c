/* Inversion by divsteps (Bernstein and Yang, "Fast constant-time gcd computation and modular
 * inversion", 2019), in the variant that starts from delta = 1/2.
 *
 * A divstep maps (delta, f, g) to
 *
 *     (1 - delta, g, (g - f) / 2)               if delta > 0 and g is odd,
 *     (1 + delta, f, (g + (g mod 2) f) / 2)     otherwise.
 *
 * From f = p and g = a, FP_DIVSTEPS steps reach g = 0 and f = +-gcd(p, a). The next B steps depend
 * only on the low B bits of f and g, so they are done on single words, and their matrix is then
 * applied to the whole numbers. Applying it also to (d, e) = (0, c), modulo p, keeps
 * d a = f c and e a = g c, which ends with d = +-c / a.
 */
#include "fp_internal.h"

/* Steps are done in runs, as long as the packing of a run's matrix into words allows, and runs in
 * batches of B = FP_DIGIT_BITS steps, as long as the multiplier allows. Numbers are held in digits
 * of B bits, of which only the top one has a sign. Thumb-1 has no long product, so C that is
 * compiled to it keeps to short ones, whatever the kernels use. */
#if LIB_LIMB_BITS == 64
#define FP_RUN_STEPS 20
#define FP_RUNS 3
typedef int64_t fp_digit;
typedef int64_t fp_signed;
__extension__ typedef __int128 fp_accumulator;
#elif LIB_SHORT_PRODUCTS || (defined(__thumb__) && !defined(__thumb2__))
#define FP_RUN_STEPS 15
#define FP_RUNS 1
typedef int16_t fp_digit;
typedef int32_t fp_signed;
typedef int32_t fp_accumulator;
#else
#define FP_RUN_STEPS 15
#define FP_RUNS 2
typedef int32_t fp_digit;
typedef int32_t fp_signed;
typedef int64_t fp_accumulator;
#endif

#define FP_ENTRY_BITS (FP_RUN_STEPS + 1)
#define FP_DIGIT_BITS (FP_RUNS * FP_RUN_STEPS)
#define FP_DIGIT_MASK (((lib_limb)1 << FP_DIGIT_BITS) - 1)
#define FP_BATCHES ((FP_DIVSTEPS + FP_DIGIT_BITS - 1) / FP_DIGIT_BITS)

/* d and e are never reduced. Each batch adds at most p / 2 to the larger of |d| and |e|, which
 * therefore stay below 2^FP_GROWTH_BITS p. */
#define FP_GROWTH_BITS (FP_BATCHES <= 62 ? 5 : 10)
#if FP_BATCHES + 2 > 2 << FP_GROWTH_BITS
#error "d and e would outgrow their digits"
#endif
#define FP_DIGITS ((FP_BITS + FP_GROWTH_BITS + FP_DIGIT_BITS) / FP_DIGIT_BITS)

typedef struct {
    fp_digit digit[FP_DIGITS];
} fp_digits;

/* n steps take (f, g) to (u f + v g, q f + r g) / 2^n, where |u| + |v| and |q| + |r| <= 2^n. */
typedef struct {
    fp_signed u, v, q, r;
} fp_matrix;

/* All ones if w, read as signed, is negative. */
LIB_INLINE lib_limb fp_sign_mask(lib_limb w)
{
    return lib_opaque((lib_limb)((fp_signed)w >> (LIB_LIMB_BITS - 1)));
}

/* Split low + high 2^FP_ENTRY_BITS. After n steps every entry is in (-2^n, 2^n], since a step
 * doubles one row and adds or subtracts the two. So with the bias, each fills its bits exactly. */
LIB_INLINE void fp_split_row(fp_signed *low, fp_signed *high, lib_limb row)
{
    const lib_limb bias = ((lib_limb)1 << FP_RUN_STEPS) - 1;

    row += bias + (bias << FP_ENTRY_BITS);
    *low = (fp_signed)((row & (2 * bias + 1)) - bias);
    *high = (fp_signed)((row >> FP_ENTRY_BITS) - bias);
}

/* What one step does. zeta is -(delta + 1/2), which is negative just when delta > 0. */
typedef struct {
    lib_limb subtract, odd, swap;
} fp_masks;

LIB_INLINE lib_limb fp_decide(fp_masks *masks, lib_limb zeta, lib_limb g)
{
    masks->subtract = fp_sign_mask(zeta);
    masks->odd = fp_sign_mask(g << (LIB_LIMB_BITS - 1));
    masks->swap = masks->subtract & masks->odd;
    return (zeta ^ masks->swap) - 1;
}

/* A step without its halving, on f and g or on their rows of the matrix. */
LIB_INLINE void fp_combine(lib_limb *f, lib_limb *g, const fp_masks *masks)
{
    *g += ((*f ^ masks->subtract) - masks->subtract) & masks->odd;
    *f += *g & masks->swap; /* f + (g - f) is the old g */
}

#if LIB_LIMB_BITS == 64

/* Give the matrix of n = FP_RUN_STEPS steps, and return the new zeta. One word holds n signed bits
 * of f and, above them, its row, scaled by 2^n so that it can be halved with the rest. */
LIB_INLINE lib_limb fp_run(fp_matrix *t, lib_limb zeta, lib_limb f, lib_limb g)
{
    const lib_limb scale = (lib_limb)1 << FP_RUN_STEPS, half = scale / 2;
    fp_masks masks;

    f = ((f + half) % scale - half) + (scale << FP_RUN_STEPS);
    g = ((g + half) % scale - half) + (scale << FP_RUN_STEPS << FP_ENTRY_BITS);
    LIB_UNROLL
    for (unsigned step = 0; step < FP_RUN_STEPS; step++) {
        zeta = fp_decide(&masks, zeta, g);
        fp_combine(&f, &g, &masks); /* |g| <= 2^(3n + 2) and a little, so it fits */
        g = (lib_limb)((fp_signed)g >> 1);
    }
    fp_split_row(&t->u, &t->v, (lib_limb)((fp_signed)(f + half) >> FP_RUN_STEPS));
    fp_split_row(&t->q, &t->r, (lib_limb)((fp_signed)(g + half) >> FP_RUN_STEPS));
    return zeta;
}

#else

/* Give the matrix of FP_RUN_STEPS steps, and return the new zeta. Each row shares one word, and
 * doubling f's row stands for halving g's. */
LIB_INLINE lib_limb fp_run(fp_matrix *t, lib_limb zeta, lib_limb f, lib_limb g)
{
    lib_limb f_row = 1, g_row = (lib_limb)1 << FP_ENTRY_BITS;
    fp_masks masks;

    for (unsigned step = FP_RUN_STEPS; step > 0; step--) {
        zeta = fp_decide(&masks, zeta, g);
        fp_combine(&f, &g, &masks);
        fp_combine(&f_row, &g_row, &masks);
        g >>= 1;
        f_row <<= 1;
    }
    fp_split_row(&t->u, &t->v, f_row);
    fp_split_row(&t->q, &t->r, g_row);
    return zeta;
}

#endif

/* Give the matrix of B steps on the low digits f and g, and return the new zeta. */
LIB_CODE(fp_divsteps)
LIB_NOINLINE static lib_limb fp_divsteps(fp_matrix *t, lib_limb zeta, lib_limb f, lib_limb g)
{
    zeta = fp_run(t, zeta, f, g);
    for (unsigned run = 1; run < FP_RUNS; run++) {
        /* The top bits are lost to the shift, but the steps that are left do not need them. */
        const lib_limb next_f = ((lib_limb)t->u * f + (lib_limb)t->v * g) >> run * FP_RUN_STEPS;
        const lib_limb next_g = ((lib_limb)t->q * f + (lib_limb)t->r * g) >> run * FP_RUN_STEPS;
        const fp_signed u = t->u, v = t->v;
        fp_matrix next;

        zeta = fp_run(&next, zeta, next_f, next_g);
        t->u = next.u * u + next.v * t->q;
        t->v = next.u * v + next.v * t->r;
        t->q = next.q * u + next.r * t->q;
        t->r = next.q * v + next.r * t->r;
    }
    return zeta;
}

/* a b. Seeing a factor that stays the same in a loop, GCC widens it beforehand and then spends
 * three multiplications on each product. */
LIB_INLINE fp_accumulator fp_product(fp_signed a, fp_signed b)
{
    return (fp_accumulator)(fp_signed)lib_opaque((lib_limb)a) * b;
}

/* Remove the low digit from a sum, and return it. */
LIB_INLINE fp_digit fp_take_digit(fp_accumulator *sum)
{
    fp_digit digit = (fp_digit)((lib_limb)*sum & FP_DIGIT_MASK);

    *sum >>= FP_DIGIT_BITS;
    return digit;
}

/* (f, g) = t (f, g) / 2^B, which is exact. */
LIB_CODE(fp_apply_exactly)
LIB_NOINLINE static void fp_apply_exactly(fp_digits *f, fp_digits *g, const fp_matrix *t)
{
    fp_accumulator f_sum = fp_product(t->u, f->digit[0]) + fp_product(t->v, g->digit[0]);
    fp_accumulator g_sum = fp_product(t->q, f->digit[0]) + fp_product(t->r, g->digit[0]);

    f_sum >>= FP_DIGIT_BITS;
    g_sum >>= FP_DIGIT_BITS;
    for (size_t i = 1; i < FP_DIGITS; i++) {
        fp_signed f_digit = f->digit[i], g_digit = g->digit[i];

        f_sum += fp_product(t->u, f_digit) + fp_product(t->v, g_digit);
        f->digit[i - 1] = fp_take_digit(&f_sum);
        g_sum += fp_product(t->q, f_digit) + fp_product(t->r, g_digit);
        g->digit[i - 1] = fp_take_digit(&g_sum);
    }
    f->digit[FP_DIGITS - 1] = (fp_digit)f_sum;
    g->digit[FP_DIGITS - 1] = (fp_digit)g_sum;
}

/* The m with |m| <= 2^(B - 1) for which sum + m p is a multiple of 2^B. */
LIB_INLINE fp_signed fp_clearing_multiple(fp_accumulator sum)
{
    const int spare_bits = LIB_LIMB_BITS - FP_DIGIT_BITS;

    return (fp_signed)((lib_limb)sum * FP_NEGATED_INVERSE << spare_bits) >> spare_bits;
}

/* (d, e) = t (d, e) / 2^B mod p. A sum stays below 2^(2B) + 2^(2B - 1) and a carry, so it fits. */
LIB_CODE(fp_apply_mod_p)
LIB_NOINLINE static void fp_apply_mod_p(
        fp_digits *d, fp_digits *e, const fp_matrix *t, const fp_digits *p)
{
    fp_accumulator d_sum = fp_product(t->u, d->digit[0]) + fp_product(t->v, e->digit[0]);
    fp_accumulator e_sum = fp_product(t->q, d->digit[0]) + fp_product(t->r, e->digit[0]);
    const fp_signed d_multiple = fp_clearing_multiple(d_sum);
    const fp_signed e_multiple = fp_clearing_multiple(e_sum);

    d_sum = (d_sum + fp_product(d_multiple, p->digit[0])) >> FP_DIGIT_BITS;
    e_sum = (e_sum + fp_product(e_multiple, p->digit[0])) >> FP_DIGIT_BITS;
    for (size_t i = 1; i < FP_DIGITS; i++) {
        fp_signed d_digit = d->digit[i], e_digit = e->digit[i];

        d_sum += fp_product(t->u, d_digit) + fp_product(t->v, e_digit);
        d_sum += fp_product(d_multiple, p->digit[i]);
        d->digit[i - 1] = fp_take_digit(&d_sum);
        e_sum += fp_product(t->q, d_digit) + fp_product(t->r, e_digit);
        e_sum += fp_product(e_multiple, p->digit[i]);
        e->digit[i - 1] = fp_take_digit(&e_sum);
    }
    d->digit[FP_DIGITS - 1] = (fp_digit)d_sum;
    e->digit[FP_DIGITS - 1] = (fp_digit)e_sum;
}

LIB_CODE(fp_to_digits)
static void fp_to_digits(fp_digits *r, const fp *a)
{
    for (size_t i = 0, bit = 0; i < FP_DIGITS; i++, bit += FP_DIGIT_BITS) {
        size_t limb = bit / LIB_LIMB_BITS, shift = bit % LIB_LIMB_BITS;
        lib_limb bits = limb < FP_LIMBS ? a->limb[limb] >> shift : 0;

        if (shift != 0 && limb + 1 < FP_LIMBS) {
            bits |= a->limb[limb + 1] << (LIB_LIMB_BITS - shift);
        }
        r->digit[i] = (fp_digit)(lib_opaque(bits) & FP_DIGIT_MASK);
    }
}

/* r = sign d / F mod p. Adding 2^FP_GROWTH_BITS p gives a positive number, which the digits still
 * hold and which is far inside the range of fp_reduce. */
LIB_CODE(fp_from_digits)
LIB_NOINLINE static void fp_from_digits(
        fp *r, fp_signed sign, const fp_digits *d, const fp_digits *p)
{
    fp_wide wide;
    fp_accumulator sum = 0;

    fp_zero(r);
    fp_join(&wide, r, r);
    for (size_t i = 0, bit = 0; i < FP_DIGITS; i++, bit += FP_DIGIT_BITS) {
        size_t limb = bit / LIB_LIMB_BITS, shift = bit % LIB_LIMB_BITS;
        lib_limb digit;

        sum += fp_product(sign, d->digit[i]) + fp_product(1 << FP_GROWTH_BITS, p->digit[i]);
        digit = (lib_limb)fp_take_digit(&sum);
        wide.limb[limb] |= digit << shift;
        if (shift != 0 && limb + 1 < 2 * FP_LIMBS) {
            wide.limb[limb + 1] |= digit >> (LIB_LIMB_BITS - shift);
        }
    }
    fp_reduce(r, &wide);
}

/* The limbs hold a F, and the last reduction divides by F, so c = F^3 gives the stored form F / a.
 * For a = 0, d stays 0. */
LIB_CODE(fp_inv)
void fp_inv(fp *r, const fp *a)
{
    fp_digits p, f, g, d, e;
    fp_matrix t;
    lib_limb zeta = (lib_limb)-1;

    fp_to_digits(&p, &fp_modulus);
    fp_to_digits(&f, &fp_modulus);
    fp_to_digits(&g, a); /* a is read for the last time, so r is free as scratch */
    fp_zero(r);
    fp_to_digits(&d, r);
    fp_times_factor(r, &fp_factor_squared);
    fp_to_digits(&e, r);

    for (unsigned batch = 0; batch < FP_BATCHES; batch++) {
        zeta = fp_divsteps(&t, zeta, (lib_limb)f.digit[0], (lib_limb)g.digit[0]);
        fp_apply_exactly(&f, &g, &t);
        fp_apply_mod_p(&d, &e, &t, &p);
    }
    fp_from_digits(r, (fp_signed)(fp_sign_mask((lib_limb)f.digit[FP_DIGITS - 1]) | 1), &d, &p);
}
