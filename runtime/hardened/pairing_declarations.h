/* What lib_gt_pow gives. Refuses an a outside the cyclotomic subgroup, of which GT is a part. */
LIB_MUST_USE bool lib_gt_pow_hardened(lib_gt *r, const lib_gt *a, const uint8_t *k, size_t k_len,
        lib_random *random, void *context);

/* What lib_pairing gives. */
LIB_MUST_USE bool lib_pairing_hardened(
        lib_gt *r, const lib_g1 *p, const lib_g2 *q, lib_random *random, void *context);
