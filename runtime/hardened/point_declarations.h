/* What ec_mul gives, with z = 1 or as a zeroed point. Membership of the subgroup is not tested. */
LIB_MUST_USE bool ec_mul_hardened(
        ec *r, const ec *a, const uint8_t *k, size_t k_len, lib_random *random, void *context);
