/* The Miller loop of the optimal ate pairing (Vercauteren 2010), for n = 6u + 2 or, on BLS12, u:
 *
 *     T = d Q for the top digit d of n;  f = 1
 *     for each lower digit d:
 *         f = f^2 line(T, T);  T = 2 T
 *         if d is not 0:  f = f line(T, d Q);  T = T + d Q
 *     on a BN curve:  f = f line(T, psi(Q)) line(T + psi(Q), -psi^2(Q))
 *
 * The digits are those of n itself, so a negative n needs no conjugation at the end. One walk
 * serves every kind of step.
 */
#include "lib_miller.h"

typedef struct {
    const lib_loops *loops;
    lib_g2_prepared *recording; /* for lib_record_step */
    size_t line;                /* how many steps are done */
} lib_walk;

typedef void lib_step(const lib_walk *walk, bool doubling);

LIB_INLINE fp12 *lib_value_of(const lib_loops *loops, size_t pair)
{
    return loops->each ? &loops->each[pair].value : loops->f;
}

/* Whether this pair's line is the first factor of its value. */
LIB_INLINE bool lib_starts_value(const lib_walk *walk, size_t pair)
{
    return walk->line == 0 && (pair == 0 || walk->loops->each);
}

LIB_CODE(lib_square_values)
static void lib_square_values(const lib_loops *loops)
{
    size_t values = loops->each ? loops->n : loops->f ? 1 : 0;

    for (size_t i = 0; i < values; i++) {
        fp12_sqr(lib_value_of(loops, i), lib_value_of(loops, i));
    }
}

/* Turn each pair's Q from `sign` times the given point to `wanted` times it. */
LIB_CODE(lib_turn_q)
static int lib_turn_q(const lib_loops *loops, int sign, int wanted)
{
    for (size_t i = 0; i < loops->n && sign != wanted; i++) {
        fp2_neg(&loops->pairs[i].qy, &loops->pairs[i].qy);
    }
    return wanted;
}

LIB_INLINE void lib_apply_psi(const lib_loops *loops)
{
    for (size_t i = 0; i < loops->n && !loops->prepared; i++) {
        fp2_psi(&loops->pairs[i].qx, &loops->pairs[i].qy);
    }
}

LIB_CODE(lib_walk_digits)
static void lib_walk_digits(const lib_loops *loops, lib_step *step, lib_g2_prepared *recording)
{
    int sign = 1;
    lib_walk walk;

    walk.loops = loops;
    walk.recording = recording;
    walk.line = 0;
    for (size_t i = LIB_LOOP_DIGITS - 1; i-- > 0;) {
        if (walk.line > 0) {
            lib_square_values(loops);
        }
        step(&walk, true);
        walk.line++;
        if (lib_loop_digits[i] != 0) {
            sign = lib_turn_q(loops, sign, lib_loop_digits[i]);
            step(&walk, false);
            walk.line++;
        }
    }
    for (int wanted = 1; LIB_IS_BN && wanted >= -1; wanted -= 2) {
        lib_apply_psi(loops);
        sign = lib_turn_q(loops, sign, wanted);
        step(&walk, false);
        walk.line++;
    }
    if (!LIB_IS_BN) {
        lib_turn_q(loops, sign, 1);
    }
}

/* Two lines of one value are multiplied together first, which saves 2 of 26 products in Fp2. */
LIB_CODE(lib_mul_two_lines)
LIB_NOINLINE static void lib_mul_two_lines(fp12 *f, const fp12_line *lines, bool starts)
{
    fp12 product;

    fp12_mul_lines(starts ? f : &product, &lines[0], &lines[1]);
    if (!starts) {
        fp12_mul(f, f, &product);
    }
}

LIB_CODE(lib_projective_step)
static void lib_projective_step(const lib_walk *walk, bool doubling)
{
    const lib_loops *loops = walk->loops;
    fp12_line lines[1 + LIB_PAIRED_LINES];

    for (size_t i = 0, taken; i < loops->n; i += taken) {
        fp12 *f = lib_value_of(loops, i);

        taken = LIB_PAIRED_LINES && !loops->each && i + 1 < loops->n ? 2 : 1;
        for (size_t j = 0; j < taken; j++) {
            if (doubling) {
                lib_tangent_and_double(&lines[j], &loops->pairs[i + j]);
#if !LIB_SMALL
            } else if (walk->line + 1 == LIB_MILLER_LINES) {
                lib_chord(&lines[j], &loops->pairs[i + j]);
#endif
            } else {
                lib_chord_and_add(&lines[j], &loops->pairs[i + j]);
            }
        }
        if (taken == 2) {
            lib_mul_two_lines(f, lines, lib_starts_value(walk, i));
        } else if (lib_starts_value(walk, i)) {
            fp12_from_line(f, lines);
        } else {
            fp12_mul_line(f, f, lines);
        }
    }
}

