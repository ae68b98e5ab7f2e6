/* Makes, judges and translates whole batches of cases in GF(2^m) and GF(3^m). */
#include "galois.h"
#include "splitmix.h"

/* In the order of galois/library.py. ROOT undoes the p-th power. */
enum op { CONVERT, ADD, SUB, NEG, MUL, SQR, CUBE, ROOT, INV };

struct function {
    struct field field;
    uint64_t op, exact, inputs, case_bytes;
    struct layout a, b, r;
    uint64_t state; /* of the random numbers */
};

static const struct layout *input(const struct function *function, uint64_t index)
{
    return index ? &function->b : &function->a;
}

static bool element(const struct function *function, struct poly *r, const struct layout *layout,
        const uint8_t *in, uint64_t lane)
{
    const bool admissible = load(&function->field, r, layout, in, lane);

    if (!function->exact)
        reduce(&function->field, r);
    if (!function->exact && layout->scaled)
        scale(&function->field, r, &layout->over_factor);
    return admissible;
}

/* A root and an inverse are held to the equations that define them. */
static bool is_right(
        const struct function *function, struct poly *a, struct poly *b, struct poly *r)
{
    const struct field *f = &function->field;
    struct poly t;

    switch (function->op) {
    case ADD:
    case SUB:
        add(f, a, b, function->op == SUB);
        break;
    case NEG:
        add(f, r, a, false);
        return !used_words(f, r);
    case MUL:
    case SQR:
        multiply(f, &t, a, function->op == MUL ? b : a);
        if (!function->exact)
            reduce(f, &t);
        a = &t;
        break;
    case CUBE:
    case ROOT:
        b = function->op == CUBE ? a : r;
        copy(f, &t, b);
        for (uint64_t i = function->op == CUBE ? 3 : f->p; --i;)
            scale(f, b, &t);
        break;
    case INV:
        if (used_words(f, a)) {
            scale(f, a, r);
            add_word(f, a, 0, 0, 1);
            return !used_words(f, a);
        }
    }
    add(f, r, a, true);
    return !used_words(f, r);
}

/* Return the index of the first wrong result, or `count`. */
uint64_t first_wrong(const struct function *function, const uint8_t *cases, const uint8_t *results,
        uint64_t count)
{
    struct poly a, b, r;

    for (uint64_t i = 0; i < count; i++) {
        const uint8_t *operands = cases + i * function->case_bytes;

        for (uint64_t lane = 0; lane < function->r.lanes; lane++) {
            element(function, &a, &function->a, operands, lane);
            if (function->inputs == 2)
                element(function, &b, &function->b, operands + function->a.size, lane);
            if (!element(function, &r, &function->r, results + i * function->r.size, lane) ||
                    !is_right(function, &a, &b, &r))
                return i;
        }
    }
    return count;
}

/* Store each `a` as `r` does, and so also make it admissible. Lanes are repeated or left out. */
void translate(const struct function *function, uint8_t *out, const uint8_t *in, uint64_t count)
{
    const struct layout *from = &function->a, *to = &function->r;
    struct poly a;

    for (; count--; in += from->size, out += to->size) {
        for (uint64_t lane = 0; lane < to->lanes; lane++) {
            load(&function->field, &a, from, in, lane % from->lanes);
            store(to, out, lane, &a);
        }
    }
}

static uint64_t random_word(struct function *function)
{
    return splitmix(&function->state);
}

static uint64_t below(struct function *function, uint64_t bound)
{
    return (random_word(function) >> 32) * bound >> 32;
}

/* An exponent below `count`, most often beside the end of a word or of the polynomial. */
static uint64_t place(struct function *function, uint64_t count)
{
    const uint64_t grid = UINT64_C(8) << below(function, 5), anywhere = below(function, count);
    const uint64_t edges[] = {anywhere / grid * grid, count, function->field.m};
    const uint64_t edge = edges[below(function, 3) ? 0 : 1 + below(function, 2)];
    const uint64_t near = edge + below(function, 4) - 2;

    return near < count && below(function, 4) ? near : anywhere;
}

/* Every k-th bit is what fills the holes of an integer product with k - 1 bits between its own. */
static uint64_t patterned_word(struct function *function)
{
    const uint64_t x = random_word(function), shift = below(function, 64);
    uint64_t comb = 0;

    switch (below(function, 8)) {
    case 0:
        return 0;
    case 1:
    case 2:
        return UINT64_MAX;
    case 3:
        for (uint64_t k = 2 + x % 7, at = shift % k; at < 64; at += k)
            comb |= UINT64_C(1) << at;
        return x >> 63 ? comb : comb | random_word(function);
    case 4:
        return (UINT64_C(1) << shift) ^ -(x & 1);
    case 5:
        return (UINT64_MAX << shift) ^ -(x & 1);
    case 6:
        return x >> 63 ? x | random_word(function) | random_word(function) : x & x >> 7 & x << 9;
    }
    return x;
}

