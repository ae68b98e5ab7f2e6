/* Calls a folder's functions on the host, in batches. native.py writes the records. */
#include <stdint.h>

typedef uintptr_t function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

struct record {
    uint64_t arguments[6]; /* those that are pointers, as offsets into `memory` */
    uint64_t returned;
    uint64_t clobbered; /* a bit for each saved register that was not restored */
    uint8_t memory[];
};

#if defined(__x86_64__)
uint64_t guarded_call(function *f, struct record *record) __asm__("harness_guarded_call");
#else
static uint64_t guarded_call(function *f, struct record *record)
{
    const uint64_t *a = record->arguments;

    record->returned = f(a[0], a[1], a[2], a[3], a[4], a[5]);
    return 0;
}
#endif

static void relocate(struct record *record, uint64_t pointers)
{
    for (unsigned i = 0; i < 6; i++)
        if (pointers >> i & 1)
            record->arguments[i] += (uintptr_t)record->memory;
}

/* `finished` is in shared memory: after a crash it names the record that was running. */
void harness_run(function *f, uint8_t *records, uint64_t count, uint64_t stride, uint64_t pointers,
        volatile uint64_t *finished)
{
    for (uint64_t i = 0; i < count; i++) {
        struct record *record = (struct record *)(records + i * stride);

        relocate(record, pointers);
        record->clobbered = guarded_call(f, record);
        *finished = i + 1;
    }
}

/* Make one record's call `count` times, as C would. These functions take five arguments at
 * most, and more would only add to the loop's own cost. */
void harness_repeat(function *f, struct record *record, uint64_t count, uint64_t pointers)
{
    typedef void timed(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);
    timed *g = (timed *)(void (*)(void))f;
    uintptr_t a[5];

    for (unsigned i = 0; i < 5; i++)
        a[i] = record->arguments[i] + (pointers >> i & 1 ? (uintptr_t)record->memory : 0);
    while (count--)
        g(a[0], a[1], a[2], a[3], a[4]);
}

/* The same for a function that replaces its inputs. The record's `size` bytes of memory are
 * followed by a copy, which each call starts from. */
void harness_repeat_afresh(
        function *f, struct record *record, uint64_t count, uint64_t pointers, uint64_t size)
{
    volatile uint64_t *memory = (volatile uint64_t *)(void *)record->memory;
    uintptr_t a[6];

    for (unsigned i = 0; i < 6; i++)
        a[i] = record->arguments[i] + (pointers >> i & 1 ? (uintptr_t)record->memory : 0);
    while (count--) {
        for (uint64_t i = 0; i < size / 8; i++)
            memory[i] = memory[size / 8 + i];
        f(a[0], a[1], a[2], a[3], a[4], a[5]);
    }
}

/* Take a known time, to turn nanoseconds into core cycles; return it, or 0 if it is not known.
 * A dependent imul takes 3 cycles on Intel cores since Nehalem and on AMD's since Zen. */
uint64_t harness_spin(uint64_t count)
{
#if defined(__x86_64__)
    uint64_t x = 3;

    for (uint64_t i = 0; i < count; i++)
        __asm__ volatile(".rept 32\n\timulq %0, %0\n\t.endr" : "+r"(x) : : "cc");
    return count * 32 * 3;
#else
    (void)count;
    return 0;
#endif
}
