/* The worker of ec_mul_hardened, for those who wipe and conclude themselves. Not part of the API.
 */
#ifndef EC_HARDENED_H
#define EC_HARDENED_H

#include "lib_hardened.h"

LIB_HIDDEN lib_verdict ec_multiply_checked(
        ec *r, const ec *a, const uint8_t *k, size_t k_len, lib_random *random, void *context);

#endif
