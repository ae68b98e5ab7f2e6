/* Makes many admissible cases out of a few that Python has drawn or solved for.
 * breeder.py mirrors the structure. */
#include "numbers.h"

enum { ATTEMPTS = 8, UNIFORM_ATTEMPTS = 200 };
enum slack { TIGHT, LOWEST, HIGHEST, EITHER_END, ANYWHERE, SLACKS };

struct breeder {
    word state; /* of the random stream */
    word inputs, case_bytes;
    word word_bits; /* of the core */
    word redundant; /* whether a number may have several forms */
    const word *p;
    struct encoding encodings[2]; /* with equally many words */
};

struct pool {
    const uint8_t *cases;
    word count;
};

/* SplitMix64 (Steele, Lea and Flood 2014). */
static word draw(struct breeder *b)
{
    word z = b->state += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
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

static uint8_t *operand(const struct breeder *b, const uint8_t *one_case, word which)
{
    return (uint8_t *)one_case + which * stored_size(b->encodings);
}

static const uint8_t *member(struct breeder *b, const struct pool *pool)
{
    return pool->cases + below(b, pool->count) * b->case_bytes;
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

/* Returns a word in whose low `width` bits a carry is likely to start or to pass. */
static word edge(struct breeder *b, word width)
{
    const word bit = (word)1 << below(b, width), top = (word)1 << (width - 1);
    const word half = (word)1 << width / 2;
    const word edges[] = {0, 0, 0, 0, 0, 1, 1, 2, top, top - 1, half, half - 1, bit, bit - 1,
            below(b, 8), draw(b)};

    return edges[below(b, sizeof edges / sizeof *edges)] ^ -(draw(b) & 1);
}

/* Changes a number in one limb, word or halfword, or from one to another. */
static void mutate_number(struct breeder *b, const struct encoding *e, word *x, const word *other)
{
    const word words = e->words, i = below(b, e->limbs);
    word position = e->positions[i], width = limb_width(e, i), run = 1;

    if (width <= 8 || draw(b) % 4 == 0) {
        width = b->word_bits >> (draw(b) % 3 == 0);
        position += below(b, limb_width(e, i));
        position -= position % width;
    }
    if (draw(b) % 4 == 0)
        run += below(b, 64 * words / width / 2 + 1);

    const word kind = below(b, 12), fill = -(draw(b) & 1), end = 64 * words - 1;
    const int sign = fill ? -1 : 1;

    if (kind == 0)
        add_at(x, words, sign, 1 + below(b, 2), position);
    else if (kind == 1)
        add_at(x, words, sign, (word)1 << below(b, width), position);
    else if (kind == 2)
        add_at(x, words, sign, 1 + below(b, 4), 0);
    else if (kind == 3 && (fill || b->redundant))
        add_multiple_of_p(b, x, is_less(x, b->p, words) ? 1 : sign);
    else if (kind == 3) {
        negate(x, words);
        add_multiple_of_p(b, x, 1);
    }
    for (; kind > 3 && run && position + width <= end; run--, position += width) {
        word same = bits_at(other, words, position);
        word values[] = {fill, edge(b, width), edge(b, width), draw(b), same, ~same,
                bits_at(b->p, words, position) ^ fill,
                bits_at(x, words, width * below(b, end / width))};

        set_bits(x, words, position, width, values[kind - 4]);
    }
}

/* Moves one limb, or most of them, to the ends of their ranges, where sums of products overflow. */
static void mutate_limbs(struct breeder *b, const struct encoding *e, uint8_t *stored)
{
    const word only = draw(b) & 1 ? below(b, e->limbs) : e->limbs, high = below(b, 9);
    const word reach = draw(b) & 1 ? 0 : low_bits(below(b, 8 * e->limb_bytes));

    for (word i = 0; i < e->limbs; i++) {
        word inward = up_to(b, e->spans[i] < reach ? e->spans[i] : reach);

        if (only < e->limbs ? i == only : draw(b) % 16 != 0)
            store_digit(e, stored, i, below(b, 8) < high ? e->spans[i] - inward : inward);
    }
}

/* Changes one operand of an admissible case, and leaves the case admissible. */
static void mutate(struct breeder *b, uint8_t *one_case, const uint8_t *donor)
{
    const word which = below(b, b->inputs), words = b->encodings->words;
    const word from = below(b, b->inputs);
    const struct encoding *e = &b->encodings[which];
    word x[words], other[words];
    uint8_t changed[stored_size(e)], *stored = operand(b, one_case, which);

    decode(&b->encodings[from], operand(b, from == which ? donor : one_case, from), other);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        bool admitted;

        if (draw(b) % (b->redundant ? 3 : 32) == 0) {
            copy(changed, stored, sizeof changed);
            mutate_limbs(b, e, changed);
            admitted = decode(e, changed, x);
        } else {
            decode(e, stored, x);
            mutate_number(b, e, x, other);
            admitted = encode_somehow(b, e, x, changed);
        }
        if (admitted) {
            copy(stored, changed, sizeof changed);
            return;
        }
    }
}

/* Writes `count` neighbours of members of the pool. A crossed one takes each operand from another.
 */
void breed(struct breeder *b, const struct pool *pool, bool crossed, uint8_t *out, word count)
{
    for (; count; count--, out += b->case_bytes) {
        word changes = crossed && b->inputs == 2 ? 0 : 1;

        copy(out, member(b, pool), b->case_bytes);
        if (!changes)
            copy(out, member(b, pool), stored_size(b->encodings));
        while (draw(b) % 3 == 0)
            changes++;
        while (changes--)
            mutate(b, out, member(b, pool));
    }
}

static bool draw_uniform(struct breeder *b, const struct encoding *e, uint8_t *stored)
{
    word x[e->words], size[e->words], top = e->words - 1;

    copy(size, e->least, sizeof size);
    negate(size, e->words);
    for (word i = 0; i < e->words; i++)
        add_at(size, e->words, 1, e->most[i], 64 * i);
    while (top > 0 && !size[top])
        top--;

    for (int attempt = 0; attempt < UNIFORM_ATTEMPTS; attempt++) {
        /* Uniform limbs, unless the range of the number refuses them; then a uniform number. */
        if (attempt % 2 == 0 && !e->verbatim) {
            for (word i = 0; i < e->limbs; i++)
                store_digit(e, stored, i, up_to(b, e->spans[i]));
            if (decode(e, stored, x))
                return true;
            continue;
        }
        copy(x, e->least, sizeof x);
        for (word i = 0; i <= top; i++)
            add_at(x, e->words, 1, i < top ? draw(b) : up_to(b, size[top]), 64 * i);
        if (in_range(e, x) && encode(b, e, x, ANYWHERE, stored))
            return true;
    }
    return false;
}

/* Returns whether it found admissible operands. */
bool uniform(struct breeder *b, uint8_t *out, word count)
{
    for (; count; count--, out += b->case_bytes)
        for (word i = 0; i < b->inputs; i++)
            if (!draw_uniform(b, &b->encodings[i], operand(b, out, i)))
                return false;
    return true;
}

/* Keeps the residue, if the range allows, and otherwise the pattern. */
static bool store_number(
        struct breeder *b, const struct encoding *e, const word *number, bool vary, uint8_t *stored)
{
    word x[e->words];

    for (int attempt = vary && e->least[e->words - 1] >> 63 ? (int)below(b, 4) : 0;; attempt++) {
        const int way = attempt % 4;

        copy(x, number, sizeof x);
        if (way == 1 || way == 3)
            add_multiple_of_p(b, x, way == 1 ? -1 : 1);
        if (way == 2)
            negate(x, e->words);
        if (in_range(e, x) &&
                (vary ? encode_somehow(b, e, x, stored) : encode(b, e, x, TIGHT, stored)))
            return true;
        if (attempt == ATTEMPTS)
            return draw_uniform(b, e, stored);
    }
}

/* Turns a number for each operand into a case: in any of its forms, if `vary` is set. */
bool store(struct breeder *b, const word *numbers, bool vary, uint8_t *out, word count)
{
    for (; count; count--, out += b->case_bytes)
        for (word i = 0; i < b->inputs; i++, numbers += b->encodings->words)
            if (!store_number(b, &b->encodings[i], numbers, vary, operand(b, out, i)))
                return false;
    return true;
}

/* Gives both operands the bytes of one of them, and returns for how many cases that is admissible.
 */
word equalise(struct breeder *b, const uint8_t *cases, uint8_t *out, word count)
{
    const word size = stored_size(b->encodings);
    word x[b->encodings->words], kept = 0;

    for (; count; count--, cases += b->case_bytes)
        for (word i = 0; i < 2; i++)
            if (decode(&b->encodings[1 - i], operand(b, cases, i), x)) {
                copy(out + kept * b->case_bytes, operand(b, cases, i), size);
                copy(out + kept++ * b->case_bytes + size, operand(b, cases, i), size);
                break;
            }
    return kept;
}
