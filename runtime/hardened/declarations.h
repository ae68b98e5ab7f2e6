/* The functions that end in _hardened resist single faults and simple power analysis, and wipe the
 * stack that they used. Each calls `random` once. They refuse if that fails, if an operand is off
 * its curve, or if they notice a fault. After a refusal the output is all zeros. */
#define LIB_HAS_HARDENED 1
