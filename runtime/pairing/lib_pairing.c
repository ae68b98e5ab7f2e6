/* Pairings, products and batches of them, and their Miller loops. */
#include "lib_miller.h"

typedef void lib_runner(const lib_loops *loops);

LIB_CODE(lib_run_cheapest)
static void lib_run_cheapest(const lib_loops *loops)
{
#if LIB_AFFINE_FROM > 0
    if (loops->n >= LIB_AFFINE_FROM) {
        lib_run_affine(loops);
        return;
    }
#endif
    lib_run_projective(loops);
}

LIB_CODE(lib_loop_together)
static void lib_loop_together(fp12 *f, lib_runner *run, const lib_g1 *p, const lib_g2 *q,
        const lib_g2_prepared *prepared, size_t n, lib_pair *pairs)
{
    lib_loops loops;

    if (n == 0) {
        fp12_one(f);
        return;
    }
    lib_set_pairs(pairs, p, q, n);
    lib_set_loops(&loops, f, pairs, n);
    loops.prepared = prepared;
    run(&loops);
}

/* The frame of a loop is gone before the final exponentiation needs its own. */
LIB_CODE(lib_loop_alone)
LIB_NOINLINE static void lib_loop_alone(
        fp12 *f, lib_runner *run, const lib_g1 *p, const lib_g2 *q, const lib_g2_prepared *prepared)
{
    lib_pair pair;

    lib_loop_together(f, run, p, q, prepared, 1, &pair);
}

/* How many of n pairs go into the next group. Hidden, or the optimiser may divide. */
LIB_INLINE size_t lib_group_size(size_t n)
{
    size_t most = (size_t)lib_opaque(LIB_PAIRS_ON_STACK);

    return n < most ? n : most;
}

/* Either q or prepared is null, unless n = 0. */
LIB_CODE(lib_loop_in_groups)
LIB_NOINLINE static void lib_loop_in_groups(fp12 *f, lib_runner *run, const lib_g1 *p,
        const lib_g2 *q, const lib_g2_prepared *prepared, size_t n)
{
    lib_pair pairs[LIB_PAIRS_ON_STACK];
    fp12 factor;
    size_t size = lib_group_size(n);

    lib_loop_together(f, run, p, q, prepared, size, pairs);
    for (size_t done = size; done < n; done += size) {
        size = lib_group_size(n - done);
        lib_loop_together(&factor, run, p + done, q ? q + done : NULL,
                prepared ? prepared + done : NULL, size, pairs);
        fp12_mul(f, f, &factor);
    }
}

LIB_CODE(lib_miller_loop)
void lib_miller_loop(fp12 *f, const lib_g1 *p, const lib_g2 *q, size_t n)
{
    lib_loop_in_groups(f, lib_run_cheapest, p, q, NULL, n);
}

LIB_CODE(lib_miller_loop_affine)
void lib_miller_loop_affine(fp12 *f, const lib_g1 *p, const lib_g2 *q, size_t n)
{
    lib_loop_in_groups(f, lib_run_affine, p, q, NULL, n);
}

LIB_CODE(lib_miller_loop_projective)
void lib_miller_loop_projective(fp12 *f, const lib_g1 *p, const lib_g2 *q, size_t n)
{
    lib_loop_in_groups(f, lib_run_projective, p, q, NULL, n);
}

LIB_CODE(lib_miller_loop_prepared)
void lib_miller_loop_prepared(fp12 *f, const lib_g1 *p, const lib_g2_prepared *q, size_t n)
{
    lib_loop_in_groups(f, lib_run_prepared, p, NULL, q, n);
}

/* Choosing here, not in lib_run_cheapest, lets the linker drop the other coordinates. */
#define LIB_RUN_ALONE (LIB_AFFINE_FROM == 1 ? lib_run_affine : lib_run_projective)

LIB_CODE(lib_pairing)
void lib_pairing(lib_gt *r, const lib_g1 *p, const lib_g2 *q)
{
    lib_loop_alone(&r->value, LIB_RUN_ALONE, p, q, NULL);
    lib_final_exp(r, &r->value);
}

LIB_CODE(lib_pairing_exact)
void lib_pairing_exact(lib_gt *r, const lib_g1 *p, const lib_g2 *q)
{
    lib_loop_alone(&r->value, LIB_RUN_ALONE, p, q, NULL);
    lib_final_exp_exact(r, &r->value);
}

LIB_CODE(lib_pairing_prepared)
void lib_pairing_prepared(lib_gt *r, const lib_g1 *p, const lib_g2_prepared *q)
{
    lib_loop_alone(&r->value, lib_run_prepared, p, NULL, q);
    lib_final_exp(r, &r->value);
}

LIB_CODE(lib_pairing_product)
void lib_pairing_product(lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n)
{
    lib_miller_loop(&r->value, p, q, n);
    lib_final_exp(r, &r->value);
}

LIB_CODE(lib_pairing_product_prepared)
void lib_pairing_product_prepared(lib_gt *r, const lib_g1 *p, const lib_g2_prepared *q, size_t n)
{
    lib_miller_loop_prepared(&r->value, p, q, n);
    lib_final_exp(r, &r->value);
}

LIB_CODE(lib_pairing_product_with)
void lib_pairing_product_with(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n, lib_pairing_scratch *scratch)
{
    lib_loop_together(&r->value, lib_run_cheapest, p, q, NULL, n, scratch);
    lib_final_exp(r, &r->value);
}

LIB_CODE(lib_pairing_batch_with)
void lib_pairing_batch_with(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n, lib_pairing_scratch *scratch)
{
    lib_loops loops;

    if (n == 0) {
        return;
    }
    lib_set_pairs(scratch, p, q, n);
    lib_set_loops(&loops, NULL, scratch, n);
    loops.each = r;
    lib_run_cheapest(&loops);
    for (size_t i = 0; i < n; i++) {
        lib_final_exp(&r[i], &r[i].value);
    }
}

LIB_CODE(lib_pairing_batch)
void lib_pairing_batch(lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n)
{
    lib_pair pairs[LIB_PAIRS_ON_STACK];

    for (size_t done = 0, size; done < n; done += size) {
        size = lib_group_size(n - done);
        lib_pairing_batch_with(r + done, p + done, q + done, size, pairs);
    }
}
