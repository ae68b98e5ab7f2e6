/* The functions that end in _hardened resist single faults and simple power analysis, and wipe the
 * stack that they used. Each calls `random` once, which must write n unpredictable bytes and return
 * true. They refuse if it does not, if an operand is off its curve, or if they notice a fault.
 * After a refusal the output is all zeros. */
#define LIB_HAS_HARDENED 1

typedef bool lib_random(void *context, uint8_t *out, size_t n);
