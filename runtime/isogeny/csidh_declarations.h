/* The CSIDH group action. IT IS NOT CONSTANT TIME: its time and its branches reveal the secret.
 *
 * A secret is e[0..LIB_CSIDH_PRIMES): an exponent of any sign for each of lib_csidh_primes. A
 * public key or a shared value is a curve's A. */
#define LIB_CSIDH_PUBLIC_BYTES FP_BYTES

extern const uint16_t lib_csidh_primes[LIB_CSIDH_PRIMES];

/* Whether pk is below p and is a supersingular curve with only one point of order 2, as the curve
 * A = 0 is. A key that passes is proved to be one. */
LIB_MUST_USE bool lib_csidh_validate_vartime(const uint8_t *pk);

/* pk = the action of e on A = 0. */
void lib_csidh_public_vartime(uint8_t *pk, const int8_t *e);

/* r = the action of e on pk. Refuses a key that is not valid. */
LIB_MUST_USE bool lib_csidh_action_vartime(uint8_t *r, const int8_t *e, const uint8_t *pk);
