/* A product in GF(2^163) = GF(2)[x] / (x^163 + x^7 + x^6 + x^3 + 1), with a fault on purpose.
 *
 * A carry-less product is made of integer products, with holes of three bits between the bits that
 * count. A hole holds a sum of up to 15, but a word has 16 such bits. So the product is wrong when
 * each factor has all 16 of one class set: for uniform operands, about once in 2^26 calls.
 * -DMENDED gives the lowest four bits of one factor a product of their own.
 *
 *     limbsmith diff full_holes.c --field 2^163 --poly 163,7,6,3,0 --op mul --symbol gf_mul
 */
#include <stdint.h>

__extension__ typedef unsigned __int128 wide;

static wide carryless(uint64_t a, uint64_t b)
{
    const uint64_t every_fourth = UINT64_MAX / 15;
    wide sum = 0;

#ifdef MENDED
    for (int i = 0; i < 4; i++)
        sum ^= (wide)(b & -(a >> i & 1)) << i;
    a &= ~(uint64_t)15;
#endif
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            const uint64_t kept = every_fourth << (i + j) % 4;

            sum ^= (wide)(a & every_fourth << i) * (b & every_fourth << j) &
                   ((wide)kept << 64 | kept);
        }
    }
    return sum;
}

void gf_mul(uint64_t r[3], const uint64_t a[3], const uint64_t b[3])
{
    uint64_t c[6] = {0}, top;

    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const wide part = carryless(a[i], b[j]);

            c[i + j] ^= (uint64_t)part;
            c[i + j + 1] ^= (uint64_t)(part >> 64);
        }
    }
    /* x^192 = x^36 + x^35 + x^32 + x^29. */
    for (int i = 5; i >= 3; i--) {
        c[i - 3] ^= c[i] << 36 ^ c[i] << 35 ^ c[i] << 32 ^ c[i] << 29;
        c[i - 2] ^= c[i] >> 28 ^ c[i] >> 29 ^ c[i] >> 32 ^ c[i] >> 35;
    }
    top = c[2] >> 35;
    r[0] = c[0] ^ top << 7 ^ top << 6 ^ top << 3 ^ top;
    r[1] = c[1];
    r[2] = c[2] ^ top << 35;
}
