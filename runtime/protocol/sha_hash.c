/* SHA-2 (FIPS 180-4). Its two sizes differ only in their words and their constants. */
#include "lib_protocol.h"
#include "lib_tower_constants.h"
#include "sha_constants.h"

#define SHA_WORD_BYTES (SHA_BYTES / 8)

/* Macros, so that every shift is by a constant: a 64-bit one by a variable may be a call. */
#define SHA_ROTATED(x, n) ((x) >> (n) | (x) << (8 * SHA_WORD_BYTES - (n)))
#define SHA_MIXED(x, a, b, c) (SHA_ROTATED(x, a) ^ SHA_ROTATED(x, b) ^ SHA_ROTATED(x, c))
#define SHA_SPREAD(x, a, b, c) (SHA_ROTATED(x, a) ^ SHA_ROTATED(x, b) ^ (x) >> (c))

/* Unrolled, the rounds move no words and take a third less time. A small core lacks the room. */
#if LIB_SMALL || LIB_LIMB_BITS < 64
#define SHA_UNROLL
#elif defined(__clang__)
#define SHA_UNROLL _Pragma("unroll 80")
#elif __GNUC__ >= 8
#define SHA_UNROLL _Pragma("GCC unroll 80")
#else
#define SHA_UNROLL
#endif

LIB_CODE(sha_compress)
static void sha_compress(sha_word *state, const uint8_t *block)
{
    sha_word w[16]; /* the last words of the schedule */
    sha_word a = state[0], b = state[1], c = state[2], d = state[3];
    sha_word e = state[4], f = state[5], g = state[6], h = state[7];

    SHA_UNROLL
    for (size_t i = 0; i < SHA_ROUNDS; i++) {
        sha_word word = 0, first, second;

        if (i < 16) {
            for (size_t j = 0; j < SHA_WORD_BYTES; j++) {
                word = word << 8 | *block++;
            }
        } else {
            word = w[i % 16] + SHA_SPREAD0(w[(i - 15) % 16]) + w[(i - 7) % 16];
            word += SHA_SPREAD1(w[(i - 2) % 16]);
        }
        w[i % 16] = word;
        first = h + sha_round_constants[i] + word + (g ^ (e & (f ^ g))) + SHA_MIXED1(e);
        second = SHA_MIXED0(a) + ((a & b) | (c & (a | b)));
        h = g, g = f, f = e, e = d + first;
        d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

LIB_CODE(sha_init)
void sha_init(sha *h)
{
    lib_zero_bytes(h, sizeof *h);
    lib_copy_bytes(h->state, sha_first_state, sizeof h->state);
}

LIB_CODE(sha_update)
void sha_update(sha *h, const uint8_t *in, size_t len)
{
    size_t used = (size_t)h->length % sizeof h->block;

    h->length += len;
    while (len > 0) {
        size_t room = sizeof h->block - used, taken = len < room ? len : room;

        if (taken == sizeof h->block) {
            sha_compress(h->state, in);
        } else {
            lib_copy_bytes(h->block + used, in, taken);
            if (taken == room) {
                sha_compress(h->state, h->block);
            }
        }
        in += taken, len -= taken, used = 0;
    }
}

/* The padding is a one bit, zeros, and then the length in bits, in two words. */
LIB_CODE(sha_final)
void sha_final(uint8_t *out, sha *h)
{
    size_t used = (size_t)h->length % sizeof h->block;
    uint64_t bits = h->length << 3; /* so a message is shorter than 2^61 bytes */

    h->block[used++] = 0x80;
    lib_zero_bytes(h->block + used, sizeof h->block - used);
    if (used > sizeof h->block - 2 * SHA_WORD_BYTES) {
        sha_compress(h->state, h->block);
        lib_zero_bytes(h->block, used);
    }
    for (size_t i = 1; i <= sizeof bits; i++, bits >>= 8) {
        h->block[sizeof h->block - i] = (uint8_t)bits;
    }
    sha_compress(h->state, h->block);
    for (size_t i = 0; i < 8; i++, out += SHA_WORD_BYTES) {
        sha_word word = h->state[i];

        for (size_t j = SHA_WORD_BYTES; j-- > 0; word >>= 8) {
            out[j] = (uint8_t)word;
        }
    }
    lib_zero_bytes(h, sizeof *h);
}
