/* Runs the self-test of the folder "x", then writes results for answers.py to compare. */
#include "board.h"
#include "x.h"

#define STEP static __attribute__((noinline)) void

static void show(const char *name, const uint8_t *bytes, size_t n)
{
    board_write(name);
    board_write(" ");
    board_write_hex(bytes, n);
    board_write("\n");
}

/* Fifty times, a = 1 / (a^2 - b) and b = b a + a. */
STEP field(void)
{
    uint8_t bytes[X_FP_BYTES];
    x_fp a, b;

    x_fp_from_u32(&a, 3);
    x_fp_from_u32(&b, 5);
    for (int i = 0; i < 50; i++) {
        x_fp_sqr(&a, &a);
        x_fp_sub(&a, &a, &b);
        x_fp_inv(&a, &a);
        x_fp_mul(&b, &b, &a);
        x_fp_add(&b, &b, &a);
    }
    x_fp_to_bytes(bytes, &b);
    show("field", bytes, sizeof bytes);
}

#ifdef X_HAS_HARDENED
static bool not_random(void *context, uint8_t *out, size_t n)
{
    uint32_t *state = (uint32_t *)context;

    for (size_t i = 0; i < n; i++) {
        *state = *state * 1664525u + 1013904223u;
        out[i] = (uint8_t)(*state >> 24);
    }
    return true;
}

/* e([a] P, [b] Q) = e(P, Q)^(a b), all hardened, must be what the plain functions give. */
STEP hardened(void)
{
    static const uint8_t a[] = {SCALAR_A}, b[] = {SCALAR_B};
    static x_gt left, right, plain;
    uint32_t seed = 1;
    x_g1 p;
    x_g2 q;
    bool right_so_far;

    x_g1_generator(&p);
    x_g2_generator(&q);
    right_so_far = x_pairing_hardened(&right, &p, &q, not_random, &seed) &&
                   x_gt_pow_hardened(&right, &right, a, sizeof a, not_random, &seed) &&
                   x_gt_pow_hardened(&right, &right, b, sizeof b, not_random, &seed) &&
                   x_g1_mul_hardened(&p, &p, a, sizeof a, not_random, &seed) &&
                   x_g2_mul_hardened(&q, &q, b, sizeof b, not_random, &seed) &&
                   x_pairing_hardened(&left, &p, &q, not_random, &seed);
    x_pairing(&plain, &p, &q);
    if (right_so_far && x_gt_equal(&left, &right) && x_gt_equal(&left, &plain) &&
            !x_gt_is_one(&left)) {
        board_write("hardened agrees\n");
    }
}
#endif

#ifdef X_GT_BYTES
STEP pairing(void)
{
    static const uint8_t a[] = {SCALAR_A}, b[] = {SCALAR_B};
    static uint8_t bytes[X_GT_BYTES];
    x_g1 p;
    x_g2 q;
    x_gt e;

    x_g1_generator(&p);
    x_g1_mul(&p, &p, a, sizeof a);
    x_g2_generator(&q);
    x_g2_mul(&q, &q, b, sizeof b);
    x_pairing_exact(&e, &p, &q);
    x_gt_to_bytes(bytes, &e);
    show("pairing", bytes, sizeof bytes);
}
#endif

#ifdef X_HAS_SIDH
STEP exchange(void)
{
    static const uint8_t a[] = {SCALAR_A}, b[] = {SCALAR_B};
    uint8_t key[X_SIDH_PUBLIC_BYTES], j[X_SIDH_SHARED_BYTES];

    x_sidh_public_b(key, b, sizeof b);
    if (x_sidh_shared_a(j, a, sizeof a, key)) {
        show("shared", j, sizeof j);
    }
}
#endif

#ifdef X_ECDH_SHARED_BYTES
STEP exchange(void)
{
    static const uint8_t a[] = {SCALAR_A}, b[] = {SCALAR_B};
    uint8_t key[X_ECDH_PUBLIC_BYTES], shared[X_ECDH_SHARED_BYTES];

    if (x_ecdh_public(key, b, sizeof b) && x_ecdh_shared(shared, a, sizeof a, key, sizeof key)) {
        show("shared", shared, sizeof shared);
    }
}
#endif

#ifdef X_XDH_BYTES
STEP exchange(void)
{
    static const uint8_t a[] = {SCALAR_A}, b[] = {SCALAR_B};
    uint8_t key[X_XDH_BYTES], shared[X_XDH_BYTES];

    if (x_xdh_public(key, b) && x_xdh_shared(shared, a, key)) {
        show("shared", shared, sizeof shared);
    }
}
#endif

int firmware_main(void)
{
    if (!x_selftest()) {
        board_write(x_cpu_supported() ? "selftest failed\n" : "cpu unsupported\n");
        return 1;
    }
    board_write("selftest passed\n");
    field();
#ifdef X_GT_BYTES
    pairing();
#endif
#ifdef X_HAS_HARDENED
    hardened();
#endif
#if defined(X_HAS_SIDH) || defined(X_ECDH_SHARED_BYTES) || defined(X_XDH_BYTES)
    exchange();
#endif
    return 0;
}
