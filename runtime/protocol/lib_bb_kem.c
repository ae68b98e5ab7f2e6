/* Boneh and Boyen's first identity-based scheme, as a KEM. With A = [a] g1, C = [c] g1,
 * V = e(g1, g2)^(a b) and an identity's scalar h,
 *
 *     a user key is     D0 = [a b + t (a h + c)] g2,   D1 = [t] g2;
 *     a ciphertext is   C0 = [s] g1,                   C1 = [s] (C + [h] A);
 *
 * and both sides find V^s = e(C0, D0) e(-C1, D1). A "recipient" is the hash of a public key's
 * fingerprint and an identity. h and the derived key both depend on it.
 */
#include "lib_scheme.h"

LIB_DATA(lib_bb_kem_key_tag)
static const uint8_t lib_bb_kem_key_tag[] = LIB_SCHEME_TAG("BB-KEM-PUBLIC-KEY");

LIB_DATA(lib_bb_kem_recipient_tag)
static const uint8_t lib_bb_kem_recipient_tag[] = LIB_SCHEME_TAG("BB-KEM-RECIPIENT");

LIB_DATA(lib_bb_kem_identity_tag)
static const uint8_t lib_bb_kem_identity_tag[] = LIB_SCHEME_TAG("BB-KEM-IDENTITY");

LIB_DATA(lib_bb_kem_kdf_tag)
static const uint8_t lib_bb_kem_kdf_tag[] = LIB_SCHEME_TAG("BB-KEM-KDF");

LIB_CODE(lib_bb_kem_hash_identity)
LIB_NOINLINE static bool lib_bb_kem_hash_identity(fr *h, uint8_t *recipient,
        const uint8_t *fingerprint, const uint8_t *identity, size_t identity_len)
{
    lib_sha256 hash;
    bool valid = lib_is_loaded(fingerprint);

    lib_start_bound_hash(&hash, fingerprint);
    lib_sha256_update(&hash, identity, identity_len);
    valid = lib_both(valid, lib_expand_finish(recipient, LIB_FINGERPRINT_BYTES, &hash,
                                    lib_bb_kem_recipient_tag, sizeof lib_bb_kem_recipient_tag - 1));
    lib_start_bound_hash(&hash, recipient);
    return lib_both(valid, lib_hashed_scalar(h, &hash, lib_bb_kem_identity_tag,
                                   sizeof lib_bb_kem_identity_tag - 1));
}

LIB_CODE(lib_bb_kem_setup)
bool lib_bb_kem_setup(uint8_t *public_key, uint8_t *master_key, lib_random *random, void *context)
{
    fr secret[3]; /* a, b, c */
    lib_g1 point;
    lib_writer to_public, to_master;

    if (!lib_draw_scalars(secret, 3, random, context)) {
        lib_zero_bytes(public_key, LIB_BB_KEM_PUBLIC_KEY_BYTES);
        lib_zero_bytes(master_key, LIB_BB_KEM_MASTER_KEY_BYTES);
        return false;
    }
    lib_start_writing(&to_master, master_key);
    for (size_t i = 0; i < 3; i++) {
        lib_put_scalar(&to_master, &secret[i]);
    }
    lib_start_writing(&to_public, public_key);
    for (size_t i = 0; i < 3; i += 2) {
        lib_g1_generator_times(&point, &secret[i]);
        lib_put_g1(&to_public, &point);
    }
    fr_mul(&secret[0], &secret[0], &secret[1]);
    lib_put_generator_power(&to_public, &secret[0]);
    lib_zero_bytes(secret, sizeof secret);
    lib_make_fingerprint(to_master.at, public_key, LIB_BB_KEM_PUBLIC_KEY_BYTES, lib_bb_kem_key_tag,
            sizeof lib_bb_kem_key_tag);
    return true;
}

LIB_CODE(lib_bb_kem_public_key_from_bytes)
bool lib_bb_kem_public_key_from_bytes(lib_bb_kem_public_key *r, const uint8_t *in)
{
    lib_reader from;

    lib_start_reading(&from, in);
    lib_take_g1(&r->a, &from);
    lib_take_g1(&r->c, &from);
    lib_take_gt(&r->v, &from);
    lib_make_fingerprint(r->fingerprint, in, LIB_BB_KEM_PUBLIC_KEY_BYTES, lib_bb_kem_key_tag,
            sizeof lib_bb_kem_key_tag);
    return lib_keep_bytes_if(r, sizeof *r, from.valid);
}

LIB_CODE(lib_bb_kem_master_key_from_bytes)
bool lib_bb_kem_master_key_from_bytes(lib_bb_kem_master_key *r, const uint8_t *in)
{
    lib_reader from;

    lib_start_reading(&from, in);
    lib_take_secret(&r->a, &from);
    lib_take_secret(&r->b, &from);
    lib_take_secret(&r->c, &from);
    lib_take_fingerprint(r->fingerprint, &from);
    return lib_keep_bytes_if(r, sizeof *r, from.valid);
}

