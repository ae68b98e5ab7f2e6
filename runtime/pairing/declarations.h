/* The optimal ate pairing e. Points must be in G1 and G2, and may be infinity; n may be 0.
 *
 * Functions without "exact" in their name give e^m, as other fast libraries do. m is
 * 2u (6u^2 + 3u + 1) on a BN curve and 3 on a BLS12 curve, and e^m is a pairing too. */
void lib_pairing(lib_gt *r, const lib_g1 *p, const lib_g2 *q);
void lib_pairing_exact(lib_gt *r, const lib_g1 *p, const lib_g2 *q);

/* r = the product of the pairings of p[i] and q[i], for i < n, with one final exponentiation. */
void lib_pairing_product(lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n);

/* r[i] = the pairing of p[i] and q[i], for i < n, with shared inversions. */
void lib_pairing_batch(lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n);

/* The two above share work among as many pairs as fit their bounded stack. These share it among
 * all, and use scratch[0..n), whose members are not part of the API. */
typedef struct {
    fp px, py;
    fp2 qx, qy;
    lib_g2 t;
    fp2 running_product;
} lib_pairing_scratch;

void lib_pairing_product_with(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n, lib_pairing_scratch *scratch);
void lib_pairing_batch_with(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, size_t n, lib_pairing_scratch *scratch);

/* All that a pairing needs of a fixed q. It is as secret as q. */
typedef struct {
    struct {
        fp2 slope, constant;
    } line[LIB_MILLER_LINES];
} lib_g2_prepared;

void lib_g2_prepare(lib_g2_prepared *r, const lib_g2 *q);
void lib_pairing_prepared(lib_gt *r, const lib_g1 *p, const lib_g2_prepared *q);
void lib_pairing_product_prepared(lib_gt *r, const lib_g1 *p, const lib_g2_prepared *q, size_t n);

/* The first half of a product of n pairings. The results differ by factors that the second half
 * removes, and may be multiplied together before it. lib_miller_loop takes the coordinates that
 * are cheaper on this target, for this n. */
void lib_miller_loop(fp12 *f, const lib_g1 *p, const lib_g2 *q, size_t n);
void lib_miller_loop_affine(fp12 *f, const lib_g1 *p, const lib_g2 *q, size_t n);
void lib_miller_loop_projective(fp12 *f, const lib_g1 *p, const lib_g2 *q, size_t n);
void lib_miller_loop_prepared(fp12 *f, const lib_g1 *p, const lib_g2_prepared *q, size_t n);

/* The second half, for f other than 0: r = f^(m (p^12 - 1) / r), without the m if exact. */
void lib_final_exp(lib_gt *r, const fp12 *f);
void lib_final_exp_low_memory(lib_gt *r, const fp12 *f);
void lib_final_exp_exact(lib_gt *r, const fp12 *f);
