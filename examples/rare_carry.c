/* Multiplication mod 2^255 - 19 with a planted fault, for `limbsmith diff` to find.
 *
 *     limbsmith diff examples/rare_carry.c --prime p25519 --op mul --symbol fe_mul --form plain
 *
 * The fault is in add_small(). With 64-bit limbs, uniform operands meet it about once in 2^120
 * products. With --cflags=-DMENDED it is gone.
 */
#include <stdint.h>

#if UINTPTR_MAX > 0xffffffff
typedef uint64_t limb;
typedef unsigned __int128 wide;
#else
typedef uint32_t limb;
typedef uint64_t wide;
#endif

enum { BITS = 8 * sizeof(limb), LIMBS = 256 / BITS };

#ifdef MENDED
#define REACH LIMBS
#else
#define REACH (LIMBS / 2) /* "So small an addend cannot carry any further." */
#endif

/* r += small, in its lowest `reach` limbs. */
static void add_small(limb r[LIMBS], limb small, int reach)
{
    wide sum = small;

    for (int i = 0; i < reach; i++) {
        sum += r[i];
        r[i] = (limb)sum;
        sum >>= BITS;
    }
}

/* Clears bit 255 of r, and returns it. */
static limb take_top_bit(limb r[LIMBS])
{
    limb bit = r[LIMBS - 1] >> (BITS - 1);

    r[LIMBS - 1] &= (limb)-1 >> 1;
    return bit;
}

/* r = a * b mod p, below p. r may be a or b. */
void fe_mul(limb r[LIMBS], const limb a[LIMBS], const limb b[LIMBS])
{
    limb t[2 * LIMBS] = {0}, reduced[LIMBS];
    wide sum;

    for (int i = 0; i < LIMBS; i++) {
        sum = 0;
        for (int j = 0; j < LIMBS; j++) {
            sum += (wide)a[i] * b[j] + t[i + j];
            t[i + j] = (limb)sum;
            sum >>= BITS;
        }
        t[i + LIMBS] = (limb)sum;
    }

    /* 2^256 = 38 and 2^255 = 19 mod p. The two folds leave t below 2^255 + 2^11. */
    sum = 0;
    for (int i = 0; i < LIMBS; i++) {
        sum += (wide)38 * t[i + LIMBS] + t[i];
        t[i] = (limb)sum;
        sum >>= BITS;
    }
    add_small(t, 38 * (limb)sum + 19 * take_top_bit(t), REACH);

    /* t >= p if and only if t + 19 reaches 2^255. */
    for (int i = 0; i < LIMBS; i++)
        reduced[i] = t[i];
    add_small(reduced, 19, LIMBS);
    limb mask = -take_top_bit(reduced);
    for (int i = 0; i < LIMBS; i++)
        r[i] = t[i] ^ (mask & (t[i] ^ reduced[i]));
}
