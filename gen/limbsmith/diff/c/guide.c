/* Runs cases under the hook of watch.h, and searches for cases that meet the goals still open.
 * guidance.py mirrors the structures. */
#include "affine.h"
#include "splitmix.h"
#include "watch.h"

enum { TRIES = 12, TRIALS = 3, SECANTS = 10, NOISE = 16 };

/* A limb of a case or, in a byte string, as many bytes as make a word. */
struct knob {
    word offset, bytes, big_endian, least, span;
};

struct guide {
    struct watch *watch;
    struct caller *caller;
    const struct encoding *encodings;
    const struct knob *knobs;
    uint8_t *kept, *best, *trial, *result;
    word *number;
    word operands, knob_count, case_bytes;
    word random, runs_left, faults;
};

/* One attempt at a goal: what `best` gives, and whether the latest trial has replaced it. */
struct search {
    struct guide *g;
    struct watched *in;
    word aim;
    struct measure best;
};

static word draw(struct guide *g)
{
    return splitmix(&g->random);
}

static void copy_case(const struct guide *g, uint8_t *to, const uint8_t *from)
{
    for (word i = 0; i < g->case_bytes; i++)
        ((volatile uint8_t *)to)[i] = from[i];
}

static const uint8_t *kept_case(const struct guide *g, word number)
{
    return g->kept + (number - 1) * g->case_bytes;
}

static bool is_admitted(const struct guide *g, const uint8_t *stored)
{
    for (word i = 0; i < g->operands; stored += stored_size(&g->encodings[i++]))
        if (!decode(&g->encodings[i], stored, g->number))
            return false;
    return true;
}

static word get(const struct knob *k, const uint8_t *stored)
{
    word value = 0;

    for (word i = 0; i < k->bytes; i++)
        value |= (word)stored[k->offset + (k->big_endian ? k->bytes - 1 - i : i)] << 8 * i;
    return (value - k->least) & low_bits(8 * k->bytes);
}

static void put(const struct knob *k, uint8_t *stored, word digit)
{
    for (word i = 0; i < k->bytes; i++)
        stored[k->offset + (k->big_endian ? k->bytes - 1 - i : i)] =
                (uint8_t)((digit + k->least) >> 8 * i);
}

/* A call that does not return ends the work, and its case is kept for the campaign to report. */
static void run(struct guide *g, const uint8_t *operands)
{
    struct watch *w = g->watch;

    if (w->stale && !w->focus)
        refresh(w);
    w->runs++;
    w->keep = w->reached = 0;
    g->runs_left -= g->runs_left > 0;
    if (g->caller->call(g->caller, operands, g->result)) {
        g->faults++;
        g->runs_left = 0;
        w->keep = 1;
    }
    if (!w->focus)
        note_what_varied(w);
    if (w->keep)
        copy_case(g, g->kept + w->kept++ * g->case_bytes, operands);
}

/* Returns how many cases it has dealt with. It stops before one that runs code not yet decoded. */
word guide_observe(struct guide *g, const uint8_t *batch, word count)
{
    word done = 0;

    for (g->runs_left = count; g->runs_left; done++) {
        run(g, batch + done * g->case_bytes);
        if (g->watch->unknown_count)
            break;
    }
    return done;
}

static bool is_done(const struct search *s)
{
    return s->best.met || !s->g->runs_left;
}

/* Runs `trial`, which replaces `best` if it is no further. False if it gives no measure. */
static bool try_trial(struct search *s, struct measure *m)
{
    struct guide *g = s->g;

    if (is_done(s) || !is_admitted(g, g->trial))
        return false;
    run(g, g->trial);
    if (!g->watch->reached)
        return false;
    *m = measure(s->in, g->watch->focused, s->aim);
    if (m->met || size_of(m->gap) < size_of(s->best.gap)) {
        s->best = *m;
        copy_case(g, g->best, g->trial);
    }
    return true;
}

