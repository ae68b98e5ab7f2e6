/* Calls a folder's functions on the host, in batches. native.py writes the records. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_ARGUMENTS = 8 }; /* of which the last only keeps `memory` aligned */

typedef uintptr_t function(
        uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

bool harness_random(void *context, uint8_t *out, size_t n);

struct record {
    uint64_t arguments[MOST_ARGUMENTS]; /* those that are pointers, as offsets into `memory` */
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

    record->returned = f(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
    return 0;
}
#endif

/* `pointers` has a bit for each buffer, and above those, one for each callback. */
static uintptr_t argument(const struct record *record, uint64_t pointers, unsigned i)
{
    if (pointers >> (MOST_ARGUMENTS + i) & 1)
        return (uintptr_t)harness_random;
    return record->arguments[i] + (pointers >> i & 1 ? (uintptr_t)record->memory : 0);
}

/* `finished` is in shared memory: after a crash it names the record that was running. */
void harness_run(function *f, uint8_t *records, uint64_t count, uint64_t stride, uint64_t pointers,
        volatile uint64_t *finished)
{
    for (uint64_t i = 0; i < count; i++) {
        struct record *record = (struct record *)(records + i * stride);

        for (unsigned j = 0; j < MOST_ARGUMENTS; j++)
            record->arguments[j] = argument(record, pointers, j);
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
        a[i] = argument(record, pointers, i);
    while (count--)
        g(a[0], a[1], a[2], a[3], a[4]);
}

/* The same for a function that replaces its inputs, or takes more. The record's `size` bytes of
 * memory are followed by a copy, which each call starts from. */
void harness_repeat_afresh(
        function *f, struct record *record, uint64_t count, uint64_t pointers, uint64_t size)
{
    volatile uint64_t *memory = (volatile uint64_t *)(void *)record->memory;
    uintptr_t a[MOST_ARGUMENTS];

    for (unsigned i = 0; i < MOST_ARGUMENTS; i++)
        a[i] = argument(record, pointers, i);
    while (count--) {
        for (uint64_t i = 0; i < size / 8; i++)
            memory[i] = memory[size / 8 + i];
        f(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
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
