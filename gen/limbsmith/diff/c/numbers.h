/* Between an operand's stored bytes, its limbs and its number. c_numbers.py mirrors the structure.
 *
 * A number is `words` 64-bit words in two's complement, lowest first. The host is
 * little-endian. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t word;
__extension__ typedef __int128 limb; /* holds any stored limb, signed or not */

struct encoding {
    word limb_bytes, limbs, highest_first, words;
    word verbatim; /* whether the stored bytes, in either order, are the low bytes of the number */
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

static inline void copy(void *to, const void *from, word bytes)
{
    __builtin_memcpy(to, from, bytes);
}

static inline word stored_size(const struct encoding *e)
{
    return e->limb_bytes * e->limbs;
}

static inline word limb_offset(const struct encoding *e, word i)
{
    return e->limb_bytes * (e->highest_first ? e->limbs - 1 - i : i);
}

/* Copies a verbatim number into its stored form, or out of it. */
static inline void transcribe(const struct encoding *e, void *to, const void *from)
{
    const word size = stored_size(e);

    if (!e->highest_first)
        copy(to, from, size);
    else
        for (word i = 0; i < size; i++)
            ((uint8_t *)to)[i] = ((const uint8_t *)from)[size - 1 - i];
}

/* Returns how far limb i lies above its least value. */
static inline word load_digit(const struct encoding *e, const uint8_t *stored, word i)
{
    const uint8_t *at = stored + limb_offset(e, i);
    word value = 0;

    if (e->limb_bytes == 8)
        copy(&value, at, 8);
    else if (e->limb_bytes == 4)
        copy(&value, at, 4);
    else
        copy(&value, at, e->limb_bytes);
    return (value - e->starts[i]) & low_bits(8 * e->limb_bytes);
}

static inline void store_digit(const struct encoding *e, uint8_t *stored, word i, word digit)
{
    uint8_t *at = stored + limb_offset(e, i);
    word value = digit + e->starts[i];

    if (e->limb_bytes == 8)
        copy(at, &value, 8);
    else if (e->limb_bytes == 4)
        copy(at, &value, 4);
    else
        copy(at, &value, e->limb_bytes);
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

static inline bool in_range(const struct encoding *e, const word *number)
{
    return !is_less(number, e->least, e->words) && !is_less(e->most, number, e->words);
}

/* Returns whether each limb lies within its range. */
static inline bool add_digits(const struct encoding *e, const uint8_t *stored, word *number)
{
    limb carry = 0;

    for (word at = 0, i = 0; at < e->words; at++) {
        limb sum = carry + number[at];

        for (carry = 0; i < e->limbs && e->positions[i] / 64 == at; i++) {
            const word digit = load_digit(e, stored, i), shift = e->positions[i] % 64;

            if (digit > e->spans[i])
                return false;
            sum += digit << shift;
            carry += digit >> 1 >> (63 - shift);
        }
        number[at] = (word)sum;
        carry += sum >> 64;
    }
    return true;
}

/* Returns whether the encoding admits these bytes. If it does, `number` is theirs. */
static inline bool decode(const struct encoding *e, const uint8_t *stored, word *number)
{
    for (word i = 0; i < e->words; i++)
        number[i] = e->base[i];
    if (e->verbatim)
        transcribe(e, number, stored);
    else if (!add_digits(e, stored, number))
        return false;
    return in_range(e, number);
}
