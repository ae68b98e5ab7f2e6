/* What a subject in the emulator may expect of a C library. Its own definitions come first. */
#include <stddef.h>
#include <stdint.h>

#define WEAK __attribute__((weak))

enum { HEAP_BYTES = 1 << 18, HEAP_ALIGNMENT = 16 };

typedef void constructor(void);
extern constructor *const __init_array_start[] WEAK, *const __init_array_end[] WEAK;

WEAK uintptr_t __stack_chk_guard = 0x5ac3e100;
WEAK void *stdout, *stderr;

/* On x86-64, fs points at the middle of this, and the stack protector reads just above that. */
uint64_t limbsmith_thread_block[512] __attribute__((aligned(64)));

void limbsmith_start(void)
{
    limbsmith_thread_block[256] = (uintptr_t)&limbsmith_thread_block[256];
    for (constructor *const *f = __init_array_start; f != __init_array_end; f++)
        (*f)();
}

/* The accesses are volatile, or the compiler would make each loop a call of itself. */
WEAK void *memmove(void *to, const void *from, size_t n)
{
    volatile unsigned char *t = to;
    const unsigned char *f = from;

    if ((uintptr_t)to - (uintptr_t)from >= n)
        for (size_t i = 0; i < n; i++)
            t[i] = f[i];
    else
        while (n--)
            t[n] = f[n];
    return to;
}

WEAK void *memcpy(void *to, const void *from, size_t n)
{
    typedef uintptr_t __attribute__((may_alias)) word;
    volatile word *t = to;
    const word *f = from;

    if (((uintptr_t)to | (uintptr_t)from | n) % sizeof(word))
        return memmove(to, from, n);
    for (size_t i = 0; i < n / sizeof(word); i++)
        t[i] = f[i];
    return to;
}

WEAK void *memset(void *to, int byte, size_t n)
{
    for (volatile unsigned char *t = to; n--;)
        *t++ = (unsigned char)byte;
    return to;
}

/* A real one stops at the first difference. So does this, since a trace should show that. */
WEAK int memcmp(const void *first, const void *second, size_t n)
{
    for (const volatile unsigned char *x = first, *y = second; n--; x++, y++)
        if (*x != *y)
            return *x - *y;
    return 0;
}

WEAK int bcmp(const void *first, const void *second, size_t n)
{
    return memcmp(first, second, n);
}

WEAK size_t strlen(const char *text)
{
    size_t n = 0;

    while (((const volatile char *)text)[n])
        n++;
    return n;
}

WEAK void explicit_bzero(void *to, size_t n)
{
    memset(to, 0, n);
}

/* _FORTIFY_SOURCE calls these, with the size of the destination as a fourth argument. */
WEAK void *__memcpy_chk(void *to, const void *from, size_t n)
{
    return memcpy(to, from, n);
}

WEAK void *__memmove_chk(void *to, const void *from, size_t n)
{
    return memmove(to, from, n);
}

WEAK void *__memset_chk(void *to, int byte, size_t n)
{
    return memset(to, byte, n);
}

/* Blocks form a stack. Each starts with whether it is in use, and ends with its size. */
static size_t heap[HEAP_BYTES / sizeof(size_t)] __attribute__((aligned(HEAP_ALIGNMENT)));
static size_t heap_words;

WEAK void *malloc(size_t n)
{
    const size_t margin = HEAP_ALIGNMENT / sizeof(size_t);
    size_t *block = heap + heap_words, words = (n / HEAP_ALIGNMENT + 3) * margin;

    if (words > sizeof heap / sizeof *heap - heap_words)
        return NULL;
    heap_words += words;
    block[0] = 1;
    block[words - 1] = words;
    return block + margin;
}

WEAK void *calloc(size_t count, size_t size)
{
    void *block = (count | size) < HEAP_BYTES / 4 ? malloc(count * size) : NULL;

    return block ? memset(block, 0, count * size) : NULL;
}

WEAK void free(void *block)
{
    if (block)
        *((size_t *)block - HEAP_ALIGNMENT / sizeof(size_t)) = 0;
    while (heap_words && !heap[heap_words - heap[heap_words - 1]])
        heap_words -= heap[heap_words - 1];
}

/* What a subject prints is dropped, and nothing unwinds the stack. */
#define IGNORED(name)                                                                              \
    WEAK int name(void)                                                                            \
    {                                                                                              \
        return 0;                                                                                  \
    }

IGNORED(printf)
IGNORED(fprintf)
IGNORED(__printf_chk)
IGNORED(__fprintf_chk)
IGNORED(puts)
IGNORED(fputs)
IGNORED(putchar)
IGNORED(putc)
IGNORED(fputc)
IGNORED(fwrite)
IGNORED(fflush)

#if defined(__arm__)
IGNORED(__aeabi_unwind_cpp_pr0)
IGNORED(__aeabi_unwind_cpp_pr1)

#define AEABI_MEMORY(alignment)                                                                    \
    WEAK void __aeabi_memcpy##alignment(void *to, const void *from, size_t n)                      \
    {                                                                                              \
        memcpy(to, from, n);                                                                       \
    }                                                                                              \
    WEAK void __aeabi_memmove##alignment(void *to, const void *from, size_t n)                     \
    {                                                                                              \
        memmove(to, from, n);                                                                      \
    }                                                                                              \
    WEAK void __aeabi_memset##alignment(void *to, size_t n, int byte)                              \
    {                                                                                              \
        memset(to, byte, n);                                                                       \
    }                                                                                              \
    WEAK void __aeabi_memclr##alignment(void *to, size_t n)                                        \
    {                                                                                              \
        memset(to, 0, n);                                                                          \
    }

AEABI_MEMORY()
AEABI_MEMORY(4)
AEABI_MEMORY(8)
#endif
