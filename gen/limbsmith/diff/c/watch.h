/* A hook for Unicorn that records which ways each site has gone, and how near each sum has come to
 * each of its goals. watch.py mirrors the structures. */
#include "caller.h"
#include "numbers.h"

enum kind { NO_SUM, ADD, SUB, AND, OR, EQUAL };
enum shift { LSL, LSR, ASR, ROR };
enum aim { CARRY, NO_CARRY, THROUGH, ZERO, ONES, NOT_LESS, LESS, AIMS };
enum { UNKNOWN, PLAIN, FIRST_WATCHED }; /* what a slot says of the instruction at its address */
enum { MOST_UNKNOWN = 64 };
enum { ENOUGH = 4 }; /* cases for each goal, since a wrong carry does not always reach the result */

struct source {
    word base, scaled, scale, number, in_memory, shift, places;
};

/* Cases are numbered from 1, in the order in which they were kept. */
struct goal {
    double distance;
    word nearest, turn; /* the case, and how often the instruction had run before in that call */
    word hits, last_hit, attempts;
};

/* Instructions are numbered from 1 too. */
struct watched {
    word truth, tests_sum; /* as in flags.py; the truth is 0 if it is no site */
    word setter, aims;     /* the sum that decides its test, and those aims that bear on it */
    word kind, bits, carry_mask, goals_mask;
    struct source x, y;

    word open, urgent, active; /* masks of aims, and whether its operands are read */
    word ways[2];              /* a case for each outcome of the test */
    word run, turns, hash, first_hash, varied;
    word bits_seen; /* of results, or of their complements if they are negative */
    double flip;    /* how far its latest carry was from the other value, in units of that carry */
    struct goal goals[AIMS];
};

/* A subtraction is x + ~y + 1 - borrow. */
struct terms {
    word x, y, carry, ones;
    double flip; /* of the carry that comes in */
};

struct measure {
    bool met;
    double gap; /* its size is the distance; the sign tells the side, where there are two */
    word miss;  /* what x + y must gain, mod 2^bits */
};

struct watch {
    int (*reg_read)(void *engine, int number, void *value);
    int (*mem_read)(void *engine, uint64_t address, void *bytes, uint64_t size);
    word flags_register, flag_masks[4], carry_is_borrow;
    word start, size;
    uint32_t *slots; /* for each byte of the program */
    struct watched *watched;
    word count, unknown_count, unknown[MOST_UNKNOWN];
    word runs, kept, keep, stale;

    /* While one goal is pursued, only its own chain of carries is read, and nothing is recorded. */
    word focus, focus_first, focus_turn, reached;
    struct terms focused;
};

static double size_of(double x)
{
    return x < 0 ? -x : x;
}

static word read_register(void *engine, const struct watch *w, word number)
{
    word value = 0;

    if (number)
        w->reg_read(engine, (int)number, &value);
    return value;
}

static word read_source(void *engine, const struct watch *w, const struct source *s, word bits)
{
    word value = read_register(engine, w, s->base) + s->number;

    if (s->in_memory) {
        word address = value + read_register(engine, w, s->scaled) * s->scale;

        value = 0;
        w->mem_read(engine, address, &value, bits / 8);
    }
    if (s->shift == LSL)
        return value << s->places & low_bits(bits);
    if (s->shift == LSR)
        return value >> s->places;
    return (value | (s->shift == ROR ? value : 0 - (value >> 31)) << 32) >> s->places & UINT32_MAX;
}

static struct terms read_terms(
        void *engine, const struct watch *w, const struct watched *in, word flags)
{
    struct terms t = {read_source(engine, w, &in->x, in->bits),
            read_source(engine, w, &in->y, in->bits), 0, low_bits(in->bits), 1};

    if (in->kind == AND || in->kind == OR) {
        t.x = in->kind == AND ? t.x & t.y : t.x | t.y;
        t.y = 0;
    } else if (in->kind != ADD) {
        t.y ^= t.ones;
        t.carry = 1;
    }
    if (in->carry_mask) {
        t.carry = ((flags & in->carry_mask) != 0) ^ (t.carry & w->carry_is_borrow);
        if (in->setter && w->watched[in->setter].run == w->runs)
            t.flip = w->watched[in->setter].flip;
    }
    return t;
}

static bool carries(const struct terms *t)
{
    return t->x > t->ones - t->y || (t->carry && t->x == t->ones - t->y);
}

/* A chain of carries is one long sum, so the words below count as a fraction. */
static double distance_to_flip(const struct terms *t)
{
    word room = t->ones - t->y;

    return (double)(t->x > room ? t->x - room : room - t->x) +
           (carries(t) == (t->carry != 0) ? t->flip : 0);
}

static struct measure measure(const struct watched *in, struct terms t, word aim)
{
    const word sign = t.ones ^ t.ones >> 1, sum = t.x + t.y;
    word miss;
    double gap;

