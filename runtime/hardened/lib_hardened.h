/* What the hardened functions share. Not part of the API.
 *
 * Each public function calls a worker that holds every secret, wipes the stack that the worker
 * used, and concludes. A worker touches no scalar until its operands and its randomness have
 * passed. From there on it gathers the results of its checks with no branch.
 */
#ifndef LIB_HARDENED_H
#define LIB_HARDENED_H

#include "fp_internal.h"
#include "lib_hardened_constants.h"

/* A worker's word for success is a seal on where it wrote and on which scalar it read. So a fault
 * in one of those arguments shows, and a skipped call leaves nothing that passes for success. */
typedef uintptr_t lib_verdict;
#define LIB_REFUSED ((lib_verdict)0)

LIB_INLINE uintptr_t lib_place_of(const uint8_t *k, size_t k_len)
{
    return (uintptr_t)k + 3 * k_len;
}

/* It is odd, and so never LIB_REFUSED. */
LIB_INLINE lib_verdict lib_seal(const void *out, uintptr_t scalar_place)
{
    return 2 * ((uintptr_t)out + scalar_place) + 0xa5u;
}

/* For `passed` = 0 or 1. */
LIB_INLINE lib_verdict lib_sealed_if(lib_limb passed, const void *out, uintptr_t scalar_place)
{
    return lib_seal(out, scalar_place) & (0 - (lib_verdict)lib_opaque(passed));
}

/* Return whether the verdict is the seal of these arguments, and otherwise zero the output. */
LIB_HIDDEN bool lib_conclude(void *out, size_t size, uintptr_t scalar_place, lib_verdict verdict);

/* Fill n elements with random values other than 0. Refuses if the callback does, or is null. */
LIB_HIDDEN bool lib_draw(fp *r, size_t n, lib_random *random, void *context);

/* r = c a, for objects that are n elements of Fp. r may be a, and c is no part of r. */
LIB_HIDDEN void lib_scale(void *r, const void *a, size_t n, const fp *c);

/* C cannot tell how deep a call went, so a worker's depth is reckoned from above: the locals and
 * the frames on its longest chain of calls, and the kernel at the end. A kernel in C may spill
 * each of its values. A build whose frames are larger still, as a sanitizer's are, may
 * define LIB_WIPE_EXTRA as a number of bytes. */
#ifndef LIB_WIPE_EXTRA
#define LIB_WIPE_EXTRA 0
#endif

#if defined(__OPTIMIZE_SIZE__) && LIB_SNUG_FRAMES
#define LIB_DEPTH(locals, frames) ((locals) + 8 * sizeof(void *) * (frames))
#elif defined(__OPTIMIZE__)
#define LIB_DEPTH(locals, frames)                                                                  \
    (3 * (locals) / 2 + 16 * sizeof(void *) * (frames) + 2 * sizeof(lib_limb) * LIB_KERNEL_VALUES)
#else
#define LIB_DEPTH(locals, frames)                                                                  \
    (3 * (locals) + 32 * sizeof(void *) * (frames) + 20 * sizeof(lib_limb) * LIB_KERNEL_VALUES)
#endif

/* Define a function that zeroes so much of the stack. It is called after the worker has returned,
 * so the two use the same memory. */
#define LIB_DEFINE_WIPE(name, locals, frames, kernel)                                              \
    LIB_CODE(name)                                                                                 \
    LIB_NOINLINE static void name(void)                                                            \
    {                                                                                              \
        volatile lib_limb                                                                          \
                used[(LIB_DEPTH(locals, frames) + (kernel) + LIB_WIPE_EXTRA) / sizeof(lib_limb)];  \
                                                                                                   \
        lib_wipe(used, sizeof used / sizeof used[0]);                                              \
    }

LIB_INLINE void lib_wipe(volatile lib_limb *limbs, size_t n)
{
    while (n-- > 0) {
        limbs[n] = 0;
    }
}

#endif
