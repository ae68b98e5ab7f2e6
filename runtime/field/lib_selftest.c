/* Whether this CPU can run the code, and whether the code gives the known answers. */
#include "fp_internal.h"

#ifdef FR_BITS
#include "fr_internal.h"
#endif
#if defined(FR_BITS) || defined(LIB_HAS_ISOGENIES) || defined(LIB_HAS_MONTGOMERY_CURVE)
#include "lib_known_answers.h"
#endif

#if LIB_NEEDS_ADX

typedef struct {
    uint32_t eax, ebx;
} lib_cpuid_reply;

LIB_INLINE void lib_cpuid(lib_cpuid_reply *reply, uint32_t leaf)
{
    uint32_t subleaf = 0;

    __asm__ volatile("cpuid"
                     : "=a"(reply->eax), "=b"(reply->ebx), "+c"(subleaf)
                     : "0"(leaf)
                     : "edx");
}

LIB_CODE(lib_cpu_supported)
bool lib_cpu_supported(void)
{
    const uint32_t features_leaf = 7, bmi2 = UINT32_C(1) << 8, adx = UINT32_C(1) << 19;
    lib_cpuid_reply reply;

    /* A CPU answers a leaf that it lacks with another leaf's data, so ask for the highest first. */
    lib_cpuid(&reply, 0);
    if (reply.eax < features_leaf) {
        return false;
    }
    lib_cpuid(&reply, features_leaf);
    return (reply.ebx & (bmi2 | adx)) == (bmi2 | adx);
}

#elif LIB_NEEDS_MAC

/* Add 4 * 4 to an accumulator that holds 4. Reading the mode bit back would not do: on a core with
 * an FPU, that bit of CONTROL exists and means something else. */
LIB_CODE(lib_cpu_supported)
bool lib_cpu_supported(void)
{
    uint32_t word = 4, off, on;

    __asm__ volatile(".syntax unified\n\t"
                     "mov r8, %0\n\t"
                     "mrs %1, control\n\t"
                     "movs %2, %1\n\t"
                     "orrs %2, %0\n\t"
                     "msr control, %2\n\t"
                     "tst %0, %0\n\t"
                     "msr control, %1\n\t"
                     "mov %0, r8"
                     : "+l"(word), "=&l"(off), "=&l"(on)
                     :
                     : "r8", "r9", "r10", "cc");
    return word == 4 + 4 * 4;
}

#else

LIB_CODE(lib_cpu_supported)
bool lib_cpu_supported(void)
{
    return true;
}

#endif

LIB_CODE(lib_selftest)
bool lib_selftest(void)
{
    bool passed = lib_cpu_supported() && fp_gives_known_answers();

#ifdef FR_BITS
    passed = passed && fr_gives_known_answers() && lib_curve_gives_known_answers();
#endif
#if defined(LIB_HAS_ISOGENIES) || defined(LIB_HAS_MONTGOMERY_CURVE)
    passed = passed && lib_curve_gives_known_answers();
#endif
#ifdef LIB_HAS_HARDENED
    passed = passed && lib_hardened_gives_known_answers();
#endif
#ifdef LIB_HAS_HASH_TO_CURVE
    passed = passed && lib_hash_gives_known_answers();
#endif
#ifdef LIB_FINGERPRINT_BYTES /* any of the four schemes */
    passed = passed && lib_schemes_give_known_answers();
#endif
    return passed;
}
