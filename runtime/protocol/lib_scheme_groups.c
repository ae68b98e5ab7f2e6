/* The groups as the schemes use them, with scalars in Fr. */
#include "lib_scheme.h"

LIB_CODE(lib_draw_scalars)
bool lib_draw_scalars(fr *r, size_t n, lib_random *random, void *context)
{
    for (size_t i = 0; i < n; i++) {
        if (!lib_random_scalar(&r[i], random, context)) {
            lib_zero_bytes(r, n * sizeof *r);
            return false;
        }
    }
    return true;
}

LIB_CODE(lib_g1_times)
void lib_g1_times(lib_g1 *r, const lib_g1 *a, const fr *k)
{
    uint8_t bytes[FR_BYTES];

    fr_to_bytes(bytes, k);
    lib_g1_mul(r, a, bytes, sizeof bytes);
    lib_zero_bytes(bytes, sizeof bytes);
}

LIB_CODE(lib_g2_times)
void lib_g2_times(lib_g2 *r, const lib_g2 *a, const fr *k)
{
    uint8_t bytes[FR_BYTES];

    if (a == NULL) {
        lib_g2_generator(r);
        a = r;
    }
    fr_to_bytes(bytes, k);
    lib_g2_mul(r, a, bytes, sizeof bytes);
    lib_zero_bytes(bytes, sizeof bytes);
}

LIB_CODE(lib_gt_raised)
void lib_gt_raised(lib_gt *r, const lib_gt *a, const fr *k)
{
    uint8_t bytes[FR_BYTES];

    fr_to_bytes(bytes, k);
    lib_gt_pow(r, a, bytes, sizeof bytes);
    lib_zero_bytes(bytes, sizeof bytes);
}

LIB_CODE(lib_two_pairings_cancel)
LIB_NOINLINE bool lib_two_pairings_cancel(const lib_g1 *p, const lib_g2 *q)
{
    lib_gt product;

    lib_pairing_product(&product, p, q, 2);
    return lib_gt_is_one(&product);
}

LIB_CODE(lib_add_term)
void lib_add_term(lib_terms *terms, const lib_g1 *a, const fr *k)
{
    if (k != NULL) {
        lib_g1_copy(&terms->point[terms->n], a);
        fr_to_bytes(terms->scalar + terms->n * FR_BYTES, k);
        terms->n++;
    }
}

LIB_CODE(lib_sub_term)
void lib_sub_term(lib_terms *terms, const lib_g1 *a, const fr *k)
{
    lib_g1 negated;

    lib_g1_neg(&negated, a);
    lib_add_term(terms, &negated, k);
}

LIB_CODE(lib_total)
void lib_total(lib_g1 *r, lib_terms *terms)
{
    lib_g1_msm(r, terms->point, terms->scalar, FR_BYTES, terms->n);
    lib_zero_bytes(terms, sizeof *terms);
}
