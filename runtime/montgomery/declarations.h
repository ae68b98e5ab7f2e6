/* Key agreement by x alone, as RFC 7748 has it. Unlike all other bytes here, its secrets, keys and
 * results are little-endian. Any LIB_XDH_BYTES random bytes are a secret: its bits from FP_BITS on
 * are ignored, bit FP_BITS - 1 counts as 1, and the lowest as 0, for the cofactor's power of 2. */
#define LIB_XDH_BYTES FP_BYTES

/* out = the x of [k] times the base point. Refuses a k that gives infinity. */
LIB_MUST_USE bool lib_xdh_public(uint8_t *out, const uint8_t *k);

/* out = the x of [k] (u, y): put it through a key derivation function. The bits of u from FP_BITS
 * on are ignored, and the rest counts modulo p. It may belong to the curve or to its twist.
 * Refuses a result of all zeros, which is what points of small order give. */
LIB_MUST_USE bool lib_xdh_shared(uint8_t *out, const uint8_t *k, const uint8_t *u);
