/* Multiplies numbers by a constant mod p, to carry elements from one stored form to another. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t word;
__extension__ typedef unsigned __int128 wide;

/* translation.py mirrors this. */
struct translation {
    word source_bytes, target_bytes;
    word words; /* of p and of the weight, with one to spare */
    word negative_inverse;
    const word *p;
    const word *weight; /* the constant, times 2^64 for each word of a source */
};

/* sum = (sum + digit * weight) / 2^64 mod p. It stays below 2p. */
static void montgomery_round(const struct translation *t, word *sum, word digit)
{
    word multiple = (sum[0] + digit * t->weight[0]) * t->negative_inverse;
    wide product = 0, reduced = 0;

    for (word i = 0; i < t->words; i++) {
        product = (wide)digit * t->weight[i] + sum[i] + (word)(product >> 64);
        reduced = (wide)multiple * t->p[i] + (word)product + (word)(reduced >> 64);
        if (i > 0)
            sum[i - 1] = (word)reduced;
    }
    sum[t->words - 1] = (word)(product >> 64) + (word)(reduced >> 64);
}

/* Both rows are little-endian numbers, end to end. `scratch` has 2 * words. */
void translate(
        const struct translation *t, uint8_t *out, const uint8_t *in, word count, word *scratch)
{
    word *sum = scratch, *less = scratch + t->words;

    for (; count > 0; count--, in += t->source_bytes, out += t->target_bytes) {
        bool borrow = false;

        for (word i = 0; i < t->words; i++)
            sum[i] = 0;
        for (word at = 0; at < t->source_bytes; at += 8) {
            word digit = 0;

            for (word k = 0; k < 8 && at + k < t->source_bytes; k++)
                digit |= (word)in[at + k] << 8 * k;
            montgomery_round(t, sum, digit);
        }
        for (word i = 0; i < t->words; i++) {
            wide difference = (wide)sum[i] - t->p[i] - borrow;

            less[i] = (word)difference;
            borrow = difference >> 64;
        }
        for (word k = 0; k < t->target_bytes; k++)
            out[k] = k / 8 < t->words ? (uint8_t)((borrow ? sum : less)[k / 8] >> 8 * (k % 8)) : 0;
    }
}
