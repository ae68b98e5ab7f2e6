/* Hwang, Lee, Chung, Cho and Nyang's group signatures, on the keys of lib_group_keys.c.
 *
 *     D1 = [alpha] U,   D2 = A + [alpha] W,   D3 = [y] G + [alpha] D
 *
 * encrypt the member's record. The rest of a signature is a Fiat-Shamir proof that the signer knows
 * alpha, x, y and gamma = x alpha - z, for which that record is one that the issuer made.
 */
#include "lib_scheme.h"

LIB_DATA(lib_group_challenge_tag)
static const uint8_t lib_group_challenge_tag[] = LIB_SCHEME_TAG("GROUP-SIGNATURE-CHALLENGE");

/* The order of the witnesses, of their nonces and of the responses. */
enum { LIB_FOR_ALPHA, LIB_FOR_X, LIB_FOR_Y, LIB_FOR_GAMMA, LIB_WITNESSES };

#define LIB_GROUP_POINT_BYTES (3 * LIB_G1_COMPRESSED_BYTES)

LIB_CODE(lib_group_hash_total)
static void lib_group_hash_total(lib_sha256 *h, lib_terms *terms)
{
    lib_g1 point;
    uint8_t bytes[LIB_G1_COMPRESSED_BYTES];

    lib_total(&point, terms);
    lib_g1_to_compressed(bytes, &point);
    lib_sha256_update(h, bytes, sizeof bytes);
}

/* Hash R1 and R3, and give the two points of G1 in R2, where
 *
 *     R1 = [salpha] U - [c] D1,   R3 = [sy] G + [salpha] D - [c] D3,
 *     R2 = e([sx] D2 - [sgamma] W + [sy] K2 - [c] K1, H) e([c] D2 - [salpha] W, Htheta).
 *
 * The signer's commitments are the same with nonces for s, and a null c for 0. */
LIB_CODE(lib_group_commit)
LIB_NOINLINE static void lib_group_commit(lib_g1 *p, lib_sha256 *h,
        const lib_group_public_key *group, const lib_g1 *d, const fr *s, const fr *c)
{
    lib_terms terms;

    terms.n = 0;
    lib_add_term(&terms, &group->u, &s[LIB_FOR_ALPHA]);
    lib_sub_term(&terms, &d[0], c);
    lib_group_hash_total(h, &terms);

    lib_add_term(&terms, &group->g, &s[LIB_FOR_Y]);
    lib_add_term(&terms, &group->d, &s[LIB_FOR_ALPHA]);
    lib_sub_term(&terms, &d[2], c);
    lib_group_hash_total(h, &terms);

    lib_add_term(&terms, &d[1], &s[LIB_FOR_X]);
    lib_sub_term(&terms, &group->w, &s[LIB_FOR_GAMMA]);
    lib_add_term(&terms, &group->k2, &s[LIB_FOR_Y]);
    lib_sub_term(&terms, &group->k1, c);
    lib_total(&p[0], &terms);

    lib_add_term(&terms, &d[1], c);
    lib_sub_term(&terms, &group->w, &s[LIB_FOR_ALPHA]);
    lib_total(&p[1], &terms);
}

LIB_CODE(lib_group_hash_pairings)
LIB_NOINLINE static void lib_group_hash_pairings(lib_sha256 *h, const lib_g1 *p, const lib_g2 *q)
{
    lib_gt product;

    lib_pairing_product(&product, p, q, 2);
    lib_hash_gt(h, &product);
}

/* r = the hash of the group, D1, D2 and D3 as `d_bytes` has them, R1, R3, R2 and the message. */
LIB_CODE(lib_group_challenge)
static bool lib_group_challenge(fr *r, const lib_group_public_key *group, const lib_g1 *d,
        const uint8_t *d_bytes, const fr *s, const fr *c, const uint8_t *msg, size_t msg_len)
{
    lib_sha256 h;
    lib_g1 p[2];

    lib_start_bound_hash(&h, group->fingerprint);
    lib_sha256_update(&h, d_bytes, LIB_GROUP_POINT_BYTES);
    lib_group_commit(p, &h, group, d, s, c);
    lib_group_hash_pairings(&h, p, group->h);
    lib_zero_bytes(p, sizeof p);
    lib_sha256_update(&h, msg, msg_len);
    return lib_hashed_scalar(r, &h, lib_group_challenge_tag, sizeof lib_group_challenge_tag - 1);
}

/* Write nonce + c witness. */
LIB_CODE(lib_group_respond)
static void lib_group_respond(lib_writer *to, const fr *nonce, const fr *c, const fr *witness)
{
    fr response;

    fr_mul(&response, c, witness);
    fr_add(&response, &response, nonce);
    lib_put_scalar(to, &response);
}

