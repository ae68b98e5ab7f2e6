#include "string.h"

void *memset(void *to, int value, size_t n)
{
    for (volatile char *byte = to; n > 0; n--) {
        *byte++ = (char)value;
    }
    return to;
}
