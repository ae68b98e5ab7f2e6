/* The model of the drop-in unit (docs/assists.md), as hooks for Unicorn. arm/dropin.py mirrors the
 * structure.
 *
 * It keeps a clock, so that the core polls as often as it would, and is charged for that like for
 * any code. A missing wait does not depend on the clock: an operation counts as running until the
 * core has read that it is over. So its result can be written at its start. */
#include <stdint.h>

enum { OPA, OPB, RES, CTRL, MODULUS, SCRATCH, INVERSE, REGISTERS };
enum { ADD, SUB, MUL, SQR, IN_FP2 = 4, MOST_WORDS = 16, MOST_REGIONS = 8, UC_MEM_WRITE = 17 };
enum fault {
    NONE,
    WRITE_WHILE_BUSY,
    CORE_READS,
    CORE_WRITES,
    FRAME_RELEASED,
    NOT_IN_RAM,
    BELOW_SP,
    OVERLAP,
    OUT_OF_RANGE,
    BAD_MODULUS,
    NO_SUCH_OPERATION,
    NO_SUCH_REGISTER
};

struct unit {
    int (*reg_read)(void *engine, int number, void *value);
    int (*emu_stop)(void *engine);
    const uint16_t *code; /* from code_start up */
    uint64_t code_start, sp_register, stack_start, stack_end, multiply_cycles;
    uint64_t ram[MOST_REGIONS][3]; /* start, end, and where the host has it */
    uint64_t cycles[128];          /* by control word; 0 where there is no such operation */

    /* From here on, a call starts with zeros. */
    uint64_t fault, fault_pc, fault_address, fault_register;
    uint64_t now, done_at, busy_cycles;
    uint64_t pc, next_pc, sp_rose;
    uint64_t running, started_by;
    uint64_t registers[REGISTERS], ends[REGISTERS]; /* an end is 0 where nothing is pointed to */
};

typedef struct {
    unsigned n;
    uint32_t p[MOST_WORDS], inverse;
} field;

static uint32_t add_words(uint32_t *r, const uint32_t *a, const uint32_t *b, unsigned n, int minus)
{
    uint64_t carry = (uint64_t)minus;

    for (unsigned i = 0; i < n; i++, carry >>= 32)
        r[i] = (uint32_t)(carry += (uint64_t)a[i] + (minus ? ~b[i] : b[i]));
    return (uint32_t)carry;
}

static int is_reduced(const field *f, const uint32_t *a)
{
    uint32_t unused[MOST_WORDS];

    return !add_words(unused, a, f->p, f->n, 1);
}

static void add(const field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    if (add_words(r, a, b, f->n, 0) || !is_reduced(f, r))
        add_words(r, r, f->p, f->n, 1);
}

static void sub(const field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    if (!add_words(r, a, b, f->n, 1))
        add_words(r, r, f->p, f->n, 0);
}

/* t += a w, with the carry passed on as far as `end`. */
static void add_multiple(uint32_t *t, uint32_t *end, const uint32_t *a, uint32_t w, unsigned n)
{
    uint64_t carry = 0;

    for (unsigned i = 0; t + i < end; i++, carry >>= 32)
        t[i] = (uint32_t)(carry += t[i] + (i < n ? (uint64_t)a[i] * w : 0));
}

/* Return whether a b < p R, without which one subtraction would not reduce the result. */
static int mul(const field *f, uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    const unsigned n = f->n;
    uint32_t t[2 * MOST_WORDS + 1] = {0}, *const end = t + 2 * n + 1;
    int in_range;

    for (unsigned i = 0; i < n; i++)
        add_multiple(t + i, end, a, b[i], n);
    in_range = is_reduced(f, t + n);
    for (unsigned i = 0; i < n; i++)
        add_multiple(t + i, end, f->p, t[i] * f->inverse, n);
    if (t[2 * n] || !is_reduced(f, t + n))
        add_words(t + n, t + n, f->p, n, 1);
    for (unsigned i = 0; i < n; i++)
        r[i] = t[n + i];
    return in_range;
}

