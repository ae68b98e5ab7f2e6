/* All that the kernel asks of a C library. */
#include <stddef.h>

void *memset(void *to, int value, size_t n);
