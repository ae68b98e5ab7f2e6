/* Additions modulo 2^31 - 1. The first few take their arguments in every way that a description
 * can name. Each of the rest misbehaves in one way, and only when a is 7. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define P 0x7fffffffu
#define UNARY(name) void name(uint32_t *r, uint32_t *a)

const uint32_t modulus = P;
static uint32_t late_modulus;

void set_up(void)
{
    late_modulus = P;
}

static const uint32_t *get_modulus(void)
{
    return &late_modulus;
}

static inline void hidden_add(uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    *r = (*a + *b) % P;
}

inline void add_in_place(uint32_t *a, const uint32_t *b)
{
    *a = (*a + *b) % P;
}

/* On ARM, a skips r1 and b goes on the stack after a gap. */
uint64_t add_values(int minus_three, uint64_t a, uint32_t five, int64_t b)
{
    return (a + (uint64_t)(b + P) + (uint32_t)(minus_three + 3) + (five - 5)) % P;
}

int8_t negate_small(int8_t a)
{
    return (int8_t)-a;
}

void add_eight(const uint32_t *table, uint32_t *scratch, const uint32_t *linked,
        const uint32_t *called, size_t four, const uint32_t *b, const uint32_t *a, uint32_t *r)
{
    uint32_t *copy = malloc(four);

    assert(*table == P && *linked == P && *called == P && *scratch == 0);
    memcpy(copy, a, four);
    *scratch = *copy + *b;
    free(copy);
    printf("%u\n", (unsigned)*scratch);
    *r = *scratch % P;
}

void sees_aliasing(uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    *r = (r == a) + 2 * (r == b) + 4 * (a == b);
}

UNARY(leaves_result)
{
    (void)r, (void)a;
}

#define FAULTY(name, fault)                                                                        \
    UNARY(name)                                                                                    \
    {                                                                                              \
        *r = *a;                                                                                   \
        if (*a == 7)                                                                               \
            fault;                                                                                 \
    }

void nowhere(void);

FAULTY(writes_after, r[1] = 0)
FAULTY(writes_before, r[-1] = 0)
FAULTY(changes_input, *a = 6)
FAULTY(reads_null, *r = *(volatile uint32_t *)(uintptr_t)(*(volatile uint32_t *)a + 1))
FAULTY(loops, for (;;) __asm__ volatile(""))
FAULTY(aborts, abort())
FAULTY(asserts, assert(*a != 7))
FAULTY(exits, exit(3))
FAULTY(needs_more, nowhere())

#if defined(__x86_64__)
FAULTY(traps, __asm__ volatile("ud2"))
__asm__(".text\nclobbers: movl (%rsi), %eax; movl %eax, (%rdi); cmpl $7, %eax; cmove %rax, %r13\n"
        "ret\n.globl clobbers");
#else
FAULTY(traps, __asm__ volatile("udf #1"))
__asm__(".text\n.thumb\nclobbers: ldr r2, [r1]; str r2, [r0]; cmp r2, #7; bne 1f; mov r9, r2\n"
        "1: bx lr\n.globl clobbers");
#endif

int main(void)
{
    return 1;
}
