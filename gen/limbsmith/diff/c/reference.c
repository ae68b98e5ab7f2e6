/* Judges a batch of results. One proved kernel does every product and sum of the field arithmetic.
 * reference.py mirrors the structure. */
#include "numbers.h"

enum identity { LINEAR, PRODUCT, INVERSE, EXACT };

struct judge {
    /* r[0 .. width] = r[0 .. width) + a[0 .. width) * b[0] */
    void (*multiply_add)(word *r, const word *a, const word *b);
    word width; /* at least two words more than p has, and enough for any factor */
    word identity, inputs;
    word negative_inverse; /* -1 / p mod 2^64 */
    const word *p, *constant;
    /* For each word of a, b, the result and the product: what it counts for, mod p. */
    const word *weights[4];
    struct encoding encodings[3]; /* of a, b and the result */
};

static void clear(word *r, word words)
{
    for (word i = 0; i < words; i++)
        r[i] = 0;
}

static bool equal(const word *a, const word *b, word words)
{
    word difference = 0;

    for (word i = 0; i < words; i++)
        difference |= a[i] ^ b[i];
    return !difference;
}

static void multiply(const struct judge *j, word *r, const word *a, const word *b, word b_words)
{
    clear(r, j->width);
    for (word i = 0; i < b_words; i++)
        if (b[i])
            j->multiply_add(r + i, a, b + i);
        else
            r[i + j->width] = 0;
}

/* Each term is below 2^64 p, so a sum of any length fits the width. */
static void add_weighted(const struct judge *j, word *sum, const word *x, word words, int which)
{
    for (word i = 0; i < words; i++)
        if (x[i])
            j->multiply_add(sum, j->weights[which] + i * j->width, x + i);
}

/* Two rounds of Montgomery's reduction bring a sum below 2p. `sum` has width + 2 words. */
static bool divisible(const struct judge *j, word *sum)
{
    word any = 0;

    for (word i = 0; i < 2; i++) {
        word quotient = sum[i] * j->negative_inverse;

        j->multiply_add(sum + i, j->p, &quotient);
    }
    for (word i = 0; i < j->width; i++)
        any |= sum[2 + i];
    return !any || equal(sum + 2, j->p, j->width);
}

static bool is_zero(const struct judge *j, word *sum, const word *x, int which)
{
    clear(sum, j->width);
    add_weighted(j, sum, x, j->encodings[which].words, which);
    return divisible(j, sum);
}

/* Returns the index of the first wrong result, or `count`. */
word first_wrong(const struct judge *j, const uint8_t *cases, const uint8_t *results, word count)
{
    const struct encoding *e = j->encodings;
    const int second = j->identity == INVERSE ? 2 : j->inputs == 2; /* the other factor */
    const word longest = j->width + e[0].words + e[1].words + e[2].words;
    word x[3][longest], product[longest], sum[j->width + 2];

    clear(&x[0][0], 3 * longest);
    for (word index = 0; index < count; index++, results += stored_size(&e[2])) {
        for (word i = 0; i < j->inputs; cases += stored_size(&e[i++]))
            if (!decode(&e[i], cases, x[i]))
                return index;
        if (!decode(&e[2], results, x[2]))
            return index;

        if (j->identity != LINEAR)
            multiply(j, product, x[0], x[second], e[second].words);
        if (j->identity == EXACT) {
            if (!equal(product, x[2], j->width))
                return index;
            continue;
        }

        copy(sum, j->constant, j->width * sizeof *sum);
        if (j->identity == LINEAR)
            for (word i = 0; i < j->inputs; i++)
                add_weighted(j, sum, x[i], e[i].words, (int)i);
        else
            add_weighted(j, sum, product, e[0].words + e[second].words, 3);
        if (j->identity != INVERSE)
            add_weighted(j, sum, x[2], e[2].words, 2);
        if (divisible(j, sum))
            continue;
        if (j->identity != INVERSE || !is_zero(j, sum, x[0], 0) || !is_zero(j, sum, x[2], 2))
            return index;
    }
    return count;
}

#ifdef PORTABLE_WIDTH
/* For a host that has no proved kernels. */
void portable_multiply_add(word *r, const word *a, const word *b)
{
    __extension__ unsigned __int128 carry = 0, factor = *b;

    for (word i = 0; i < PORTABLE_WIDTH; i++, carry >>= 64) {
        carry += factor * a[i] + r[i];
        r[i] = (word)carry;
    }
    r[PORTABLE_WIDTH] = (word)carry;
}
#endif
