/* The kernel includes this header, but without a heap it uses only size_t and NULL. */
#include <stddef.h>
