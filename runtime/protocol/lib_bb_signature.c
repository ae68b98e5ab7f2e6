/* Boneh and Boyen, Short Signatures Without Random Oracles. With X = [x] g2 and Y = [y] g2, a
 * signature on the scalar m is (sigma, s), where sigma = [1 / (x + m + y s)] g1.
 */
#include "lib_scheme.h"
#include "lib_scheme_constants.h"

LIB_DATA(lib_bb_key_tag)
static const uint8_t lib_bb_key_tag[] = LIB_SCHEME_TAG("BB-SIGNATURE-PUBLIC-KEY");

LIB_DATA(lib_bb_message_tag)
static const uint8_t lib_bb_message_tag[] = LIB_SCHEME_TAG("BB-SIGNATURE-MESSAGE");

LIB_CODE(lib_bb_hash_message)
LIB_NOINLINE static bool lib_bb_hash_message(
        fr *m, const uint8_t *fingerprint, const uint8_t *msg, size_t msg_len)
{
    lib_sha256 h;
    bool hashed;

    lib_start_bound_hash(&h, fingerprint);
    lib_sha256_update(&h, msg, msg_len);
    hashed = lib_hashed_scalar(m, &h, lib_bb_message_tag, sizeof lib_bb_message_tag - 1);
    return lib_both(hashed, lib_is_loaded(fingerprint));
}

LIB_CODE(lib_bb_keygen)
bool lib_bb_keygen(uint8_t *public_key, uint8_t *secret_key, lib_random *random, void *context)
{
    fr secret[2];
    lib_g2 point;
    lib_writer to_public, to_secret;

    if (!lib_draw_scalars(secret, 2, random, context)) {
        lib_zero_bytes(public_key, LIB_BB_PUBLIC_KEY_BYTES);
        lib_zero_bytes(secret_key, LIB_BB_SECRET_KEY_BYTES);
        return false;
    }
    lib_start_writing(&to_public, public_key);
    lib_start_writing(&to_secret, secret_key);
    for (size_t i = 0; i < 2; i++) {
        lib_g2_times(&point, NULL, &secret[i]);
        lib_put_g2(&to_public, &point);
        lib_put_scalar(&to_secret, &secret[i]);
    }
    lib_zero_bytes(secret, sizeof secret);
    lib_make_fingerprint(to_secret.at, public_key, LIB_BB_PUBLIC_KEY_BYTES, lib_bb_key_tag,
            sizeof lib_bb_key_tag);
    return true;
}

LIB_CODE(lib_bb_public_key_from_bytes)
bool lib_bb_public_key_from_bytes(lib_bb_public_key *r, const uint8_t *in)
{
    lib_reader from;

    lib_start_reading(&from, in);
    lib_take_g2(&r->x, &from);
    lib_take_g2(&r->y, &from);
    lib_make_fingerprint(
            r->fingerprint, in, LIB_BB_PUBLIC_KEY_BYTES, lib_bb_key_tag, sizeof lib_bb_key_tag);
    return lib_keep_bytes_if(r, sizeof *r, from.valid);
}

LIB_CODE(lib_bb_secret_key_from_bytes)
bool lib_bb_secret_key_from_bytes(lib_bb_secret_key *r, const uint8_t *in)
{
    lib_reader from;

    lib_start_reading(&from, in);
    lib_take_secret(&r->x, &from);
    lib_take_secret(&r->y, &from);
    lib_take_fingerprint(r->fingerprint, &from);
    return lib_keep_bytes_if(r, sizeof *r, from.valid);
}

LIB_CODE(lib_bb_sign)
bool lib_bb_sign(uint8_t *signature, const lib_bb_secret_key *key, const uint8_t *msg,
        size_t msg_len, lib_random *random, void *context)
{
    fr s, m, k;
    lib_g1 sigma;
    lib_writer to;
    bool valid;

    if (!lib_draw_scalars(&s, 1, random, context)) {
        lib_zero_bytes(signature, LIB_BB_SIGNATURE_BYTES);
        return false;
    }
    valid = lib_bb_hash_message(&m, key->fingerprint, msg, msg_len);
    fr_mul(&k, &key->y, &s);
    fr_add(&k, &k, &key->x);
    fr_add(&k, &k, &m);
    fr_inv(&k, &k); /* 0 stays 0, and gives infinity, which is not valid */
    lib_g1_generator_times(&sigma, &k);
    lib_zero_bytes(&k, sizeof k);

    lib_start_writing(&to, signature);
    lib_put_g1(&to, &sigma);
    lib_put_scalar(&to, &s);
    return lib_keep_bytes_if(signature, LIB_BB_SIGNATURE_BYTES, lib_both(valid, to.valid));
}

/* r = X + [m] g2 + [s] Y. */
LIB_CODE(lib_bb_combine)
LIB_NOINLINE static void lib_bb_combine(
        lib_g2 *r, const lib_bb_public_key *key, const fr *m, const fr *s)
{
    lib_g2 points[2];
    uint8_t scalars[2 * FR_BYTES];

    lib_g2_generator(&points[0]);
    lib_g2_copy(&points[1], &key->y);
    fr_to_bytes(scalars, m);
    fr_to_bytes(scalars + FR_BYTES, s);
    lib_g2_msm(r, points, scalars, FR_BYTES, 2);
    lib_g2_add(r, r, &key->x);
}

LIB_CODE(lib_bb_pairs_as_generators)
LIB_NOINLINE static bool lib_bb_pairs_as_generators(const lib_g1 *p, const lib_g2 *q)
{
    lib_gt value;

    lib_pairing(&value, p, q);
    return lib_gt_equal(&value, &lib_pairing_of_generators);
}

LIB_CODE(lib_bb_verify)
bool lib_bb_verify(
        const lib_bb_public_key *key, const uint8_t *msg, size_t msg_len, const uint8_t *signature)
{
    fr m, s;
    lib_g1 sigma;
    lib_g2 sum;
    lib_reader from;
    bool valid = lib_bb_hash_message(&m, key->fingerprint, msg, msg_len);

    lib_start_reading(&from, signature);
    lib_take_g1(&sigma, &from);
    lib_take_scalar(&s, &from);
    lib_bb_combine(&sum, key, &m, &s);
    return lib_both(lib_both(valid, from.valid), lib_bb_pairs_as_generators(&sigma, &sum));
}
