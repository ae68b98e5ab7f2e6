/* What lib_xdh_public and lib_xdh_shared give. */
LIB_MUST_USE bool lib_xdh_public_hardened(
        uint8_t *out, const uint8_t *k, lib_random *random, void *context);
LIB_MUST_USE bool lib_xdh_shared_hardened(
        uint8_t *out, const uint8_t *k, const uint8_t *u, lib_random *random, void *context);