LIB_CODE(lib_group_sign)
bool lib_group_sign(uint8_t *signature, const lib_group_public_key *group,
        const lib_group_member_key *key, const uint8_t *msg, size_t msg_len, lib_random *random,
        void *context)
{
    fr drawn[1 + LIB_WITNESSES], c, gamma;
    const fr *alpha = &drawn[0], *nonce = &drawn[1];
    lib_g1 d[3];
    uint8_t d_bytes[LIB_GROUP_POINT_BYTES]; /* the signature may overwrite the message */
    lib_writer to;
    bool valid;

    if (!lib_draw_scalars(drawn, 1 + LIB_WITNESSES, random, context)) {
        lib_zero_bytes(signature, LIB_GROUP_SIGNATURE_BYTES);
        return false;
    }
    lib_g1_times(&d[0], &group->u, alpha);
    lib_g1_times(&d[1], &group->w, alpha);
    lib_g1_add(&d[1], &d[1], &key->a);
    lib_g1_times(&d[2], &group->d, alpha);
    lib_g1_add(&d[2], &d[2], &key->y_g);
    lib_start_writing(&to, d_bytes);
    for (size_t i = 0; i < 3; i++) {
        lib_put_g1(&to, &d[i]);
    }
    valid = lib_both(to.valid, lib_fingerprints_match(group->fingerprint, key->fingerprint));
    valid = lib_both(valid, lib_group_challenge(&c, group, d, d_bytes, nonce, NULL, msg, msg_len));

    fr_mul(&gamma, &key->x, alpha);
    fr_sub(&gamma, &gamma, &key->z);
    lib_copy_bytes(signature, d_bytes, sizeof d_bytes);
    lib_start_writing(&to, signature + sizeof d_bytes);
    lib_put_scalar(&to, &c);
    lib_group_respond(&to, &nonce[LIB_FOR_ALPHA], &c, alpha);
    lib_group_respond(&to, &nonce[LIB_FOR_X], &c, &key->x);
    lib_group_respond(&to, &nonce[LIB_FOR_Y], &c, &key->y);
    lib_group_respond(&to, &nonce[LIB_FOR_GAMMA], &c, &gamma);
    lib_zero_bytes(drawn, sizeof drawn);
    lib_zero_bytes(&gamma, sizeof gamma);
    return lib_keep_bytes_if(signature, LIB_GROUP_SIGNATURE_BYTES, valid);
}

LIB_CODE(lib_group_verify)
bool lib_group_verify(lib_group_verified *r, const lib_group_public_key *group, const uint8_t *msg,
        size_t msg_len, const uint8_t *signature)
{
    fr c, s[LIB_WITNESSES], hashed;
    lib_g1 d[3];
    lib_reader from;
    bool valid = lib_is_loaded(group->fingerprint);

    lib_start_reading(&from, signature);
    for (size_t i = 0; i < 3; i++) {
        lib_take_g1(&d[i], &from);
    }
    lib_take_scalar(&c, &from);
    for (size_t i = 0; i < LIB_WITNESSES; i++) {
        lib_take_scalar(&s[i], &from);
    }
    valid = lib_both(valid, lib_group_challenge(&hashed, group, d, signature, s, &c, msg, msg_len));
    valid = lib_both(valid, lib_both(from.valid, fr_equal(&hashed, &c)));
    if (r == NULL) {
        return valid;
    }
    for (size_t i = 0; i < 3; i++) {
        lib_g1_copy(&r->d[i], &d[i]);
    }
    lib_copy_bytes(r->fingerprint, group->fingerprint, LIB_FINGERPRINT_BYTES);
    return lib_keep_bytes_if(r, sizeof *r, valid);
}

/* A = D2 - [eta] D1, and [y] G = D3 - [zeta] D1. */
LIB_CODE(lib_group_open)
bool lib_group_open(uint8_t *record, const lib_group_opening_key *key, const lib_group_verified *a)
{
    lib_g1 point;

    for (size_t i = 0; i < 2; i++) {
        lib_g1_times(&point, &a->d[0], i == 0 ? &key->eta : &key->zeta);
        lib_g1_sub(&point, &a->d[1 + i], &point);
        lib_g1_to_compressed(record + i * LIB_G1_COMPRESSED_BYTES, &point);
    }
    lib_zero_bytes(&point, sizeof point);
    return lib_keep_bytes_if(record, LIB_GROUP_RECORD_BYTES,
            lib_fingerprints_match(key->fingerprint, a->fingerprint));
}

/* e(D3, H) e(-D1, L) is e([y] G, H). The quotient of two of those is one product of two pairings.
 */
LIB_CODE(lib_group_link)
bool lib_group_link(bool *same, const lib_group_linking_key *key, const lib_group_verified *a,
        const lib_group_verified *b)
{
    lib_g1 p[2];
    bool valid = lib_both(lib_fingerprints_match(key->fingerprint, a->fingerprint),
            lib_fingerprints_match(key->fingerprint, b->fingerprint));

    lib_g1_sub(&p[0], &a->d[2], &b->d[2]);
    lib_g1_sub(&p[1], &b->d[0], &a->d[0]);
    *same = lib_both(valid, lib_two_pairings_cancel(p, key->h_and_l));
    return valid;
}
