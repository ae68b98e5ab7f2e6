/* What lib_xdh_public and lib_xdh_shared give, under the name FUNCTION. */
LIB_MUST_USE bool lib_function_public_hardened(
        uint8_t *out, const uint8_t *k, lib_random *random, void *context);
LIB_MUST_USE bool lib_function_hardened(
        uint8_t *out, const uint8_t *k, const uint8_t *u, lib_random *random, void *context);
