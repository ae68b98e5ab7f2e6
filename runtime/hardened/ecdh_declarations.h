/* What lib_ecdh_public and lib_ecdh_shared give, by a co-Z ladder. */
LIB_MUST_USE bool lib_ecdh_public_hardened(
        uint8_t *out, const uint8_t *k, size_t k_len, lib_random *random, void *context);
LIB_MUST_USE bool lib_ecdh_shared_hardened(uint8_t *out, const uint8_t *k, size_t k_len,
        const uint8_t *peer, size_t peer_len, lib_random *random, void *context);