/* The result goes to s, and the third element of s is used too. Return whether a and b are in
 * range. */
static int compute(const field *f, unsigned code, uint32_t *s, const uint32_t *a, const uint32_t *b)
{
    const unsigned n = f->n, degree = code & IN_FP2 ? 2 : 1;
    int in_range = 1;

    if (code == MUL)
        return mul(f, s, a, b);
    for (unsigned i = 0; i < degree * n; i += n) {
        in_range &= is_reduced(f, a + i) & is_reduced(f, b + i);
        if (code % IN_FP2 < MUL)
            (code % IN_FP2 == ADD ? add : sub)(f, s + i, a + i, b + i);
    }
    if (code % IN_FP2 >= MUL) {
        mul(f, s, a, b);
        mul(f, s + 2 * n, a + n, b + n);
        sub(f, s, s, s + 2 * n);
        mul(f, s + n, a, b + n);
        mul(f, s + 2 * n, a + n, b);
        add(f, s + n, s + n, s + 2 * n);
    }
    return in_range;
}

static void fail(void *engine, struct unit *u, enum fault why, uint64_t address, unsigned which)
{
    if (!u->fault) {
        u->fault = why;
        u->fault_pc = u->pc;
        u->fault_address = address;
        u->fault_register = which;
    }
    u->emu_stop(engine);
}

static uint32_t *in_ram(const struct unit *u, uint64_t start, uint64_t end)
{
    for (unsigned i = 0; i < MOST_REGIONS; i++)
        if (start >= u->ram[i][0] && end <= u->ram[i][1])
            return (uint32_t *)(uintptr_t)(u->ram[i][2] + (start - u->ram[i][0]));
    return 0;
}

static int overlaps(const struct unit *u, unsigned which, uint64_t start, uint64_t end)
{
    return start < u->ends[which] && u->registers[which] < end;
}

static void check_stack(void *engine, struct unit *u, enum fault why)
{
    uint64_t sp = 0;

    u->reg_read(engine, (int)u->sp_register, &sp);
    for (unsigned i = 0; i < REGISTERS; i++)
        if (sp <= u->stack_end && overlaps(u, i, u->stack_start, sp))
            fail(engine, u, why, u->registers[i], i);
}

/* Say where the host has each number of an operation, if they all lie as they must. */
static int locate(void *engine, struct unit *u, uint32_t **host, unsigned size, unsigned code)
{
    const unsigned degree = code & IN_FP2 ? 2 : 1;
    const unsigned elements[REGISTERS] = {
            degree, code == IN_FP2 + SQR ? 0 : degree, degree, 0, 1, 2 * degree - 1, 0};

    for (unsigned i = 0; i < REGISTERS; i++) {
        u->ends[i] = elements[i] ? u->registers[i] + elements[i] * size : 0;
        host[i] = in_ram(u, u->registers[i], u->ends[i]);
        if (elements[i] && (!host[i] || u->registers[i] % 4))
            fail(engine, u, NOT_IN_RAM, u->registers[i], i);
    }
    for (unsigned i = 0; i < REGISTERS; i++) {
        const int is_result = i <= RES && u->registers[i] == u->registers[RES];

        if ((i != SCRATCH && overlaps(u, i, u->registers[SCRATCH], u->ends[SCRATCH])) ||
                (!is_result && overlaps(u, i, u->registers[RES], u->ends[RES])))
            fail(engine, u, OVERLAP, u->registers[i], i);
    }
    check_stack(engine, u, BELOW_SP);
    return !u->fault;
}