    if (aim == LESS || aim == NOT_LESS) {
        t.x ^= sign;
        t.y ^= sign;
    }
    if (aim != THROUGH && aim != ZERO && aim != ONES) {
        bool wanted = aim == CARRY || aim == NOT_LESS;
        word carry = in->carry_mask ? wanted : t.carry;

        return (struct measure){carries(&t) == wanted, distance_to_flip(&t),
                (t.ones + wanted - carry - sum) & t.ones};
    }
    miss = (aim == THROUGH ? ~sum : aim == ZERO ? 0 - sum - t.carry : ~(sum + t.carry)) & t.ones;
    gap = miss & sign ? -(double)(t.ones - miss + 1) : (double)miss;
    if (aim == THROUGH && t.carry != (in->kind == ADD))
        return (struct measure){false, gap + (gap < 0 ? -t.flip : t.flip), miss};
    return (struct measure){miss == 0, gap, miss};
}

/* Small gains are not recorded, which bounds the number of cases that one goal keeps. */
static bool is_nearer(const struct goal *goal, struct measure m)
{
    return !goal->nearest || size_of(m.gap) < 0.75 * goal->distance;
}

static word keep_case(struct watch *w)
{
    w->keep = 1;
    return w->kept + 1;
}

static void record_sum(struct watch *w, struct watched *in, const struct terms *t)
{
    const word result = (t->x + t->y + t->carry) & t->ones;

    in->hash = ((in->hash ^ t->x) * UINT64_C(0x9e3779b97f4a7c15) + t->y) * 3 + t->carry;
    in->hash ^= in->hash >> 29;
    in->bits_seen |= result > t->ones >> 1 ? result ^ t->ones : result;
    for (word aim = 0; in->open >> aim; aim++) {
        struct goal *goal = &in->goals[aim];
        struct measure m;

        if (!(in->open >> aim & 1) || goal->last_hit == w->runs)
            continue;
        m = measure(in, *t, aim);
        if (m.met) {
            goal->last_hit = w->runs;
            w->stale |= ++goal->hits == ENOUGH;
        } else if (!is_nearer(goal, m)) {
            continue;
        }
        goal->distance = m.met ? 0 : size_of(m.gap);
        goal->nearest = keep_case(w);
        goal->turn = in->turns;
    }
}

static void record_way(struct watch *w, struct watched *in, word flags)
{
    word row = 0, way;

    for (int i = 0; i < 4; i++)
        row = 2 * row + ((flags & w->flag_masks[i]) != 0);
    way = in->truth >> row & 1;
    if (!in->ways[way]) {
        in->ways[way] = keep_case(w);
        w->stale = 1;
    }
}

static bool is_undecided(const struct watched *in)
{
    return in->truth && !(in->ways[0] && in->ways[1]);
}

void watch_instruction(void *engine, uint64_t address, uint32_t size, struct watch *w)
{
    const word slot = address - w->start < w->size ? w->slots[address - w->start] : PLAIN;
    const word number = slot - PLAIN;
    struct watched *in;
    word flags = 0;
    bool undecided, reads;

    (void)size;
    if (slot == UNKNOWN && w->unknown_count < MOST_UNKNOWN)
        w->unknown[w->unknown_count++] = address;
    if (slot < FIRST_WATCHED ||
            (w->focus && (w->reached || number < w->focus_first || number > w->focus)))
        return;
    in = &w->watched[number];
    undecided = !w->focus && is_undecided(in);
    reads = in->kind != NO_SUM && (in->active || w->focus);
    if (undecided || (reads && in->carry_mask))
        flags = read_register(engine, w, w->flags_register);
    if (reads) {
        const struct terms t = read_terms(engine, w, in, flags);

        if (in->run != w->runs)
            in->turns = 0, in->hash = 1;
        in->run = w->runs;
        in->flip = distance_to_flip(&t) / ((double)t.ones + 1);
        if (!w->focus) {
            record_sum(w, in, &t);
        } else if (number == w->focus && in->turns == w->focus_turn) {
            w->focused = t;
            w->reached = 1;
        }
        in->turns++;
        if (in->tests_sum)
            flags = t.x == (t.y ^ t.ones) ? w->flag_masks[1] : 0;
    }
    if (undecided)
        record_way(w, in, flags);
}

/* Decides what is still worth reading. A setter comes before the instructions that it serves. */
static void refresh(struct watch *w)
{
    for (word i = 1; i <= w->count; i++)
        w->watched[i].urgent = w->watched[i].active = 0;
    for (word i = w->count; i > 0; i--) {
        struct watched *in = &w->watched[i], *setter = &w->watched[in->setter];

        if (is_undecided(in))
            setter->urgent |= in->aims;
        in->open = 0;
        for (word aim = 0; aim < AIMS; aim++)
            in->open |= (word)(in->goals[aim].hits < ENOUGH) << aim;
        in->open &= in->goals_mask | in->urgent;
        in->active |= in->open || in->urgent;
        setter->active |= in->active && in->carry_mask;
        /* Whether a setter's operands follow the data is settled within the first calls. */
        setter->active |= in->truth && !setter->varied && w->runs < 64;
    }
    w->stale = w->runs < 64;
}

static void note_what_varied(struct watch *w)
{
    for (word i = 1; i <= w->count; i++) {
        struct watched *in = &w->watched[i];

        if (in->run != w->runs)
            continue;
        in->varied |= in->first_hash && in->first_hash != in->hash;
        in->first_hash = in->hash;
    }
}
