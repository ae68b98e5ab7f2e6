/* Calls the functions that take bytes or counts, on heap buffers of just the right size, so that a
 * sanitizer sees any access beyond them. It is also valid C++. */
#include <stdlib.h>
#include <string.h>

#include "x.h"

#ifdef X_GFV_LANES
#define MOST (2 * X_GFV_LANES + 1)
#else
#define MOST 3
#endif

static void expect(bool holds)
{
    if (!holds) {
        abort();
    }
}

static void batch_of_elements(const x_gf *seed, size_t n)
{
    x_gf *a = (x_gf *)malloc(n * sizeof(x_gf)), *r = (x_gf *)malloc(n * sizeof(x_gf)), one;

    x_gf_one(&one);
    for (size_t i = 0; i < n; i++) {
        x_gf_mul(&a[i], i ? &a[i - 1] : seed, seed);
    }
#if X_GF_CHARACTERISTIC == 2
    x_gf_sqr_batch(r, a, n);
    x_gf_sqrt_batch(r, r, n);
#else
    x_gf_cube_batch(r, a, n);
    x_gf_cbrt_batch(r, r, n);
#endif
    x_gf_inv_batch(r, r, n);
    x_gf_mul_batch(r, r, a, n);
    x_gf_add_batch(a, a, r, n);
    for (size_t i = 0; i < n; i++) {
        expect(x_gf_equal(&r[i], &one));
    }
    free(a);
    free(r);
}

static void batch_of_pairings(const uint8_t *point, const uint8_t *e, size_t n)
{
    const uint8_t **points = (const uint8_t **)malloc(n * sizeof(*points));
    uint8_t *out = (uint8_t *)malloc(n * X_GFK_BYTES);

    for (size_t i = 0; i < n; i++) {
        points[i] = i == 2 ? NULL : point;
    }
    expect(x_eta_pairing_batch(out, points, points, n));
    for (size_t i = 0; i < n; i++) {
        expect((memcmp(out + i * X_GFK_BYTES, e, X_GFK_BYTES) == 0) == (i != 2));
    }
    free(points);
    free(out);
}

int main(void)
{
    uint8_t *bytes = (uint8_t *)malloc(X_ETA_POINT_BYTES), *e = (uint8_t *)malloc(X_GFK_BYTES);
    static const uint8_t given[] = {POINT}, k[] = {0x35, 0xff};
    x_eta_point point;
    x_gfk value;

    expect(x_selftest() && x_eta_point_from_bytes(&point, given));
    x_eta_point_mul(&point, &point, k, sizeof k);
    expect(x_eta_point_to_bytes(bytes, &point) && x_eta_pairing(e, bytes, bytes));
    expect(x_gfk_from_bytes(&value, e));
    for (size_t n = 0; n <= MOST; n++) {
        batch_of_elements(&value.c[0], n);
        batch_of_pairings(bytes, e, n);
    }
    x_gf_mul_batch(NULL, NULL, NULL, 0);
    x_gf_inv_batch(NULL, NULL, 0);
    expect(x_eta_pairing_batch(NULL, NULL, NULL, 0));
    free(bytes);
    free(e);
    return 0;
}
