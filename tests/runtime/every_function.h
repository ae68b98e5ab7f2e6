/* Operands for the calls that every_function.py writes. Each has a heap block of just its size, so
 * that a sanitizer sees any access outside it. With -DMARK_SECRETS, memcheck takes all inputs as
 * undefined, and so reports each branch and address that depends on them.
 */
#include <stdlib.h>
#include <string.h>

#include "x.h"

#ifdef MARK_SECRETS
#include <valgrind/memcheck.h>
#define HIDE(block, size) ((void)VALGRIND_MAKE_MEM_UNDEFINED(block, size))
#else
#define HIDE(block, size) ((void)0)
#endif

#define SAMPLES 3 /* of each type; sample 1 is 0, or the identity */

static x_fp fp[SAMPLES];
static x_fp_wide fp_wide[SAMPLES];
static const uint8_t bytes[SAMPLES] = {0xb7, 0x00, 0xff};

static void *blocks[8];
static size_t blocks_held, turn;
static bool inputs_are_secret;
static volatile bool verdict;

#ifdef X_FP2_BYTES
static x_fp2 fp2[SAMPLES];
#endif

#ifdef X_HAS_CURVE
static x_fr fr[SAMPLES];
static x_fr_wide fr_wide[SAMPLES];
static x_fp6 fp6[SAMPLES];
static x_fp12 fp12[SAMPLES];
static x_g1 g1[SAMPLES];
static x_g2 g2[SAMPLES];
static x_gt gt[SAMPLES];
static x_g2_prepared g2_prepared[SAMPLES];

static void make_sample(size_t i)
{
    x_fr_from_u32(&fr[i], bytes[i]);
    x_fr_sqr_wide(&fr_wide[i], &fr[i]);
    x_g1_generator(&g1[i]);
    x_g1_mul(&g1[i], &g1[i], &bytes[i], 1);
    x_g2_generator(&g2[i]);
    x_g2_mul(&g2[i], &g2[i], &bytes[i], 1);
    x_g2_prepare(&g2_prepared[i], &g2[i]);
    x_pairing(&gt[i], &g1[i], &g2[i]);
    fp12[i] = gt[i].value;
    fp6[i] = fp12[i].c1;
    fp2[i] = fp6[i].c0;
}
#else
static x_xz xz[SAMPLES];
static x_xz_curve xz_curve[SAMPLES];

/* Most kernels then have the wrong order. That is found only at the end of the same walk. */
static void make_sample(size_t i)
{
#ifdef X_FP2_BYTES
    fp2[i].c0 = fp2[i].c1 = fp[i];
    x_xz_from_x(&xz[i], &fp2[i]);
    verdict = x_xz_curve_from_a(&xz_curve[i], &fp2[i]);
#else
    x_xz_from_x(&xz[i], &fp[i]);
    verdict = x_xz_curve_from_a(&xz_curve[i], &fp[i]);
#endif
    x_xz_double(&xz[i], &xz[i], &xz_curve[i]);
}
#endif

static void make_samples(void)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        x_fp_from_u32(&fp[i], bytes[i]);
        x_fp_sqr_wide(&fp_wide[i], &fp[i]);
        make_sample(i);
    }
}

/* An empty list is a null pointer. */
static void *room(size_t size)
{
    return blocks[blocks_held++] = size > 0 ? malloc(size) : NULL;
}

static void *secret(void *block, size_t size)
{
    if (inputs_are_secret) {
        HIDE(block, size);
    }
    return block;
}

/* `count` samples in turn. */
static void *given(const void *samples, size_t size, size_t count)
{
    char *block = room(size * count);

    for (size_t i = 0; i < count; i++) {
        memcpy(block + i * size, (const char *)samples + turn++ % SAMPLES * size, size);
    }
    return secret(block, size * count);
}

static bool given_bit(void)
{
    bool bit = turn++ % 2 != 0;

#ifdef MARK_SECRETS
    const uint8_t undefined_bits = 1; /* the others of a bool are 0 */

    (void)VALGRIND_SET_VBITS(&bit, &undefined_bits, 1);
#endif
    return bit;
}

static void release(void)
{
    while (blocks_held > 0) {
        free(blocks[--blocks_held]);
    }
}
