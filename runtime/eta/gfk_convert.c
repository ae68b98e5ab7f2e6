/* The public functions of the tower that lanes have no use for. */
#include "gfk_internal.h"

LIB_CODE(gfk_from_bytes)
bool gfk_from_bytes(gfk *r, const uint8_t *in)
{
    bool accepted = true;

    for (size_t i = 0; i < GFK_DEGREE; i++) {
        accepted = lib_both(accepted, gf_from_bytes(&r->c[i], in + i * GF_BYTES));
    }
    if (!accepted) {
        gfk_zero(r);
    }
    return accepted;
}

LIB_CODE(gfk_to_bytes)
void gfk_to_bytes(uint8_t *out, const gfk *a)
{
    for (size_t i = 0; i < GFK_DEGREE; i++) {
        gf_to_bytes(out + i * GF_BYTES, &a->c[i]);
    }
}

LIB_CODE(gfk_equal)
bool gfk_equal(const gfk *a, const gfk *b)
{
    bool equal = true;

    for (size_t i = 0; i < GFK_DEGREE; i++) {
        equal = lib_both(equal, gf_equal(&a->c[i], &b->c[i]));
    }
    return equal;
}

LIB_CODE(gfk_inv)
void gfk_inv(gfk *r, const gfk *a)
{
    gfk inverse;

    gfk_inv_apart(&inverse, a);
    gfk_copy(r, &inverse);
}

LIB_CODE(gfk_pow_q)
void gfk_pow_q(gfk *r, const gfk *a)
{
    gfk_copy(r, a);
    gfk_turn(r, GF_DEGREE % GFK_DEGREE);
}

LIB_CODE(lib_eta_final_exp)
void lib_eta_final_exp(gfk *r, const gfk *a)
{
    gfk_copy(r, a);
    gfk_final_exp(r, false);
}
