/* Points as bytes, and the checks on what comes in. A decoder does all its work whatever it reads.
 */
#include "ec_internal.h"

/* The flags of a compressed point. They share the first byte with x, if p leaves room. */
#define EC_FLAG_COMPRESSED 0x80u
#define EC_FLAG_INFINITY 0x40u
#define EC_FLAG_LARGER 0x20u
#define EC_FLAGS (EC_FLAG_COMPRESSED | EC_FLAG_INFINITY | EC_FLAG_LARGER)
#define EC_X_OFFSET (EC_COMPRESSED_BYTES - FQ_BYTES)

/* Zero r unless `keep`, and return `keep`. */
LIB_CODE(ec_keep_if)
static bool ec_keep_if(ec *r, bool keep)
{
    fq zero;

    fq_zero(&zero);
    fq_select(&r->x, &zero, &r->x, keep);
    fq_select(&r->y, &zero, &r->y, keep);
    fq_select(&r->z, &zero, &r->z, keep);
    return keep;
}

LIB_CODE(ec_keep_if_in_subgroup)
static bool ec_keep_if_in_subgroup(ec *r, bool decoded)
{
    return ec_keep_if(r, lib_both(decoded, ec_in_subgroup(r)));
}

/* (0, 0) is free to mean infinity, because it is never in the subgroup. */
LIB_CODE(ec_from_affine_on_curve)
bool ec_from_affine_on_curve(ec *r, const fq *x, const fq *y)
{
    ec point;

    fq_copy(&point.x, x);
    fq_copy(&point.y, y);
    fq_one(&point.z);
    fq_select(&point.z, &point.z, x, lib_both(fq_is_zero(x), fq_is_zero(y)));
    ec_copy(r, &point);
    return ec_keep_if(r, ec_is_on_curve(r));
}

LIB_CODE(ec_from_affine)
bool ec_from_affine(ec *r, const fq *x, const fq *y)
{
    return ec_keep_if_in_subgroup(r, ec_from_affine_on_curve(r, x, y));
}

LIB_CODE(ec_from_bytes_on_curve)
bool ec_from_bytes_on_curve(ec *r, const uint8_t *in)
{
    bool valid = fq_from_bytes(&r->x, in);

    valid = lib_both(valid, fq_from_bytes(&r->y, in + FQ_BYTES));
    valid = lib_both(valid, ec_from_affine_on_curve(r, &r->x, &r->y));
    return ec_keep_if(r, valid);
}

LIB_CODE(ec_from_bytes)
bool ec_from_bytes(ec *r, const uint8_t *in)
{
    return ec_keep_if_in_subgroup(r, ec_from_bytes_on_curve(r, in));
}

LIB_CODE(ec_to_bytes)
void ec_to_bytes(uint8_t *out, const ec *a)
{
    fq x, y;

    ec_to_affine(&x, &y, a);
    fq_to_bytes(out, &x);
    fq_to_bytes(out + FQ_BYTES, &y);
}

#ifndef EC_HAS_SEC1

/* The compressed format writes and compares c1 before c0. */
LIB_INLINE void ec_reverse_coefficients(fq *a)
{
#if EC_DEGREE == 2
    fp_swap(&a->c0, &a->c1, true);
#else
    (void)a;
#endif
}

/* Whether y comes after -y. A number c is above p - c just when 2 c mod p is odd. */
LIB_CODE(ec_is_larger)
static bool ec_is_larger(const fq *y)
{
    fq twice;

    fq_add(&twice, y, y);
    ec_reverse_coefficients(&twice);
    return fq_is_odd(&twice);
}

LIB_CODE(ec_to_compressed)
void ec_to_compressed(uint8_t *out, const ec *a)
{
    fq x, y;
    lib_limb flags = EC_FLAG_COMPRESSED | lib_opaque(ec_is_infinity(a)) * EC_FLAG_INFINITY;

    ec_to_affine(&x, &y, a);
    flags |= lib_opaque(ec_is_larger(&y)) * EC_FLAG_LARGER;
    ec_reverse_coefficients(&x);
    out[0] = 0;
    fq_to_bytes(out + EC_X_OFFSET, &x);
    out[0] |= (uint8_t)flags;
}

/* Read x from under the flags. Refuses a value >= p, and any other bit in a byte of flags alone. */
LIB_CODE(ec_read_x)
static bool ec_read_x(fq *x, const uint8_t *in)
{
    uint8_t bytes[EC_COMPRESSED_BYTES];
    bool valid;

    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)lib_opaque(in[i]);
    }
    bytes[0] &= (uint8_t)~EC_FLAGS;
    valid = fq_from_bytes(x, bytes + EC_X_OFFSET);
    ec_reverse_coefficients(x);
    return EC_X_OFFSET == 0 ? valid : lib_both(valid, lib_same(bytes[0], 0));
}

LIB_CODE(ec_from_compressed_on_curve)
bool ec_from_compressed_on_curve(ec *r, const uint8_t *in)
{
    fq t;
    bool infinite = lib_low_bit(in[0] / EC_FLAG_INFINITY);
    bool larger = lib_low_bit(in[0] / EC_FLAG_LARGER);
    bool valid = lib_both(lib_low_bit(in[0] / EC_FLAG_COMPRESSED), ec_read_x(&r->x, in));

    /* Infinity must have x = 0, and gets y = z = 0. */
    valid = lib_both(valid, lib_either(lib_not(infinite), fq_is_zero(&r->x)));
    fq_one(&r->z);
    fq_select(&r->z, &r->z, &r->x, infinite);
    fq_sqr(&t, &r->x);
    fq_mul(&t, &t, &r->x);
    fq_add(&t, &t, &ec_b);
    fq_select(&t, &t, &r->x, infinite);
    valid = lib_both(valid, fq_sqrt(&r->y, &t));

    fq_neg(&t, &r->y);
    fq_select(&r->y, &t, &r->y, lib_same(ec_is_larger(&r->y), larger));
    /* y = 0 is not the larger root, whichever way it is turned. */
    return ec_keep_if(r, lib_both(valid, lib_not(lib_both(larger, fq_is_zero(&r->y)))));
}

LIB_CODE(ec_from_compressed)
bool ec_from_compressed(ec *r, const uint8_t *in)
{
    return ec_keep_if_in_subgroup(r, ec_from_compressed_on_curve(r, in));
}

#endif