LIB_CODE(lib_whole_step)
static void lib_whole_step(const lib_walk *walk, bool doubling)
{
    fp12_line line;

    if (doubling) {
        lib_tangent_and_double(&line, walk->loops->pairs);
    } else {
        lib_chord_and_add(&line, walk->loops->pairs);
    }
    fp12_mul_line(walk->loops->f, walk->loops->f, &line);
}

/* Multiply by the line y = slope x - constant at P. `line` is scratch, and may hold the two. */
LIB_CODE(lib_mul_affine_line)
static void lib_mul_affine_line(
        const lib_walk *walk, size_t pair, fp12_line *line, const fp2 *slope, const fp2 *constant)
{
    fp12 *f = lib_value_of(walk->loops, pair);

    fp2_mul_fp(&line->x, slope, &walk->loops->pairs[pair].px);
    fp2_mul_fp(&line->c, constant, &walk->loops->pairs[pair].py);
    if (lib_starts_value(walk, pair)) {
        fp2_one(&line->y);
        fp12_from_line(f, line);
    } else {
        fp12_mul_affine_line(f, f, line);
    }
}

LIB_CODE(lib_affine_step)
static void lib_affine_step(const lib_walk *walk, bool doubling)
{
    fp12_line line;

    lib_find_slopes(walk->loops->pairs, walk->loops->n, doubling);
    for (size_t i = 0; i < walk->loops->n; i++) {
        lib_follow_slope(&line.x, &line.c, &walk->loops->pairs[i], doubling);
        lib_mul_affine_line(walk, i, &line, &line.x, &line.c);
    }
}

LIB_CODE(lib_prepared_step)
static void lib_prepared_step(const lib_walk *walk, bool doubling)
{
    const lib_g2_prepared *q = walk->loops->prepared;
    fp12_line line;

    (void)doubling;
    for (size_t i = 0; i < walk->loops->n; i++) {
        lib_mul_affine_line(
                walk, i, &line, &q[i].line[walk->line].slope, &q[i].line[walk->line].constant);
    }
}

LIB_CODE(lib_record_step)
static void lib_record_step(const lib_walk *walk, bool doubling)
{
    lib_g2_prepared *r = walk->recording;

    lib_find_slopes(walk->loops->pairs, 1, doubling);
    lib_follow_slope(&r->line[walk->line].slope, &r->line[walk->line].constant, walk->loops->pairs,
            doubling);
}

LIB_CODE(lib_run_projective)
void lib_run_projective(const lib_loops *loops)
{
    lib_walk_digits(loops, lib_projective_step, NULL);
}

LIB_CODE(lib_run_to_the_end)
void lib_run_to_the_end(fp12 *f, lib_pair *pair)
{
    lib_loops loops;

    fp12_one(f);
    lib_set_loops(&loops, f, pair, 1);
    lib_walk_digits(&loops, lib_whole_step, NULL);
}

LIB_CODE(lib_run_affine)
void lib_run_affine(const lib_loops *loops)
{
    lib_walk_digits(loops, lib_affine_step, NULL);
}

LIB_CODE(lib_run_prepared)
void lib_run_prepared(const lib_loops *loops)
{
    lib_walk_digits(loops, lib_prepared_step, NULL);
}

/* Infinity gets lines with a slope and a constant of 0, whose values lie in Fp4. */
LIB_CODE(lib_g2_prepare)
void lib_g2_prepare(lib_g2_prepared *r, const lib_g2 *q)
{
    bool is_infinity = fp2_is_zero(&q->z);
    lib_g1 p; /* any finite point would do */
    lib_pair pair;
    lib_loops loops;

    lib_g1_generator(&p);
    lib_set_pair(&pair, &p, q);
    lib_set_loops(&loops, NULL, &pair, 1);
    lib_walk_digits(&loops, lib_record_step, r);
    for (size_t i = 0; i < LIB_MILLER_LINES; i++) {
        /* If it is chosen, z is 0. */
        fp2_select(&r->line[i].slope, &r->line[i].slope, &q->z, is_infinity);
        fp2_select(&r->line[i].constant, &r->line[i].constant, &q->z, is_infinity);
    }
}