static void start(void *engine, struct unit *u, uint64_t control)
{
    const unsigned code = control & 7;
    uint32_t *host[REGISTERS];
    field f;

    f.n = (unsigned)(control >> 3) + 1;
    if (control >= 128 || !u->cycles[control]) {
        fail(engine, u, NO_SUCH_OPERATION, control, CTRL);
        return;
    }
    if (!locate(engine, u, host, 4 * f.n, code))
        return;
    for (unsigned i = 0; i < f.n; i++)
        f.p[i] = host[MODULUS][i];
    f.inverse = (uint32_t)u->registers[INVERSE];
    if (f.p[0] * f.inverse != UINT32_MAX)
        fail(engine, u, BAD_MODULUS, u->registers[MODULUS], MODULUS);
    if (!compute(&f, code, host[SCRATCH], host[OPA], host[u->ends[OPB] ? OPB : OPA]))
        fail(engine, u, OUT_OF_RANGE, u->registers[OPA], OPA);
    for (unsigned i = 0; i < (u->ends[RES] - u->registers[RES]) / 4; i++)
        host[RES][i] = host[SCRATCH][i];
    u->running = 1;
    u->started_by = u->pc;
    u->done_at = u->now + u->cycles[control];
    u->busy_cycles += u->cycles[control];
}

uint64_t unit_read(void *engine, uint64_t offset, unsigned size, struct unit *u)
{
    if (size != 4 || offset % 4 || offset / 4 >= REGISTERS) {
        fail(engine, u, NO_SUCH_REGISTER, offset, 0);
        return 0;
    }
    if (offset / 4 != CTRL)
        return u->registers[offset / 4];
    u->running &= u->now < u->done_at;
    return u->running;
}

void unit_write(void *engine, uint64_t offset, unsigned size, uint64_t value, struct unit *u)
{
    if (size != 4 || offset % 4 || offset / 4 >= REGISTERS)
        fail(engine, u, NO_SUCH_REGISTER, offset, 0);
    else if (u->running)
        fail(engine, u, WRITE_WHILE_BUSY, offset, (unsigned)offset / 4);
    else if (offset / 4 == CTRL)
        start(engine, u, (uint32_t)value);
    else
        u->registers[offset / 4] = (uint32_t)value;
}

/* For each access of the core to RAM. It wins the bus, and the unit stalls. */
void unit_access(void *engine, int type, uint64_t address, int size, int64_t value, struct unit *u)
{
    const int writes = type == UC_MEM_WRITE;

    (void)value;
    if (!u->running)
        return;
    u->done_at += u->now <= u->done_at;
    for (unsigned i = 0; i < REGISTERS; i++)
        if ((writes || i == RES || i == SCRATCH) && overlaps(u, i, address, address + size))
            fail(engine, u, writes ? CORE_WRITES : CORE_READS, address, i);
}

/* Those of arm/timing.py's Cortex-M0+, without the cycle that a jump adds. */
static unsigned instruction_cycles(const struct unit *u, unsigned op)
{
    unsigned cycles = 1;

    if ((op & 0xf600) == 0xb400 || op >> 12 == 0xc) { /* push, pop, ldm, stm */
        for (op &= op >> 12 == 0xc ? 0xff : 0x1ff; op; op >>= 1)
            cycles += op & 1;
        return cycles;
    }
    if ((op & 0xffc0) == 0x4340)
        return (unsigned)u->multiply_cycles;
    return (op >= 0x4800 && op < 0xa000) || op >= 0xf000 ? 2 : 1; /* loads, stores and bl */
}

/* Before each instruction. The clock goes to its end, which is when its accesses count. */
void unit_instruction(void *engine, uint64_t address, uint32_t size, struct unit *u)
{
    const unsigned op = u->code[(address - u->code_start) / 2];

    if (u->sp_rose && u->running)
        check_stack(engine, u, FRAME_RELEASED);
    /* add sp, pop, and any move or sum into sp */
    u->sp_rose = (op & 0xff80) == 0xb000 || (op & 0xfe00) == 0xbc00 || (op & 0xfd87) == 0x4485;
    u->now += (u->next_pc && address != u->next_pc) + instruction_cycles(u, op);
    u->pc = address;
    u->next_pc = address + size;
}
