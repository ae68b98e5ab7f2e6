/* What the runtime asks of the compiler beyond C99.
 *
 * It also relies on two choices that C leaves open and that GCC and Clang document: >> of a
 * negative number copies the sign, and conversion to a signed type wraps.
 */
#ifndef LIB_COMPILER_H
#define LIB_COMPILER_H

#include "lib.h"

/* A section for each function and constant lets --gc-sections drop it, whatever the flags. */
#if defined(__GNUC__) && defined(__ELF__)
#define LIB_CODE(name) __attribute__((section(".text." #name)))
#define LIB_DATA(name) __attribute__((section(".rodata." #name)))
#define LIB_HIDDEN __attribute__((visibility("hidden")))
#else
#define LIB_CODE(name)
#define LIB_DATA(name)
#define LIB_HIDDEN
#endif

/* Declares an internal function that may be fused. The assembly's names are those of C. */
#ifdef __cplusplus
#define LIB_HIDDEN_KERNEL extern "C" LIB_HIDDEN LIB_KERNEL
#else
#define LIB_HIDDEN_KERNEL LIB_HIDDEN LIB_KERNEL
#endif

#if defined(__GNUC__)
#define LIB_INLINE static inline __attribute__((always_inline, unused))
#define LIB_NOINLINE __attribute__((noinline))
#define LIB_UNUSED __attribute__((unused))
#else
#define LIB_INLINE static inline
#define LIB_NOINLINE
#define LIB_UNUSED
#endif

/* Before a short, hot loop, on cores that have room for the code. */
#if defined(__clang__)
#define LIB_UNROLL _Pragma("unroll 5")
#elif defined(__GNUC__) && __GNUC__ >= 8
#define LIB_UNROLL _Pragma("GCC unroll 5")
#else
#define LIB_UNROLL
#endif

/* w, of which the optimiser now knows nothing. It can then turn neither a mask into a branch, nor
 * a loop that fills or copies into a call to memset or memcpy. */
LIB_INLINE lib_limb lib_opaque(lib_limb w)
{
#if defined(__GNUC__)
    __asm__ volatile("" : "+r"(w));
    return w;
#else
    volatile lib_limb hidden = w;
    return hidden;
#endif
}

/* The lowest bit of w, as the condition of a select kernel. */
LIB_INLINE bool lib_low_bit(lib_limb w)
{
    return (lib_opaque(w) & 1) != 0;
}

/* Whether not a, whether a and b, and whether a or b, with no branch. */
LIB_INLINE bool lib_not(bool a)
{
    return lib_low_bit(~lib_opaque(a));
}

LIB_INLINE bool lib_both(bool a, bool b)
{
    return lib_low_bit(lib_opaque(a) & lib_opaque(b));
}

LIB_INLINE bool lib_either(bool a, bool b)
{
    return lib_low_bit(lib_opaque(a) | lib_opaque(b));
}

/* Whether a = b, for a and b below 2^31. Clang compiles == to a branch on Thumb-1. */
LIB_INLINE bool lib_same(lib_limb a, lib_limb b)
{
    return lib_low_bit(lib_opaque((a ^ b) - 1) >> (LIB_LIMB_BITS - 1));
}

#endif
