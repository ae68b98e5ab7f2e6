/* Hardened key agreement under the name FUNCTION. */
#include "lib_compiler.h"

LIB_CODE(lib_function_public_hardened)
bool lib_function_public_hardened(uint8_t *out, const uint8_t *k, lib_random *random, void *context)
{
    return lib_xdh_public_hardened(out, k, random, context);
}

LIB_CODE(lib_function_hardened)
bool lib_function_hardened(
        uint8_t *out, const uint8_t *k, const uint8_t *u, lib_random *random, void *context)
{
    return lib_xdh_shared_hardened(out, k, u, random, context);
}
