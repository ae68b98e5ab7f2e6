/* The SIDH exchange (Jao and De Feo 2011). It is broken, and here only as a workload. */
#include "lib_sidh_constants.h"
#include "lib_xz.h"

typedef enum { LIB_SIDE_A, LIB_SIDE_B } lib_side;

LIB_CODE(lib_sidh_points)
static void lib_sidh_points(lib_xz *r, const fp2 *x)
{
    for (size_t i = 0; i < 3; i++) {
        lib_xz_from_x(&r[i], &x[i]);
    }
}

LIB_CODE(lib_sidh_curve)
void lib_sidh_curve(lib_xz_curve *r)
{
    (void)!lib_xz_curve_from_a(r, &lib_sidh_start);
}

LIB_CODE(lib_sidh_basis_a)
void lib_sidh_basis_a(lib_xz *r)
{
    lib_sidh_points(r, lib_sidh_bases[LIB_SIDE_A]);
}

LIB_CODE(lib_sidh_basis_b)
void lib_sidh_basis_b(lib_xz *r)
{
    lib_sidh_points(r, lib_sidh_bases[LIB_SIDE_B]);
}

/* triple[0] = P + [k]Q. */
LIB_CODE(lib_sidh_kernel)
static void lib_sidh_kernel(
        lib_xz *triple, lib_side side, const uint8_t *k, size_t k_len, const lib_xz_curve *curve)
{
    if (side == LIB_SIDE_A && k_len > LIB_SIDH_SECRET_A_BYTES) { /* the rest is a multiple of 2^a */
        k += k_len - LIB_SIDH_SECRET_A_BYTES;
        k_len = LIB_SIDH_SECRET_A_BYTES;
    }
    lib_xz_ladder(&triple[0], triple, k, k_len, curve);
}

/* Walk from the kernel points[0], and carry the next n along. */
LIB_INLINE bool lib_sidh_walk(lib_xz_curve *curve, lib_xz *points, size_t n, lib_side side)
{
    uint32_t e = side == LIB_SIDE_A ? LIB_SIDH_EA : LIB_SIDH_EB;

    return lib_isogeny_chain(curve, points + 1, n, points, side == LIB_SIDE_A ? 2 : 3, e);
}

/* Not inlined, here and below, so that the walk does not have these values on its stack. */
LIB_CODE(lib_sidh_write_key)
LIB_NOINLINE static void lib_sidh_write_key(uint8_t *pk, const lib_xz *triple)
{
    fp2 x[3];

    lib_xz_to_x(x, triple, 3);
    for (size_t i = 0; i < 3; i++) {
        fp2_to_bytes(pk + i * FP2_BYTES, &x[i]);
    }
}

/* A value that is out of range is read as 0, and no curve has that in a triple. */
LIB_CODE(lib_sidh_read_key)
LIB_NOINLINE static bool lib_sidh_read_key(lib_xz_curve *curve, lib_xz *triple, const uint8_t *pk)
{
    fp2 x[3];

    for (size_t i = 0; i < 3; i++) {
        (void)!fp2_from_bytes(&x[i], pk + i * FP2_BYTES);
    }
    lib_sidh_points(triple, x);
    return lib_xz_curve_from_triple(curve, x);
}

LIB_CODE(lib_sidh_public)
static void lib_sidh_public(uint8_t *pk, const uint8_t *k, size_t k_len, lib_side side)
{
    lib_xz_curve curve;
    lib_xz points[4];

    lib_sidh_curve(&curve);
    lib_sidh_points(points, lib_sidh_bases[side]);
    lib_sidh_kernel(points, side, k, k_len, &curve);
    lib_sidh_points(points + 1, lib_sidh_bases[side == LIB_SIDE_A ? LIB_SIDE_B : LIB_SIDE_A]);
    (void)!lib_sidh_walk(&curve, points, 3, side); /* the generator has checked the basis */
    lib_sidh_write_key(pk, points + 1);
}

/* A refusal leaves the curve zeroed, and its j is then 0. */
LIB_CODE(lib_sidh_shared)
static bool lib_sidh_shared(
        uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk, lib_side side)
{
    lib_xz_curve curve;
    lib_xz points[3];
    bool is_valid = lib_sidh_read_key(&curve, points, pk);

    if (is_valid) {
        lib_sidh_kernel(points, side, k, k_len, &curve);
        is_valid = lib_sidh_walk(&curve, points, 0, side);
    }
    lib_xz_curve_j(&points[0].x, &curve);
    fp2_to_bytes(j, &points[0].x);
    return is_valid;
}

LIB_CODE(lib_sidh_public_a)
void lib_sidh_public_a(uint8_t *pk, const uint8_t *k, size_t k_len)
{
    lib_sidh_public(pk, k, k_len, LIB_SIDE_A);
}

LIB_CODE(lib_sidh_public_b)
void lib_sidh_public_b(uint8_t *pk, const uint8_t *k, size_t k_len)
{
    lib_sidh_public(pk, k, k_len, LIB_SIDE_B);
}

LIB_CODE(lib_sidh_shared_a)
bool lib_sidh_shared_a(uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk_b)
{
    return lib_sidh_shared(j, k, k_len, pk_b, LIB_SIDE_A);
}

LIB_CODE(lib_sidh_shared_b)
bool lib_sidh_shared_b(uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk_a)
{
    return lib_sidh_shared(j, k, k_len, pk_a, LIB_SIDE_B);
}