static bool try_digit(struct search *s, const struct knob *k, amount digit, struct measure *m)
{
    if (digit < 0 || digit > k->span)
        return false;
    put(k, s->g->trial, (word)digit);
    return try_trial(s, m);
}

/* Steps up or, failing that, down. Returns the step, or 0. */
static amount try_step(
        struct search *s, const struct knob *k, word from, word bit, struct measure *m)
{
    const amount step = (amount)1 << bit;

    return try_digit(s, k, from + step, m) ? step : try_digit(s, k, from - step, m) ? -step : 0;
}

static word bit_length(word x)
{
    return x ? 64 - (word)__builtin_clzll(x) : 0;
}

/* Takes the word to be affine in the knob, mod 2^bits. Longer steps refine the slope's fraction. */
static void solve_word(struct search *s, const struct knob *k)
{
    const word bits = s->in->bits, unit = 128 - bits, from = get(k, s->g->best);
    const word length = bit_length(k->span), top = length < bits ? length : bits;
    const word miss = s->best.miss, step_bits[] = {0, top / 2, top > 4 ? top - 4 : 0};
    const double half = (double)(k->span / 2);
    angle slope = 0;
    double known_to = 0; /* the step that last gave the slope */

    for (int i = 0; i < 3 + TRIALS; i++) {
        struct measure m;
        amount step;
        double error;

        if (i < 3) {
            step = try_step(s, k, from, step_bits[i], &m);
        } else {
            /* The shortest step is the likeliest to stay where the word is affine. */
            step = solve_affine(slope, (angle)miss << unit, 0, 2 * half);
            if (i > 3 || from + step < 0 || from + step > k->span)
                step = solve_affine(slope, (angle)miss << unit,
                        (amount)(k->span / 4 + draw(s->g) % (k->span / 2 + 1)) - from, 1.5 * half);
            if (!step || !try_digit(s, k, from + step, &m))
                continue;
        }
        if (!step)
            return;
        if (i == 0) {
            slope = ((angle)(miss - m.miss) << unit) * (angle)step;
            known_to = 1;
            continue;
        }
        error = to_double((amount)(((angle)(miss - m.miss) << unit) - slope * (angle)step));
        if (size_of(error) >
                NOISE * to_double((amount)1 << unit) * (1 + size_of(to_double(step)) / known_to))
            return;
        if (size_of(to_double(step)) > known_to) {
            slope += (angle)to_amount(error / to_double(step));
            known_to = size_of(to_double(step));
        }
    }
}

/* Takes the gap to be smooth in the knob, as the high word of a product is. */
static void follow_secants(struct search *s, const struct knob *k)
{
    amount last = get(k, s->g->best), digit;
    double last_gap = s->best.gap;
    struct measure m;

    digit = last + try_step(s, k, (word)last, draw(s->g) % bit_length(k->span), &m);
    for (int i = 0; i < SECANTS && digit != last && m.gap != last_gap; i++) {
        const double step = to_double(digit - last) * m.gap / (last_gap - m.gap);
        amount next = digit + (size_of(step) >= 1 ? to_amount(step) : step < 0 ? -1 : 1);

        if (i > 1 && size_of(m.gap) > size_of(last_gap))
            return;
        last = digit;
        last_gap = m.gap;
        digit = next < 0 ? 0 : next > k->span ? k->span : next;
        if (digit == last || !try_digit(s, k, digit, &m))
            return;
    }
}

/* Small and sparse limbs matter most: they keep the words that they multiply smooth. */
static void disturb(struct guide *g, uint8_t *stored)
{
    const struct knob *k = &g->knobs[draw(g) % g->knob_count];
    const word old = get(k, stored), bit = (word)1 << draw(g) % bit_length(k->span);
    const word other = get(&g->knobs[draw(g) % g->knob_count], stored);
    const word choices[] = {0, 0, 1, bit, k->span, k->span - 1, old ^ bit, old + 1, old - 1, other,
            draw(g) & (2 * bit - 1), draw(g), draw(g)};

    put(k, stored,
            choices[draw(g) % (sizeof choices / sizeof *choices)] & low_bits(bit_length(k->span)));
    if (!is_admitted(g, stored))
        put(k, stored, old);
}

