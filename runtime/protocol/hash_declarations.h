/* Hashing to the subgroup, by those two suites of RFC 9380. `dst` is the application's domain tag,
 * which should end in the suite's id. An empty one is refused, with zeros for a result. Time
 * depends on the two lengths alone. */

/* hash_to_curve, which may stand for a random oracle. The second is for a message in pieces: it
 * takes the place of lib_expand_finish, and likewise refuses an h that was finished. */
LIB_MUST_USE bool ec_hash(
        ec *r, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len);
LIB_MUST_USE bool ec_hash_finish(ec *r, lib_sha256 *h, const uint8_t *dst, size_t dst_len);

/* encode_to_curve, which is faster, but reaches only some of the points. */
LIB_MUST_USE bool ec_encode_hash(
        ec *r, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len);

/* Their steps. hash_to_field gives n elements, and refuses n > EC_HASH_MOST_ELEMENTS, which is the
 * RFC's limit. map_to_curve gives a point of the curve, which ec_clear_cofactor takes into the
 * subgroup. */
LIB_MUST_USE bool ec_hash_to_field(
        fq *u, size_t n, const uint8_t *msg, size_t msg_len, const uint8_t *dst, size_t dst_len);
void ec_map(ec *r, const fq *u);
