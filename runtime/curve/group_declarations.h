/* r = a fixed multiple of a that lies in the subgroup, for any point of the curve. On a BLS12 curve
 * it is the multiple that RFC 9380 takes for BLS12-381. */
void ec_clear_cofactor(ec *r, const ec *a);

/* A point as x and flags, in EC_COMPRESSED_BYTES. Refuses flags that the encoder would not
 * write, and whatever the uncompressed decoder does. */
#define EC_COMPRESSED_BYTES (FQ_BYTES + (8 * FP_BYTES - FP_BITS < 3))
LIB_MUST_USE bool ec_from_compressed(ec *r, const uint8_t *in);
LIB_MUST_USE bool ec_from_compressed_on_curve(ec *r, const uint8_t *in);
void ec_to_compressed(uint8_t *out, const ec *a);

/* r = [k[0]] a[0] + ... + [k[n - 1]] a[n - 1], for points in the subgroup. The n scalars of k_len
 * bytes follow one another. n may be 0. The second is for public scalars and points, and is faster
 * where there are many terms or the scalars are short. */
void ec_msm(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n);
void ec_msm_vartime(ec *r, const ec *a, const uint8_t *k, size_t k_len, size_t n);