/* The nearest case is often a dead end, so other starts take their turns. */
static void choose_start(struct guide *g, const struct watched *in, const struct goal *goal)
{
    const struct goal *below = &g->watch->watched[in->setter].goals[draw(g) % 2];
    const word choice = goal->attempts ? draw(g) % 8 : 0;
    word start = choice < 4 ? goal->nearest : 1 + draw(g) % g->watch->kept, changes = 0;

    if (choice == 4 && below->nearest)
        start = below->nearest;
    if (choice == 2 || choice == 3 || goal->hits)
        changes = 1 + draw(g) % 3;
    if (choice == 7)
        changes = 2 * g->knob_count;
    copy_case(g, g->trial, kept_case(g, start));
    while (changes--)
        disturb(g, g->trial);
}

static void pursue(struct guide *g, word number, word aim)
{
    struct watch *w = g->watch;
    struct watched *in = &w->watched[number];
    struct goal *goal = &in->goals[aim];
    struct search s = {g, in, aim, {false, 0x1p1000, 0}};
    struct measure m;

    w->focus = w->focus_first = number;
    while (w->watched[w->focus_first].carry_mask && w->watched[w->focus_first].setter)
        w->focus_first = w->watched[w->focus_first].setter;
    w->focus_turn = goal->attempts % 3 == 2 && in->turns ? draw(g) % in->turns : goal->turn;
    choose_start(g, in, goal);
    goal->attempts++;
    for (int tries = try_trial(&s, &m) ? TRIES : 0; tries > 0 && !is_done(&s); tries--) {
        const struct knob *k = &g->knobs[draw(g) % g->knob_count];
        const word method = draw(g) % 4;
        const double before = size_of(s.best.gap);

        copy_case(g, g->trial, g->best);
        if (method < 2) {
            solve_word(&s, k);
        } else if (method == 2) {
            follow_secants(&s, k);
        } else {
            for (word changes = 1 + draw(g) % 2; changes; changes--)
                disturb(g, g->trial);
            try_trial(&s, &m);
        }
        if (size_of(s.best.gap) < 0x1p-8 * before)
            tries += 2;
    }
    w->focus = 0;
    if (!g->faults && (s.best.met || is_nearer(goal, s.best)))
        run(g, g->best);
}

/* A goal's share of the attempts. Many cannot be met at all, and these signs say which. */
static double weight(const struct watched *in, word aim)
{
    const struct goal *goal = &in->goals[aim];
    const bool carry = aim == CARRY || aim == NO_CARRY;
    double share = in->urgent >> aim & 1 ? 32 : carry ? 16 : aim == THROUGH ? 4 : 1;

    if (in->bits_seen < 256 && !(in->urgent >> aim & 1))
        share /= 64; /* it only counts carries */
    if (carry && goal->distance > (double)(low_bits(in->bits) >> 4))
        share /= 8;
    return goal->hits ? share / 4 : share;
}

/* Returns whether any goal is left. */
bool guide_steer(struct guide *g)
{
    struct watch *w = g->watch;

    while (g->runs_left && !w->unknown_count) {
        word number = 0, chosen = 0;
        double least = 0;

        if (w->stale)
            refresh(w);
        for (word i = 1; i <= w->count; i++) {
            const struct watched *in = &w->watched[i];

            /* An operand that never varied may be a carry that is rare, but it gives no slope. */
            for (word aim = 0; in->varied && in->open >> aim; aim++) {
                const struct goal *goal = &in->goals[aim];
                double cost;

                if (!(in->open >> aim & 1) || !goal->nearest)
                    continue;
                cost = (double)(goal->attempts + 1) / weight(in, aim);
                if (!number || cost < least)
                    number = i, chosen = aim, least = cost;
            }
        }
        if (!number)
            return false;
        pursue(g, number, chosen);
    }
    return true;
}
