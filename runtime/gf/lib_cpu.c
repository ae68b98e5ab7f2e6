/* Whether this CPU can run the kernels. */
#include "gf_constants.h"

#if LIB_NEEDS_LEAF1_ECX || LIB_NEEDS_LEAF7_EBX

typedef struct {
    uint32_t eax, ebx, ecx;
} lib_cpuid_reply;

LIB_INLINE void lib_cpuid(lib_cpuid_reply *reply, uint32_t leaf)
{
    __asm__ volatile("cpuid"
                     : "=a"(reply->eax), "=b"(reply->ebx), "=c"(reply->ecx)
                     : "0"(leaf), "2"(0)
                     : "edx");
}

LIB_INLINE bool lib_has_all(uint32_t found, uint32_t needed)
{
    return (found & needed) == needed;
}

LIB_CODE(lib_cpu_supported)
bool lib_cpu_supported(void)
{
    const uint32_t osxsave = UINT32_C(1) << 27, xmm_and_ymm = 6;
    lib_cpuid_reply reply;

    /* A CPU answers a leaf that it lacks with another leaf's data, so ask for the highest first. */
    lib_cpuid(&reply, 0);
    if (reply.eax < (LIB_NEEDS_LEAF7_EBX ? 7 : 1)) {
        return false;
    }
    lib_cpuid(&reply, 1);
    if (!lib_has_all(reply.ecx, LIB_NEEDS_LEAF1_ECX)) {
        return false;
    }
    if (lib_has_all(LIB_NEEDS_LEAF1_ECX, osxsave)) {
        /* The system must save the wide registers. Without OSXSAVE, even asking would trap. */
        uint32_t saved;

        __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
        if (!lib_has_all(saved, xmm_and_ymm)) {
            return false;
        }
    }
    lib_cpuid(&reply, 7);
    return lib_has_all(reply.ebx, LIB_NEEDS_LEAF7_EBX) &&
           lib_has_all(reply.ecx, LIB_NEEDS_LEAF7_ECX);
}

#else

LIB_CODE(lib_cpu_supported)
bool lib_cpu_supported(void)
{
    return true;
}

#endif
