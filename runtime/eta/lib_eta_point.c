/* Points on y^2 + y = x^3 + x in characteristic 2, and on y^2 = x^3 - x + 1 in characteristic 3. */
#include "lib_eta_point.h"

LIB_CODE(lib_eta_read_point)
bool lib_eta_read_point(gf *x, gf *y, const uint8_t *in)
{
    const bool canonical = lib_both(gf_from_bytes(x, in), gf_from_bytes(y, in + GF_BYTES));
    gf left, right;

    gf_sqr(&left, y);
#if GF_CHARACTERISTIC == 2
    gf_add(&left, &left, y);
    gf_sqr(&right, x);
    gf_mul(&right, &right, x);
#else
    gf_cube(&right, x);
    gf_add(&right, &right, &gf_stored_one);
#endif
    gf_sub(&right, &right, x);
    return lib_both(canonical, gf_equal(&left, &right));
}

LIB_CODE(lib_eta_point_zero)
static void lib_eta_point_zero(lib_eta_point *r)
{
    gf_zero(&r->x);
    gf_zero(&r->y);
    gf_zero(&r->z);
}

/* r = c ? b : a. */
LIB_CODE(lib_eta_point_select)
static void lib_eta_point_select(
        lib_eta_point *r, const lib_eta_point *a, const lib_eta_point *b, bool c)
{
    gf_select(&r->x, &a->x, &b->x, c);
    gf_select(&r->y, &a->y, &b->y, c);
    gf_select(&r->z, &a->z, &b->z, c);
}

LIB_CODE(lib_eta_point_from_bytes)
bool lib_eta_point_from_bytes(lib_eta_point *r, const uint8_t *in)
{
    if (in != NULL && lib_eta_read_point(&r->x, &r->y, in)) {
        gf_one(&r->z);
        return true;
    }
    lib_eta_point_zero(r);
    return in == NULL;
}

LIB_CODE(lib_eta_point_to_bytes)
bool lib_eta_point_to_bytes(uint8_t *out, const lib_eta_point *a)
{
    gf inverse, coordinate;

    gf_inv(&inverse, &a->z); /* 0 for the identity, whose bytes are then 0 too */
    gf_mul(&coordinate, &a->x, &inverse);
    gf_to_bytes(out, &coordinate);
    gf_mul(&coordinate, &a->y, &inverse);
    gf_to_bytes(out + GF_BYTES, &coordinate);
    return !gf_is_zero(&inverse);
}

LIB_CODE(lib_eta_point_neg)
void lib_eta_point_neg(lib_eta_point *r, const lib_eta_point *a)
{
    gf_copy(&r->x, &a->x);
#if GF_CHARACTERISTIC == 2
    gf_add(&r->y, &a->y, &a->z);
#else
    gf_neg(&r->y, &a->y);
#endif
    gf_copy(&r->z, &a->z);
}

/* If the chord's slope rise / run is 0 / 0, put the tangent's in its place: x^2 + 1, or 1 / y. */
LIB_CODE(lib_eta_take_tangent)
static void lib_eta_take_tangent(gf *rise, gf *run, const lib_eta_point *a)
{
    const bool same = lib_both(gf_is_zero(rise), gf_is_zero(run));
#if GF_CHARACTERISTIC == 2
    gf square;

    gf_add(&square, &a->x, &a->z);
    gf_sqr(&square, &square);
    gf_select(rise, rise, &square, same);
    gf_sqr(&square, &a->z);
    gf_select(run, run, &square, same);
#else

    gf_select(rise, rise, &a->z, same);
    gf_select(run, run, &a->y, same);
#endif
}

/* With the slope l, x = l^2 - x1 - x2, and the sum is -(x, y1 + l (x - x1)). No point has the
 * order 2, so only a = -b gives run = 0, and with it z = 0. */
LIB_CODE(lib_eta_point_add)
void lib_eta_point_add(lib_eta_point *r, const lib_eta_point *a, const lib_eta_point *b)
{
    const bool a_is_identity = gf_is_zero(&a->z), b_is_identity = gf_is_zero(&b->z);
    lib_eta_point sum;
    gf x1, x2, rise, run, t;

    /* Both points over the denominator sum.z, with y1 in sum.y. */
    gf_mul(&sum.z, &a->z, &b->z);
    gf_mul(&x1, &a->x, &b->z);
    gf_mul(&x2, &b->x, &a->z);
    gf_mul(&sum.y, &a->y, &b->z);
    gf_mul(&rise, &b->y, &a->z);
    gf_sub(&rise, &rise, &sum.y);
    gf_sub(&run, &x2, &x1);
    lib_eta_take_tangent(&rise, &run, a);

    /* x1 and x, over sum.z run^2. */
    gf_sqr(&t, &run);
    gf_add(&x2, &x2, &x1);
    gf_mul(&x2, &x2, &t);
    gf_mul(&x1, &x1, &t);
    gf_sqr(&sum.x, &rise);
    gf_mul(&sum.x, &sum.x, &sum.z);
    gf_sub(&sum.x, &sum.x, &x2);

    /* All over sum.z run^3. */
    gf_mul(&t, &t, &run);
    gf_sub(&x1, &sum.x, &x1);
    gf_mul(&x1, &x1, &rise);
    gf_mul(&sum.y, &sum.y, &t);
    gf_add(&sum.y, &sum.y, &x1);
    gf_mul(&sum.x, &sum.x, &run);
    gf_mul(&sum.z, &sum.z, &t);
    lib_eta_point_neg(&sum, &sum);

    lib_eta_point_select(&sum, &sum, a, b_is_identity);
    lib_eta_point_select(r, &sum, b, a_is_identity);
}

LIB_CODE(lib_eta_point_double)
static void lib_eta_point_double(lib_eta_point *a)
{
#if GF_CHARACTERISTIC == 2
    /* [2](x, y) = (x^4 + 1, x^4 + y^4). */
    gf_add(&a->y, &a->y, &a->x);
    gf_add(&a->x, &a->x, &a->z);
    gf_frobenius_times(&a->x, 2);
    gf_frobenius_times(&a->y, 2);
    gf_frobenius_times(&a->z, 2);
#else
    lib_eta_point_add(a, a, a);
#endif
}

/* Every bit takes a doubling and a sum, which is then kept or not. */
LIB_CODE(lib_eta_point_mul)
void lib_eta_point_mul(lib_eta_point *r, const lib_eta_point *a, const uint8_t *k, size_t k_len)
{
    lib_eta_point total, more;

    lib_eta_point_zero(&total);
    for (size_t i = 0; i < k_len; i++) {
        for (unsigned bit = 8; bit-- > 0;) {
            lib_eta_point_double(&total);
            lib_eta_point_add(&more, &total, a);
            lib_eta_point_select(&total, &total, &more, lib_low_bit((lib_limb)k[i] >> bit));
        }
    }
    gf_copy(&r->x, &total.x);
    gf_copy(&r->y, &total.y);
    gf_copy(&r->z, &total.z);
}
