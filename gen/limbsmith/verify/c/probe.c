/* Hooks for Unicorn that watch one call. They run on the host, for every instruction and access:
 * in Python they would take a hundred times as long. */
#include "probe.h"

enum { UC_MEM_WRITE = 17 };

void probe_start(struct probe *probe, uint64_t fuel, uint64_t mark)
{
    start_probe(probe, fuel, mark);
}

static void halt(void *engine, struct probe *probe, enum stop why, uint64_t address)
{
    if (probe->stop == RUNNING) {
        probe->stop = why;
        probe->address = address;
    }
    probe->emu_stop(engine);
}

static void stray(void *engine, struct probe *probe, enum stop why, uint64_t address)
{
    if (!probe->strays[why].pc)
        probe->strays[why] = (struct stray){probe->pc, address, probe->sp};
    if (!probe->tolerant)
        halt(engine, probe, why, address);
}

static void record(void *engine, struct probe *probe, uint64_t event, enum stop kind)
{
    if (probe->stop != RUNNING)
        return;
    /* Each step is a bijection of the hash, so traces that differ once never collide. */
    probe->hash = (probe->hash ^ event) * UINT64_C(0x9e3779b97f4a7c15);
    probe->hash ^= probe->hash >> 29;
    if (++probe->events == probe->mark)
        halt(engine, probe, kind, probe->block_end);
}

static void burn(void *engine, uint64_t address, uint32_t size, struct probe *probe)
{
    if (address == probe->exit)
        probe->emu_stop(engine);
    else if (size > probe->fuel)
        halt(engine, probe, OUT_OF_FUEL, address);
    else
        probe->fuel -= size;
}

/* A push stores before it moves sp, and a pop loads before it does. So an access is judged when
 * its instruction has ended, against the lower of the two values. */
void probe_instruction(void *engine, uint64_t address, uint32_t size, struct probe *probe)
{
    uint64_t sp = 0;

    (void)size;
    if (probe->stop != RUNNING)
        return;
    probe->reg_read(engine, (int)probe->sp_register, &sp);
    if (probe->dip < sp - probe->red_zone && probe->dip < probe->sp - probe->red_zone) {
        stray(engine, probe, BELOW_SP, probe->dip);
        if (probe->stop != RUNNING)
            return;
    }
    if (probe->watched) {
        uint64_t value = 0;

        probe->reg_read(engine, (int)probe->watched, &value);
        if ((value ^ probe->watched_value) & probe->watched_bits)
            probe->changed_at = probe->pc;
        probe->watched_value = value;
    }
    probe->dip = UINT64_MAX;
    probe->sp = sp;
    probe->pc = address;
    if (sp < probe->lowest_sp)
        probe->lowest_sp = sp;
}

/* The only hook of a run that is not traced. */
void probe_jump(void *engine, uint64_t address, uint32_t size, struct probe *probe)
{
    /* Only jumps count, each with both its ends. Where the emulator cuts straight-line code into
     * blocks depends on its own state, such as whether the FPU has been used yet. */
    if (address != probe->block_end) {
        if (probe->events < probe->room && probe->stop == RUNNING)
            probe->jumps[probe->jump_count++] =
                    (struct jump){probe->pc, probe->block_end, address, probe->access_count};
        record(engine, probe, probe->block_end << 36 ^ address << 8, MARK_BRANCH);
    }
    probe->block_end = address + size;
    burn(engine, address, size, probe);
}

void probe_block(void *engine, uint64_t address, uint32_t size, struct probe *probe)
{
    probe_jump(engine, address, size, probe);
    if (address == probe->exit)
        probe_instruction(engine, address, size, probe); /* judges the last instruction */
}

static void record_access(void *engine, struct probe *probe, uint64_t what)
{
    if (probe->events < probe->room)
        probe->accesses[probe->access_count++] = (struct access){probe->pc, what};
    record(engine, probe, what, MARK_ACCESS);
}

static void watch(
        void *engine, struct probe *probe, uint64_t address, uint64_t size, uint64_t writes)
{
    const uint64_t end = address + size;

    record_access(engine, probe, address << 8 | size << 1 | writes);
    if (address >= probe->stack_start && end <= probe->stack_end) {
        if (address < probe->dip)
            probe->dip = address;
        return;
    }
    for (uint64_t i = 0; i < probe->region_count; i++) {
        const uint64_t *region = probe->regions[i];
        if (address >= region[0] && end <= region[1] && writes <= region[2])
            return;
    }
    stray(engine, probe, writes ? STRAY_WRITE : STRAY_READ, address);
}

void probe_access(
        void *engine, int type, uint64_t address, int size, int64_t value, struct probe *probe)
{
    if (probe->it_register) {
        uint32_t status;

        probe->reg_read(engine, (int)probe->it_register, &status);
        if (status & probe->it_bits) {
            status &= ~(uint32_t)probe->it_bits;
            probe->reg_write(engine, (int)probe->it_register, &status);
        }
    }
    watch(engine, probe, address, (uint64_t)size, type == UC_MEM_WRITE);
    /* What the unit is told decides which addresses it uses, so that counts as an address too. */
    if (type == UC_MEM_WRITE && address >= probe->unit_start && address < probe->unit_end)
        record_access(engine, probe, (uint64_t)(uint32_t)value << 8 | (uint64_t)size << 1);
}

static uint64_t little_endian(const uint8_t *bytes, unsigned size)
{
    uint64_t value = 0;

    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

/* The stack and the program's constants, which take most accesses, are devices. Before a memory
 * hook Unicorn works out the pc, which takes five times as long as these. */
uint64_t probe_program_read(void *engine, uint64_t offset, unsigned size, struct probe *probe)
{
    watch(engine, probe, probe->program_start + offset, size, 0);
    return little_endian(probe->program + offset, size);
}

uint64_t probe_stack_read(void *engine, uint64_t offset, unsigned size, struct probe *probe)
{
    watch(engine, probe, probe->stack_start + offset, size, 0);
    return little_endian(probe->stack + offset, size);
}

void probe_stack_write(
        void *engine, uint64_t offset, unsigned size, uint64_t value, struct probe *probe)
{
    watch(engine, probe, probe->stack_start + offset, size, 1);
    for (; size--; value >>= 8)
        probe->stack[offset++] = (uint8_t)value;
}

/* Bits 0 to 2: whether AVX2, PCLMULQDQ and VPCLMULQDQ can be used here. */
int probe_host_vectors(void)
{
#if defined(__x86_64__)
    uint32_t a, b, c, d, highest, first;

    __asm__("cpuid" : "=a"(highest), "=b"(b), "=c"(c), "=d"(d) : "a"(0), "c"(0));
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(first), "=d"(d) : "a"(1), "c"(0));
    a = 0;
    if (highest >= 7 && first >> 27 & 1) /* OSXSAVE */
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6) != 6) /* the system does not save ymm registers */
        return (int)(first & 2);
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(7), "c"(0));
    return (int)((b >> 5 & 1) | (first & 2) | (c >> 8 & 4));
#else
    return 0;
#endif
}

/* Whether this CPU has BMI2 and ADX. */
int probe_host_has_adx(void)
{
#if defined(__x86_64__)
    const uint32_t wanted = 1u << 8 | 1u << 19;
    uint32_t a, b, c, d;

    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(0), "c"(0));
    if (a < 7)
        return 0;
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(7), "c"(0));
    return (b & wanted) == wanted;
#else
    return 0;
#endif
}
