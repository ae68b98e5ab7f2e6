/* Polynomials over GF(2) and GF(3), and the limbs that store them. It shares no method with the
 * generated kernels. galois/library.py mirrors these structures. */
#ifndef GALOIS_H
#define GALOIS_H

#include <stdbool.h>
#include <stdint.h>

/* Every run compiles this, and copies of the loops would take the compiler seconds. */
#define OUT_OF_LINE static __attribute__((noinline))

enum { MOST_WORDS = 2 * 4096 / 64 + 4, BOTH_PLANES = 2 };

/* The coefficients that are 1, and those that are -1. Only the first `room` words have a value. */
struct poly {
    uint64_t one[MOST_WORDS], two[MOST_WORDS];
};

struct field {
    uint64_t p, m, room;
    uint64_t term_count;        /* of f, without x^m */
    const uint64_t (*terms)[2]; /* the exponent, and whether the coefficient is -1; highest first */
};

/* One limb. Of its `width` digits, the first `count` are the coefficients from `first` up. */
struct slot {
    uint64_t offset, plane, first, count, width;
};

struct layout {
    uint64_t size, limb_bytes, reflected, lanes, coefficients;
    uint64_t codes[3];        /* of the digits 0, 1 and 2: a bit for each plane */
    uint64_t slot_count;      /* in each lane */
    const struct slot *slots; /* lane after lane; those of two planes are neighbours */
    uint64_t scaled;          /* whether an element is stored times a factor */
    struct poly over_factor;
};

static inline uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

OUT_OF_LINE void clear(const struct field *f, struct poly *r)
{
    for (uint64_t i = 0; i < f->room; i++)
        r->one[i] = r->two[i] = 0;
}

static inline void add_word(
        const struct field *f, struct poly *r, uint64_t i, uint64_t one, uint64_t two)
{
    if (f->p == 2) {
        r->one[i] ^= one | two;
    } else {
        const uint64_t a = r->one[i], b = r->two[i], t = (a | two) ^ (b | one);

        r->one[i] = t ^ (b | two);
        r->two[i] = t ^ (a | one);
    }
}

/* r += x^at times up to 64 coefficients. */
static inline void add_at(
        const struct field *f, struct poly *r, uint64_t at, uint64_t one, uint64_t two)
{
    const unsigned shift = at % 64;

    add_word(f, r, at / 64, one << shift, two << shift);
    if (shift)
        add_word(f, r, at / 64 + 1, one >> (64 - shift), two >> (64 - shift));
}

static inline uint64_t bits_at(const uint64_t *plane, uint64_t at, uint64_t count)
{
    const unsigned shift = at % 64;

    if (!count)
        return 0;
    plane += at / 64;
    return (plane[0] >> shift | (shift ? plane[1] << (64 - shift) : 0)) & low_bits(count);
}

OUT_OF_LINE void add(const struct field *f, struct poly *r, const struct poly *a, bool negated)
{
    for (uint64_t i = 0; i < f->room; i++)
        add_word(f, r, i, (negated ? a->two : a->one)[i], (negated ? a->one : a->two)[i]);
}

OUT_OF_LINE void copy(const struct field *f, struct poly *r, const struct poly *a)
{
    for (uint64_t i = 0; i < f->room; i++) {
        r->one[i] = a->one[i];
        r->two[i] = a->two[i];
    }
}

static inline uint64_t used_words(const struct field *f, const struct poly *a)
{
    uint64_t count = f->room;

    while (count && !(a->one[count - 1] | a->two[count - 1]))
        count--;
    return count;
}

/* Long division, as many coefficients at a time as lie between the two highest terms of f. */
OUT_OF_LINE void reduce(const struct field *f, struct poly *r)
{
    const uint64_t gap = f->m - f->terms[0][0], step = gap < 64 ? gap : 64;

    for (uint64_t end = 64 * used_words(f, r); end > f->m;) {
        const uint64_t count = end - f->m < step ? end - f->m : step, at = end - count;
        const uint64_t top[2] = {bits_at(r->one, at, count), bits_at(r->two, at, count)};

        add_at(f, r, at, top[1], top[0]);
        for (uint64_t i = 0; i < f->term_count; i++)
            add_at(f, r, at - f->m + f->terms[i][0], top[!f->terms[i][1]], top[f->terms[i][1]]);
        end = at;
    }
}