LIB_CODE(lib_bb_kem_extract)
bool lib_bb_kem_extract(uint8_t *user_key, const lib_bb_kem_master_key *master,
        const uint8_t *identity, size_t identity_len, lib_random *random, void *context)
{
    fr k[2], h; /* the logarithms of D0 and D1 */
    uint8_t recipient[LIB_FINGERPRINT_BYTES];
    lib_g2 point;
    lib_writer to;
    bool valid;

    if (!lib_draw_scalars(&k[1], 1, random, context)) {
        lib_zero_bytes(user_key, LIB_BB_KEM_USER_KEY_BYTES);
        return false;
    }
    valid = lib_bb_kem_hash_identity(&h, recipient, master->fingerprint, identity, identity_len);
    fr_mul(&h, &h, &master->a);
    fr_add(&h, &h, &master->c);
    valid = lib_both(valid, lib_not(fr_is_zero(&h))); /* or D0 would open every ciphertext */
    fr_mul(&h, &h, &k[1]);
    fr_mul(&k[0], &master->a, &master->b);
    fr_add(&k[0], &k[0], &h);

    lib_start_writing(&to, user_key);
    for (size_t i = 0; i < 2; i++) {
        lib_g2_times(&point, NULL, &k[i]);
        lib_put_g2(&to, &point);
    }
    lib_zero_bytes(k, sizeof k);
    lib_zero_bytes(&h, sizeof h);
    lib_zero_bytes(&point, sizeof point);
    return lib_keep_bytes_if(user_key, LIB_BB_KEM_USER_KEY_BYTES, lib_both(valid, to.valid));
}

/* A key is right if it opens the ciphertext of s = 1. */
LIB_CODE(lib_bb_kem_user_key_from_bytes)
bool lib_bb_kem_user_key_from_bytes(lib_bb_kem_user_key *r, const uint8_t *in,
        const lib_bb_kem_public_key *public_key, const uint8_t *identity, size_t identity_len)
{
    fr h;
    lib_g1 c[2];
    lib_gt opened;
    lib_reader from;
    bool valid = lib_bb_kem_hash_identity(
            &h, r->recipient, public_key->fingerprint, identity, identity_len);

    lib_start_reading(&from, in);
    lib_take_g2(&r->d[0], &from);
    lib_take_g2(&r->d[1], &from);
    lib_g1_generator(&c[0]);
    lib_g1_times(&c[1], &public_key->a, &h);
    lib_g1_add(&c[1], &c[1], &public_key->c);
    lib_g1_neg(&c[1], &c[1]);
    lib_pairing_product(&opened, c, r->d, 2);
    valid = lib_both(valid, lib_gt_equal(&opened, &public_key->v));
    return lib_keep_bytes_if(r, sizeof *r, lib_both(valid, from.valid));
}

LIB_CODE(lib_bb_kem_write_ciphertext)
LIB_NOINLINE static bool lib_bb_kem_write_ciphertext(
        uint8_t *ciphertext, const lib_bb_kem_public_key *public_key, const fr *h, const fr *s)
{
    fr product;
    lib_g1 point;
    lib_terms terms;
    lib_writer to;

    lib_start_writing(&to, ciphertext);
    lib_g1_generator_times(&point, s);
    lib_put_g1(&to, &point);
    fr_mul(&product, s, h);
    terms.n = 0;
    lib_add_term(&terms, &public_key->c, s);
    lib_add_term(&terms, &public_key->a, &product);
    lib_zero_bytes(&product, sizeof product);
    lib_total(&point, &terms);
    lib_put_g1(&to, &point);
    return to.valid;
}

/* Derive the key, and wipe what it came from. */
LIB_CODE(lib_bb_kem_derive)
static bool lib_bb_kem_derive(
        uint8_t *key, const uint8_t *recipient, const uint8_t *ciphertext, lib_gt *shared)
{
    return lib_derive_key(key, recipient, ciphertext, LIB_BB_KEM_CIPHERTEXT_BYTES, shared,
            lib_bb_kem_kdf_tag, sizeof lib_bb_kem_kdf_tag);
}

LIB_CODE(lib_bb_kem_encapsulate)
bool lib_bb_kem_encapsulate(uint8_t *key, uint8_t *ciphertext,
        const lib_bb_kem_public_key *public_key, const uint8_t *identity, size_t identity_len,
        lib_random *random, void *context)
{
    fr s, h;
    uint8_t recipient[LIB_FINGERPRINT_BYTES];
    lib_gt shared;
    bool valid;

    if (!lib_draw_scalars(&s, 1, random, context)) {
        lib_zero_bytes(key, LIB_KEM_KEY_BYTES);
        lib_zero_bytes(ciphertext, LIB_BB_KEM_CIPHERTEXT_BYTES);
        return false;
    }
    valid = lib_bb_kem_hash_identity(
            &h, recipient, public_key->fingerprint, identity, identity_len);
    valid = lib_both(valid, lib_bb_kem_write_ciphertext(ciphertext, public_key, &h, &s));
    lib_gt_raised(&shared, &public_key->v, &s);
    lib_zero_bytes(&s, sizeof s);
    valid = lib_both(valid, lib_bb_kem_derive(key, recipient, ciphertext, &shared));
    lib_keep_bytes_if(ciphertext, LIB_BB_KEM_CIPHERTEXT_BYTES, valid);
    return lib_keep_bytes_if(key, LIB_KEM_KEY_BYTES, valid);
}

LIB_CODE(lib_bb_kem_decapsulate)
bool lib_bb_kem_decapsulate(
        uint8_t *key, const lib_bb_kem_user_key *user, const uint8_t *ciphertext)
{
    lib_g1 c[2];
    lib_gt shared;
    lib_reader from;
    bool valid = lib_is_loaded(user->recipient);

    lib_start_reading(&from, ciphertext);
    lib_take_g1(&c[0], &from);
    lib_take_g1(&c[1], &from);
    lib_g1_neg(&c[1], &c[1]);
    lib_pairing_product(&shared, c, user->d, 2);
    valid = lib_both(valid, lib_bb_kem_derive(key, user->recipient, ciphertext, &shared));
    return lib_keep_bytes_if(key, LIB_KEM_KEY_BYTES, lib_both(valid, from.valid));
}
