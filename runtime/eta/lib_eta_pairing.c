/* Pairings from bytes to bytes, alone and in batches. Only null points and refusals are public. */
#include "gfk_internal.h"
#include "lib_eta_point.h"

#ifdef GFV_LANES
#include "gfv_lanes.h"
#include "gfvk_internal.h"
#endif

LIB_CODE(lib_eta_clear)
static void lib_eta_clear(uint8_t *out, size_t results)
{
    for (size_t i = 0; i < results * GFK_BYTES; i++) {
        out[i] = (uint8_t)lib_opaque(0);
    }
}

LIB_CODE(lib_eta_pairing)
LIB_NOINLINE bool lib_eta_pairing(uint8_t *out, const uint8_t *p, const uint8_t *q)
{
    gfk_points points;
    gfk e;

    if ((p != NULL && !lib_eta_read_point(&points.a, &points.b, p)) ||
            (q != NULL && !lib_eta_read_point(&points.c, &points.d, q))) {
        lib_eta_clear(out, 1);
        return false;
    }
    if (p != NULL && q != NULL) {
        gfk_pairing(&e, &points);
    } else {
        gfk_zero(&e);
        gf_one(&e.c[0]);
    }
    gfk_to_bytes(out, &e);
    return true;
}

#ifdef GFV_LANES

LIB_CODE(lib_eta_fill_lane)
static bool lib_eta_fill_lane(gfv *xs, gfv *ys, size_t lane, const uint8_t *point)
{
    gf x, y;
    const bool accepted = lib_eta_read_point(&x, &y, point);

    gfv_fill_lane(xs, lane, &x);
    gfv_fill_lane(ys, lane, &y);
    return accepted;
}

/* The pairings with these indices, none of which has an identity. A spare lane works on zeros. */
LIB_CODE(lib_eta_pair_in_lanes)
LIB_NOINLINE static bool lib_eta_pair_in_lanes(uint8_t *out, const uint8_t *const *p,
        const uint8_t *const *q, const size_t *indices, size_t count)
{
    gfvk_points points;
    gfvk e;
    gf coefficient;

    gfv_zero(&points.a);
    gfv_zero(&points.b);
    gfv_zero(&points.c);
    gfv_zero(&points.d);
    for (size_t lane = 0; lane < count; lane++) {
        if (!lib_eta_fill_lane(&points.a, &points.b, lane, p[indices[lane]]) ||
                !lib_eta_fill_lane(&points.c, &points.d, lane, q[indices[lane]])) {
            return false;
        }
    }
    gfvk_pairing(&e, &points);
    for (size_t lane = 0; lane < count; lane++) {
        for (size_t i = 0; i < GFK_DEGREE; i++) {
            gfv_read_lane(&coefficient, &e.c[i], lane);
            gf_to_bytes(out + indices[lane] * GFK_BYTES + i * GF_BYTES, &coefficient);
        }
    }
    return true;
}

/* An identity takes no lane: the other pairs wait until they fill all lanes, or the batch ends. */
LIB_CODE(lib_eta_pair_all)
static bool lib_eta_pair_all(
        uint8_t *out, const uint8_t *const *p, const uint8_t *const *q, size_t n)
{
    size_t waiting[GFV_LANES], count = 0;
    bool accepted = true;

    for (size_t i = 0; accepted && i < n; i++) {
        if (p[i] == NULL || q[i] == NULL) {
            accepted = lib_eta_pairing(out + i * GFK_BYTES, p[i], q[i]);
            continue;
        }
        waiting[count++] = i;
        if (count == GFV_LANES) {
            accepted = lib_eta_pair_in_lanes(out, p, q, waiting, count);
            count = 0;
        }
    }
    if (count >= GFV_LEAST_LANES) {
        return accepted && lib_eta_pair_in_lanes(out, p, q, waiting, count);
    }
    for (size_t i = 0; accepted && i < count; i++) {
        accepted = lib_eta_pairing(out + waiting[i] * GFK_BYTES, p[waiting[i]], q[waiting[i]]);
    }
    return accepted;
}

#else

LIB_CODE(lib_eta_pair_all)
static bool lib_eta_pair_all(
        uint8_t *out, const uint8_t *const *p, const uint8_t *const *q, size_t n)
{
    bool accepted = true;

    for (size_t i = 0; accepted && i < n; i++) {
        accepted = lib_eta_pairing(out + i * GFK_BYTES, p[i], q[i]);
    }
    return accepted;
}

#endif

LIB_CODE(lib_eta_pairing_batch)
bool lib_eta_pairing_batch(uint8_t *out, const uint8_t *const *p, const uint8_t *const *q, size_t n)
{
    const bool accepted = lib_eta_pair_all(out, p, q, n);

    if (!accepted) {
        lib_eta_clear(out, n);
    }
    return accepted;
}
