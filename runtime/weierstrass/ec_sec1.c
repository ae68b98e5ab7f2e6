/* Points in the forms of SEC 1, section 2.3. Only the length steers the decoder. */
#include "ec_internal.h"

#define EC_TAG_COMPRESSED 2u /* plus the parity of y */
#define EC_TAG_UNCOMPRESSED 4u

/* y = the root of x^3 + a x + b with that parity. Refuses if there is none. */
LIB_CODE(ec_solve_y)
LIB_NOINLINE static bool ec_solve_y(fp *y, const fp *x, bool odd)
{
    fp t;
    bool valid;

    fp_sqr(&t, x);
#ifdef EC_HAS_A
    fp_add(&t, &t, &ec_a);
#endif
    fp_mul(&t, &t, x);
    fp_add(&t, &t, &ec_b);
    valid = fp_sqrt(y, &t);
    fp_neg(&t, y);
    fp_select(y, y, &t, odd);
    return valid;
}

LIB_CODE(ec_from_sec1)
bool ec_from_sec1(ec *r, const uint8_t *in, size_t len)
{
    ec point;
    bool valid;

    if (len != EC_SEC1_BYTES && len != EC_SEC1_COMPRESSED_BYTES) {
        ec_infinity(r);
        return len == 1 && lib_same(in[0], 0);
    }
    valid = fp_from_bytes(&point.x, in + 1);
    if (len == EC_SEC1_BYTES) {
        valid = lib_both(valid, lib_same(in[0], EC_TAG_UNCOMPRESSED));
        valid = lib_both(valid, fp_from_bytes(&point.y, in + 1 + FP_BYTES));
    } else {
        valid = lib_both(valid, lib_same(in[0] & ~1u, EC_TAG_COMPRESSED));
        valid = lib_both(valid, ec_solve_y(&point.y, &point.x, lib_low_bit(in[0])));
    }
    /* y = 0, which has no odd form, is outside the subgroup. */
    fp_one(&point.z);
    valid = lib_both(valid, ec_in_subgroup(&point));
    ec_infinity(r);
    ec_select(r, r, &point, valid);
    return valid;
}

/* The coordinates of infinity come out as 0, so only its tag is left to clear. */
LIB_CODE(ec_to_sec1)
bool ec_to_sec1(uint8_t *out, const ec *a)
{
    bool finite = lib_not(ec_is_infinity(a));

    ec_to_bytes(out + 1, a);
    out[0] = (uint8_t)(lib_opaque(finite) * EC_TAG_UNCOMPRESSED);
    return finite;
}

LIB_CODE(ec_to_sec1_compressed)
bool ec_to_sec1_compressed(uint8_t *out, const ec *a)
{
    fp x, y;
    bool finite = lib_not(ec_is_infinity(a));

    ec_to_affine(&x, &y, a);
    fp_to_bytes(out + 1, &x);
    out[0] = (uint8_t)(lib_opaque(finite) * EC_TAG_COMPRESSED + lib_opaque(fp_is_odd(&y)));
    return finite;
}
