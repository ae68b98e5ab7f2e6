/* Changes numbers, and stores them in one of their forms, by a seeded choice. breeder.py mirrors
 * the structure. */
#include "numbers.h"
#include "splitmix.h"

enum slack { TIGHT, LOWEST, HIGHEST, EITHER_END, ANYWHERE, SLACKS };

struct breeder {
    word state; /* of the random stream */
    word inputs, case_bytes;
    word word_bits; /* of the core */
    word redundant; /* whether a number may have several forms */
    const word *p;
    struct encoding encodings[2]; /* with equally many words */
};

static word draw(struct breeder *b)
{
    return splitmix(&b->state);
}

static word up_to(struct breeder *b, word most)
{
    __extension__ unsigned __int128 random = draw(b);

    return (word)((random * most + random) >> 64);
}

static word below(struct breeder *b, word bound)
{
    return up_to(b, bound - 1);
}

/* Returns the 64 bits from `position` up. */
static word bits_at(const word *number, word words, word position)
{
    word i = position / 64, shift = position % 64, sign = -(number[words - 1] >> 63);
    word low = i < words ? number[i] : sign, high = i + 1 < words ? number[i + 1] : sign;

    return shift ? low >> shift | high << (64 - shift) : low;
}

/* Sets up to 64 bits from `position` up. */
static void set_bits(word *number, word words, word position, word width, word value)
{
    word i = position / 64, shift = position % 64, mask = low_bits(width);

    if (i < words)
        number[i] ^= (number[i] ^ value << shift) & mask << shift;
    if (shift && i + 1 < words)
        number[i + 1] ^= (number[i + 1] ^ value >> (64 - shift)) & mask >> (64 - shift);
}

/* number += sign * amount * 2^position */
static void add_at(word *number, word words, int sign, word amount, word position)
{
    word shift = position % 64, above = shift ? amount >> (64 - shift) : 0;
    limb carry = sign * (limb)(amount << shift);

    for (word i = position / 64; i < words && (carry || above); i++, above = 0) {
        carry += number[i];
        number[i] = (word)carry;
        carry = (carry >> 64) + sign * (limb)above;
    }
}

static word limb_width(const struct encoding *e, word i)
{
    word width = i + 1 < e->limbs ? e->positions[i + 1] - e->positions[i] : 8 * e->limb_bytes;

    return width < 64 ? width : 64;
}

/* Writes a form of `number`, or of one near it if the limbs cannot hold it, and returns whether
 * that is admissible. Where a limb's range exceeds its radix, `slack` says which value it takes. */
static bool encode(struct breeder *b, const struct encoding *e, const word *number,
        enum slack slack, uint8_t *stored)
{
    word check[e->words];
    limb carry = 0;

    if (e->verbatim) {
        transcribe(e, stored, number);
        return in_range(e, number);
    }
    for (word i = 0; i < e->limbs; i++) {
        const bool top = i + 1 == e->limbs;
        const word width = top ? 64 : limb_width(e, i), span = e->spans[i];
        const limb radix = (limb)low_bits(width) + 1;
        limb start = e->negative[i] ? (limb)(int64_t)e->starts[i] : (limb)e->starts[i];
        limb wanted = carry + (bits_at(number, e->words, e->positions[i]) & low_bits(width));
        limb digit = (wanted - start) & (radix - 1);

        if (top) {
            digit = wanted - start - (number[e->words - 1] >> 63 ? radix : 0);
        } else if (digit + radix <= span) {
            word most = (span - (word)digit) >> width, tight = (word)((wanted - start) >> width);

            if (slack == TIGHT && wanted >= start)
                digit += (tight < most ? tight : most) << width;
            else if (slack == HIGHEST || (slack == EITHER_END && draw(b) & 1))
                digit += most << width;
            else if (slack == ANYWHERE)
                digit += up_to(b, most) << width;
        }
        carry = top ? 0 : (wanted - start - digit) >> width;
        store_digit(e, stored, i, digit < 0 ? 0 : digit > span ? span : (word)digit);
        if (top && (digit < 0 || digit > span) && slack != TIGHT)
            return encode(b, e, number, TIGHT, stored);
    }
    return decode(e, stored, check);
}

static bool encode_somehow(
        struct breeder *b, const struct encoding *e, const word *number, uint8_t *stored)
{
    return encode(b, e, number, b->redundant && draw(b) & 1 ? below(b, SLACKS) : TIGHT, stored);
}

static void negate(word *number, word words)
{
    for (word i = 0; i < words; i++)
        number[i] = ~number[i];
    add_at(number, words, 1, 1, 0);
}

static void add_multiple_of_p(const struct breeder *b, word *number, int sign)
{
    for (word i = 0; i < b->encodings->words; i++)
        add_at(number, b->encodings->words, sign, b->p[i], 64 * i);
}