/* r = a b, by Horner's rule on four bits of each word of b at a time. r is neither a nor b. */
OUT_OF_LINE void multiply(
        const struct field *f, struct poly *r, const struct poly *a, const struct poly *b)
{
    const uint64_t a_words = used_words(f, a), b_words = used_words(f, b);
    const unsigned window = f->p == 2 ? 4 : 2;
    const struct field unaliased = *f; /* so that no loop asks again for the characteristic */
    struct poly table[16];

    f = &unaliased;
    for (unsigned entry = 0; entry < 16; entry++)
        for (uint64_t i = 0; i <= a_words; i++)
            table[entry].one[i] = table[entry].two[i] = 0;
    for (unsigned entry = 1; entry < 16; entry++) {
        const unsigned bit = (unsigned)__builtin_ctz(entry);
        const bool negated = bit >= window;

        for (uint64_t i = 0; i <= a_words; i++) {
            table[entry].one[i] = table[entry & (entry - 1)].one[i];
            table[entry].two[i] = table[entry & (entry - 1)].two[i];
        }
        for (uint64_t i = 0; i < a_words; i++)
            add_at(f, &table[entry], 64 * i + bit % window, (negated ? a->two : a->one)[i],
                    (negated ? a->one : a->two)[i]);
    }
    clear(f, r);
    for (unsigned at = 64; at;) {
        at -= window;
        for (uint64_t i = a_words + b_words; i--;)
            r->one[i] = r->one[i] << window | (i ? r->one[i - 1] >> (64 - window) : 0);
        for (uint64_t i = f->p == 3 ? a_words + b_words : 0; i--;)
            r->two[i] = r->two[i] << window | (i ? r->two[i - 1] >> (64 - window) : 0);
        for (uint64_t j = 0; j < b_words; j++) {
            const uint64_t mask = low_bits(window);
            const struct poly *row =
                    &table[(b->one[j] >> at & mask) | (b->two[j] >> at & mask) << 2];

            for (uint64_t i = 0; i <= a_words; i++)
                add_word(f, r, i + j, row->one[i], row->two[i]);
        }
    }
}

/* r = r a mod f, for reduced operands. They may be one object. */
OUT_OF_LINE void scale(const struct field *f, struct poly *r, const struct poly *a)
{
    struct poly product;

    multiply(f, &product, r, a);
    reduce(f, &product);
    copy(f, r, &product);
}

static inline uint64_t reflect(const struct layout *layout, uint64_t x)
{
    if (!layout->reflected)
        return x;
    x = (x >> 1 & UINT64_MAX / 3) | (x & UINT64_MAX / 3) << 1;
    x = (x >> 2 & UINT64_MAX / 5) | (x & UINT64_MAX / 5) << 2;
    x = (x >> 4 & UINT64_MAX / 17) | (x & UINT64_MAX / 17) << 4;
    return __builtin_bswap64(x) >> (64 - 8 * layout->limb_bytes);
}

static inline uint64_t read_limb(const struct layout *layout, const uint8_t *bytes)
{
    uint64_t x = 0;

    if (layout->limb_bytes == 8) { /* every host is little-endian */
        __builtin_memcpy(&x, bytes, 8);
        return reflect(layout, x);
    }
    for (uint64_t i = layout->limb_bytes; i--;)
        x = x << 8 | bytes[i];
    return reflect(layout, x);
}

static inline void write_limb(const struct layout *layout, uint8_t *bytes, uint64_t x)
{
    x = reflect(layout, x);
    for (uint64_t i = 0; i < layout->limb_bytes; i++, x >>= 8)
        bytes[i] = (uint8_t)x;
}

/* The limb of one slot, for the coefficients that it holds. */
OUT_OF_LINE uint64_t encoded(
        const struct layout *layout, const struct slot *slot, uint64_t one, uint64_t two)
{
    const uint64_t digits[3] = {~(one | two) & low_bits(slot->width), one, two};
    uint64_t planes[2] = {0, 0}, both = 0;

    for (unsigned d = 0; d < 3; d++) {
        planes[0] |= digits[d] & -(layout->codes[d] & 1);
        planes[1] |= digits[d] & -(layout->codes[d] >> 1);
    }
    if (slot->plane != BOTH_PLANES)
        return planes[slot->plane];
    for (unsigned i = 0; i < 2 * slot->width; i++)
        both |= (planes[i % 2] >> i / 2 & 1) << i;
    return both;
}

OUT_OF_LINE void store(
        const struct layout *layout, uint8_t *out, uint64_t lane, const struct poly *a)
{
    const struct slot *slot = layout->slots + lane * layout->slot_count;

    for (uint64_t i = 0; i < layout->slot_count; i++, slot++)
        write_limb(layout, out + slot->offset,
                encoded(layout, slot, bits_at(a->one, slot->first, slot->count),
                        bits_at(a->two, slot->first, slot->count)));
}

/* Return whether the lane is admissible. What makes it not so is read as 0. */
OUT_OF_LINE bool load(const struct field *f, struct poly *r, const struct layout *layout,
        const uint8_t *in, uint64_t lane)
{
    const struct slot *slot = layout->slots + lane * layout->slot_count;
    const struct slot *const end = slot + layout->slot_count;
    bool admissible = true;

    clear(f, r);
    while (slot < end) {
        const unsigned limbs = f->p == 3 && slot->plane != BOTH_PLANES ? 2 : 1;
        uint64_t read[2] = {0, 0}, planes[2] = {0, 0}, digits[3] = {0, 0, 0};

        for (unsigned i = 0; i < limbs; i++)
            planes[i] = read[i] = read_limb(layout, in + slot[i].offset);
        if (slot->plane == BOTH_PLANES) {
            planes[0] = 0;
            for (unsigned i = 0; i < 2 * slot->width; i++)
                planes[i % 2] |= (read[0] >> i & 1) << i / 2;
        }
        for (unsigned d = 1; d < f->p; d++)
            digits[d] = (layout->codes[d] & 1 ? planes[0] : ~planes[0]) &
                        (layout->codes[d] & 2 ? planes[1] : ~planes[1]) & low_bits(slot->count);
        if (slot->count)
            add_at(f, r, slot->first, digits[1], digits[2]);
        for (unsigned i = 0; i < limbs; i++)
            admissible &= encoded(layout, slot++, digits[1], digits[2]) == read[i];
    }
    return admissible;
}

#endif
