/* A Montgomery product as GMP's own mpn_powm takes it: the result is below R, not always below p.
 * LIMBS, P and NEG_INVERSE come from the command line. */
#include <gmp.h>

/* Internal, but exported. */
mp_limb_t __gmpn_redc_1(mp_ptr r, mp_ptr t, mp_srcptr p, mp_size_t n, mp_limb_t neg_inverse);

static const mp_limb_t p[LIMBS] = {P};

void peer_product(mp_limb_t *r, const mp_limb_t *a, const mp_limb_t *b)
{
    mp_limb_t t[2 * LIMBS];

    mpn_mul_n(t, a, b, LIMBS);
    if (__gmpn_redc_1(r, t, p, LIMBS, NEG_INVERSE)) {
        mpn_sub_n(r, r, p, LIMBS);
    }
}

const char *peer_version(void)
{
    return gmp_version;
}
