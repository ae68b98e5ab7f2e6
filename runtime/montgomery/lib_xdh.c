/* Key agreement, as RFC 7748 has it. */
#include "lib_ladder.h"

LIB_CODE(lib_xdh_read)
LIB_NOINLINE void lib_xdh_read(fp *u, const uint8_t *in)
{
    uint8_t bytes[FP_BYTES];

    for (size_t i = 0; i < FP_BYTES; i++) {
        bytes[i] = (uint8_t)lib_opaque(in[FP_BYTES - 1 - i]);
    }
    bytes[0] &= (uint8_t)(0xffu >> (8 * FP_BYTES - FP_BITS));
    fp_reduce_bytes(u, bytes, FP_BYTES);
}

LIB_CODE(lib_xdh_write)
LIB_NOINLINE bool lib_xdh_write(uint8_t *out, const fp *u)
{
    uint8_t bytes[FP_BYTES];

    fp_to_bytes(bytes, u);
    for (size_t i = 0; i < FP_BYTES; i++) {
        out[i] = (uint8_t)lib_opaque(bytes[FP_BYTES - 1 - i]);
    }
    return lib_not(fp_is_zero(u));
}

/* Replace (x : 1) by its multiple (x : z). The ladder is gone before the inversion needs room. */
LIB_CODE(lib_xdh_multiply)
LIB_NOINLINE static void lib_xdh_multiply(fp *x, fp *z, const uint8_t *k)
{
    lib_ladder ladder;

    lib_ladder_start(&ladder, x);
    lib_ladder_climb(&ladder, k, x);
    lib_rung_to_xz(x, z, &ladder.twice);
}

/* The inverse of 0 is 0, so infinity needs no case of its own. */
LIB_CODE(lib_xdh_shared)
bool lib_xdh_shared(uint8_t *out, const uint8_t *k, const uint8_t *u)
{
    fp x, z;

    lib_xdh_read(&x, u);
    lib_xdh_multiply(&x, &z, k);
    fp_inv(&z, &z);
    fp_mul(&x, &x, &z);
    return lib_xdh_write(out, &x);
}

LIB_CODE(lib_xdh_public)
bool lib_xdh_public(uint8_t *out, const uint8_t *k)
{
    return lib_xdh_shared(out, k, lib_ladder_base);
}
