/* One operation on any count of elements: in lanes while they pay, and then one at a time. */
#include "gf_internal.h"

#ifdef GFV_LANES
#include "gfv_internal.h"
#endif

typedef enum { GF_PRODUCT, GF_FROBENIUS, GF_ROOT } gf_operation;

/* Inlined with a constant operation, so that a caller links only the kernels that it needs. */
LIB_INLINE void gf_apply(gf_operation operation, gf *r, const gf *a, const gf *b, size_t n)
{
    size_t i = 0;

#ifdef GFV_LANES
    for (; i < n && n - i >= GFV_LEAST_LANES; i += GFV_LANES) {
        gfv x;

        gfv_pack(&x, &a[i], n - i);
        if (operation == GF_PRODUCT) {
            gfv y;

            gfv_pack(&y, &b[i], n - i);
            gfv_mul(&x, &x, &y);
        } else if (operation == GF_FROBENIUS) {
            gfv_frobenius(&x, &x);
        } else {
            gfv_root(&x, &x);
        }
        gfv_unpack(&r[i], &x, n - i);
    }
#endif
    for (; i < n; i++) {
        if (operation == GF_PRODUCT) {
            gf_mul(&r[i], &a[i], &b[i]);
        } else if (operation == GF_FROBENIUS) {
            gf_frobenius(&r[i], &a[i]);
        } else {
            gf_root(&r[i], &a[i]);
        }
    }
}

/* A sum costs less than packing its terms would. */
LIB_CODE(gf_add_batch)
void gf_add_batch(gf *r, const gf *a, const gf *b, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        gf_add(&r[i], &a[i], &b[i]);
    }
}

LIB_CODE(gf_mul_batch)
void gf_mul_batch(gf *r, const gf *a, const gf *b, size_t n)
{
    gf_apply(GF_PRODUCT, r, a, b, n);
}

#if GF_CHARACTERISTIC == 2

LIB_CODE(gf_sqr_batch)
void gf_sqr_batch(gf *r, const gf *a, size_t n)
{
    gf_apply(GF_FROBENIUS, r, a, a, n);
}

LIB_CODE(gf_sqrt_batch)
void gf_sqrt_batch(gf *r, const gf *a, size_t n)
{
    gf_apply(GF_ROOT, r, a, a, n);
}

#else

LIB_CODE(gf_cube_batch)
void gf_cube_batch(gf *r, const gf *a, size_t n)
{
    gf_apply(GF_FROBENIUS, r, a, a, n);
}

LIB_CODE(gf_cbrt_batch)
void gf_cbrt_batch(gf *r, const gf *a, size_t n)
{
    gf_apply(GF_ROOT, r, a, a, n);
}

#endif