/* Replace `count` coefficients from `at` up. Each 64 of them get these bits and signs. */
static void overwrite(const struct field *f, struct poly *r, uint64_t at, uint64_t count,
        uint64_t bits, uint64_t signs)
{
    for (uint64_t n; count; at += n, count -= n) {
        n = count < 64 ? count : 64;
        add_at(f, r, at, bits_at(r->two, at, n), bits_at(r->one, at, n));
        add_at(f, r, at, bits & ~signs & low_bits(n), bits & signs & low_bits(n));
    }
}

static void uniform(struct function *function, struct poly *r, uint64_t count)
{
    const struct field *f = &function->field;

    clear(f, r);
    for (uint64_t at = 0; at < count; at += 64) {
        uint64_t one = random_word(function), two = f->p == 3 ? random_word(function) : 0;

        for (uint64_t both; (both = one & two);) {
            one ^= both & random_word(function);
            two ^= both & random_word(function);
        }
        add_word(f, r, at / 64, one & low_bits(count - at), two & low_bits(count - at));
    }
}

/* Change one coefficient, one word or a run. A word may come from `other`. */
static void mutate(struct function *function, struct poly *r, uint64_t count, struct poly *other)
{
    const struct field *f = &function->field;
    const uint64_t kind = below(function, 5), word = UINT64_C(16) << below(function, 3);
    uint64_t at = place(function, count), length = word;
    uint64_t bits = patterned_word(function), signs = patterned_word(function);

    if (kind == 0) {
        add_at(f, r, at, ~signs & 1, signs & 1);
        return;
    }
    if (kind == 1) {
        length = 1 + place(function, count - at);
    } else {
        at -= at % word;
    }
    if (kind == 2) {
        const uint64_t from = below(function, 2) ? at : below(function, count) / word * word;

        signs = bits_at(other->two, from, word);
        bits = bits_at(other->one, from, word) | signs;
    }
    overwrite(f, r, at, length < count - at ? length : count - at, bits, signs);
}

static void patterned(struct function *function, struct poly *r, uint64_t count)
{
    const struct field *f = &function->field;
    const uint64_t kind = below(function, 8), word = UINT64_C(32) << below(function, 2);
    const uint64_t step = kind < 2 ? count : word;

    clear(f, r);
    if (kind == 7)
        uniform(function, r, count);
    for (uint64_t at = 0; kind < 6 && at < count; at += step)
        overwrite(f, r, at, step < count - at ? step : count - at, patterned_word(function),
                patterned_word(function));
    for (uint64_t changes = below(function, 3) + (kind >= 6); changes--;)
        mutate(function, r, count, r);
}

/* In the order of galois/inputs.py. */
enum source { UNIFORM, PATTERNED, BRED, REPAIRED, SOLVED };

/* Draw the operands of one lane. `given` has those of a parent or, to solve, a and 1 / a. */
static void draw(struct function *function, enum source source, struct poly *given)
{
    const struct field *f = &function->field;
    const uint64_t side = below(function, function->inputs);
    const bool twins =
            function->inputs == 2 && function->a.coefficients == function->b.coefficients;
    struct poly goal;

    for (uint64_t i = 0; source <= PATTERNED && i < function->inputs; i++)
        (source == UNIFORM ? uniform : patterned)(
                function, &given[i], input(function, i)->coefficients);
    if (source == PATTERNED && twins && !below(function, 4)) {
        clear(f, &given[side]);
        add(f, &given[side], &given[!side], below(function, 2));
        source = BRED;
    }
    for (uint64_t changes = source == BRED ? 1 + below(function, 2) : 0; changes--;)
        mutate(function, &given[side], input(function, side)->coefficients,
                &given[below(function, function->inputs)]);
    if (source != SOLVED)
        return;
    patterned(function, &goal, f->m);
    if (function->op == ROOT) {
        copy(f, &given[0], &goal);
        for (uint64_t i = 1; i < f->p; i++)
            scale(f, &given[0], &goal);
    } else {
        scale(f, &goal, &given[1]);
        copy(f, &given[!side], &given[0]);
        copy(f, &given[side], &goal);
    }
}

/* Write `count` cases. Each lane has a parent of its own, unless the parents are to be repaired. */
void make_cases(struct function *function, uint64_t source, uint8_t *out, uint64_t count,
        const uint8_t *parents, uint64_t parent_count)
{
    const uint64_t lanes = function->a.lanes, size = function->a.size;
    struct poly given[2];

    for (uint64_t n = 0; n < count; n++, out += function->case_bytes) {
        for (uint64_t lane = 0; lane < lanes; lane++) {
            const uint64_t parent = source == REPAIRED ? n : below(function, parent_count);
            const uint64_t from = source == REPAIRED ? lane : below(function, lanes);

            for (uint64_t i = 0; parent_count && i < function->inputs; i++)
                load(&function->field, &given[i], input(function, i),
                        parents + parent * function->case_bytes + i * size, from);
            draw(function, (enum source)source, given);
            for (uint64_t i = 0; i < function->inputs; i++)
                store(input(function, i), out + i * size, lane, &given[i]);
        }
    }
}
