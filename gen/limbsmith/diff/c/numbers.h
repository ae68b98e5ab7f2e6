/* Between an operand's stored bytes, its limbs and its number. c_numbers.py mirrors the structure.
 *
 * A number is `words` 64-bit words in two's complement, lowest first. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t word;
__extension__ typedef __int128 limb; /* holds any stored limb, signed or not */

struct encoding {
    word limb_bytes, limbs, highest_first, words;
    const word *positions;
    const word *starts, *negative; /* the least value of each limb: its low word, and its sign */
    const word *spans;             /* the most, less the least */
    const word *base;              /* the number whose limbs are all at their least */
    const word *least, *most;      /* of the number */
};

static inline word low_bits(word count)
{
    return count < 64 ? ((word)1 << count) - 1 : ~(word)0;
}

static inline word stored_size(const struct encoding *e)
{
    return e->limb_bytes * e->limbs;
}

static inline word limb_offset(const struct encoding *e, word i)
{
    return e->limb_bytes * (e->highest_first ? e->limbs - 1 - i : i);
}

/* Returns how far limb i lies above its least value. */
static inline word load_digit(const struct encoding *e, const uint8_t *stored, word i)
{
    const uint8_t *at = stored + limb_offset(e, i);
    word value = 0;

    for (word k = 0; k < e->limb_bytes; k++)
        value |= (word)at[k] << 8 * k;
    return (value - e->starts[i]) & low_bits(8 * e->limb_bytes);
}

static inline void store_digit(const struct encoding *e, uint8_t *stored, word i, word digit)
{
    uint8_t *at = stored + limb_offset(e, i);
    word value = digit + e->starts[i];

    for (word k = 0; k < e->limb_bytes; k++)
        at[k] = (uint8_t)(value >> 8 * k);
}

/* number += sign * amount * 2^position */
static inline void add_at(word *number, word words, int sign, word amount, word position)
{
    word shift = position % 64, above = shift ? amount >> (64 - shift) : 0;
    limb carry = sign * (limb)(amount << shift);

    for (word i = position / 64; i < words && (carry || above); i++, above = 0) {
        carry += number[i];
        number[i] = (word)carry;
        carry = (carry >> 64) + sign * (limb)above;
    }
}

static inline bool is_less(const word *a, const word *b, word words)
{
    word i = words - 1;

    if (a[i] != b[i])
        return (int64_t)a[i] < (int64_t)b[i];
    while (i > 0 && a[i] == b[i])
        i--;
    return a[i] < b[i];
}

/* Returns whether the encoding admits these bytes. If it does, `number` is theirs. */
static inline bool decode(const struct encoding *e, const uint8_t *stored, word *number)
{
    for (word i = 0; i < e->words; i++)
        number[i] = e->base[i];
    for (word i = 0; i < e->limbs; i++) {
        word digit = load_digit(e, stored, i);

        if (digit > e->spans[i])
            return false;
        add_at(number, e->words, 1, digit, e->positions[i]);
    }
    return !is_less(number, e->least, e->words) && !is_less(e->most, number, e->words);
}
