/* Arithmetic modulo 2^64 - 59 in two limbs of 32 bits: right, misdescribed and wrong. */
#include <stdint.h>

#define P 0xffffffffffffffc5u
#define BINARY(name) void name(uint32_t *r, const uint32_t *a, const uint32_t *b)

#ifdef MENDED
enum { FAULTY = 0 };
#else
enum { FAULTY = 1 };
#endif

static uint64_t load(const volatile uint32_t *x)
{
    return x[0] | (uint64_t)x[1] << 32;
}

static void store(uint32_t *x, uint64_t value)
{
    x[0] = (uint32_t)value;
    x[1] = (uint32_t)(value >> 32);
}

static uint64_t mask(int condition)
{
    volatile uint32_t bit = (uint32_t)condition;

    return -(uint64_t)bit;
}

static uint64_t plus(uint64_t x, uint64_t y)
{
    uint64_t sum = x + y;

    return sum - (P & (mask(sum < x) | mask(sum >= P)));
}

static uint64_t times(uint64_t x, uint64_t y)
{
    uint64_t product = 0;

    for (int i = 64; i--;)
        product = plus(plus(product, product), x & mask(y >> i & 1));
    return product;
}

static uint64_t halved(uint64_t x, int count)
{
    while (count--)
        x = (x >> 1) + ((P / 2 + 1) & mask(x & 1));
    return x;
}

static uint64_t turned(uint64_t x)
{
    return x << 32 | x >> 32;
}

BINARY(add)
{
    store(r, plus(load(a), load(b)));
}

BINARY(montgomery)
{
    store(r, halved(times(load(a), load(b)), 64));
}

BINARY(montgomery_70)
{
    store(r, halved(times(load(a), load(b)), 70));
}

BINARY(mul)
{
    store(r, times(load(a), load(b)));
}

BINARY(big_endian)
{
    store(r, __builtin_bswap64(plus(__builtin_bswap64(load(a)), __builtin_bswap64(load(b)))));
}

BINARY(highest_first)
{
    store(r, turned(halved(times(turned(load(a)), turned(load(b))), 64)));
}

void result_last(const uint32_t *a, const uint32_t *b, uint32_t *r)
{
    add(r, a, b);
}

BINARY(b_minus_a)
{
    store(r, plus(load(b), P - load(a)));
}

/* For primes below 2^63. */
BINARY(unreduced)
{
    store(r, load(a) + load(b));
}

/* Wrong only where the low limbs carry into high ones whose sum is all ones. */
BINARY(rare)
{
    uint64_t x = load(a), y = load(b);
    int lost = FAULTY && a[0] + b[0] < a[0] && a[1] + b[1] == 0xffffffff;

    store(r, lost ? x + y : plus(x, y));
}

/* A sum from p to 2^64 - 1 stays as it is. */
BINARY(rarely_unreduced)
{
    uint64_t x = load(a), sum = x + load(b);

    store(r, sum - (P & mask(sum < x)));
}

BINARY(early_write)
{
    if (FAULTY)
        *(volatile uint32_t *)r = 0;
    store(r, plus(load(a), load(b)));
}

BINARY(overrun)
{
    add(r, a, b);
    if (FAULTY)
        r[2] = 0;
}

BINARY(crashes)
{
    if (FAULTY && a[1] >> 31)
        __builtin_trap();
    add(r, a, b);
}

BINARY(copies)
{
    volatile unsigned size = 8;
    uint32_t sum[2];

    add(sum, a, b);
    __builtin_memmove(r, sum, size);
}

BINARY(wild_store)
{
    if (a[0] == 1)
        *(volatile uint32_t *)8 = b[0];
    add(r, a, b);
}

#if __STDC_HOSTED__
BINARY(exits)
{
    void exit(int);

    if (FAULTY)
        exit(0);
    add(r, a, b);
}
#endif

BINARY(leaks)
{
    static volatile uint32_t odd;

    if (a[0] & 1)
        odd++;
    add(r, a, b);
}

BINARY(wrong_and_leaks)
{
    leaks(r, a, b);
    r[1] ^= 4;
}

__attribute__((used)) static BINARY(hidden)
{
    rare(r, a, b);
}

/* Any representative is right. */
void loose(uint32_t *r, const uint32_t *a, const uint32_t *b)
{
    uint64_t sum = plus(load(a), load(b)) + FAULTY;

    store(r, sum + P);
    r[2] = sum + P < sum;
}

#ifndef MENDED
#if defined(__x86_64__)
__asm__(".text\n.globl clobbers\nclobbers: xor %r13d, %r13d\njmp add");
#else
__asm__(".text\n.globl clobbers\n.thumb_func\nclobbers: mov r10, r0\nldr r3, =add\nbx r3\n.ltorg");
#endif
#else
BINARY(clobbers)
{
    add(r, a, b);
}
#endif
