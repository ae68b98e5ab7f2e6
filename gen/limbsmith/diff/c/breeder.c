/* Makes many admissible cases out of a few that Python has drawn or solved for. */
#include "forms.h"

enum { ATTEMPTS = 8, UNIFORM_ATTEMPTS = 200 };

struct pool {
    const uint8_t *cases;
    word count;
};

static uint8_t *operand(const struct breeder *b, const uint8_t *one_case, word which)
{
    return (uint8_t *)one_case + which * stored_size(b->encodings);
}

static const uint8_t *member(struct breeder *b, const struct pool *pool)
{
    return pool->cases + below(b, pool->count) * b->case_bytes;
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
