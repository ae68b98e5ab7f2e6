/* Key agreement under the name FUNCTION. */
#include "lib_compiler.h"

LIB_CODE(lib_function_public)
bool lib_function_public(uint8_t *out, const uint8_t *k)
{
    return lib_xdh_public(out, k);
}

LIB_CODE(lib_function)
bool lib_function(uint8_t *out, const uint8_t *k, const uint8_t *u)
{
    return lib_xdh_shared(out, k, u);
}
