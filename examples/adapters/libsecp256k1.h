/* libsecp256k1's field code is static, and spread over headers. This gathers it in one unit. */
#include "field_impl.h"
#include "int128_impl.h"
