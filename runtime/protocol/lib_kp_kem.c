/* Kiltz and Pietrzak, Leakage Resilient ElGamal Encryption: the bilinear KEM. X = e(S, g2) for a
 * secret point S, a ciphertext is C = [s] g2, and both sides find X^s = e(S, C).
 *
 * After every call, S = first share + second share - handover's `owed`. The first phase adds a
 * fresh point to its share and to `owed`, and the second takes `owed` from its own share. So no
 * order of calls loses S.
 *
 * Each phase computes a whole pairing. One final exponentiation could serve both, but a Miller
 * loop's value would then pass to the second phase, and that gives the first share away.
 */
#include "lib_scheme.h"

LIB_DATA(lib_kp_kem_key_tag)
static const uint8_t lib_kp_kem_key_tag[] = LIB_SCHEME_TAG("KP-KEM-PUBLIC-KEY");

LIB_DATA(lib_kp_kem_kdf_tag)
static const uint8_t lib_kp_kem_kdf_tag[] = LIB_SCHEME_TAG("KP-KEM-KDF");

LIB_CODE(lib_kp_kem_keygen)
bool lib_kp_kem_keygen(uint8_t *public_key, uint8_t *secret_key, lib_random *random, void *context)
{
    fr k[2]; /* x, t */
    lib_g1 share;
    lib_writer to;

    if (!lib_draw_scalars(k, 2, random, context)) {
        lib_zero_bytes(public_key, LIB_KP_KEM_PUBLIC_KEY_BYTES);
        lib_zero_bytes(secret_key, LIB_KP_KEM_SECRET_KEY_BYTES);
        return false;
    }
    lib_start_writing(&to, public_key);
    lib_put_generator_power(&to, &k[0]);
    fr_sub(&k[0], &k[0], &k[1]);
    lib_start_writing(&to, secret_key);
    for (size_t i = 2; i-- > 0;) {
        lib_g1_generator_times(&share, &k[i]);
        lib_put_g1(&to, &share); /* a share may be infinity */
    }
    lib_zero_bytes(k, sizeof k);
    lib_zero_bytes(&share, sizeof share);
    lib_make_fingerprint(to.at, public_key, LIB_KP_KEM_PUBLIC_KEY_BYTES, lib_kp_kem_key_tag,
            sizeof lib_kp_kem_key_tag);
    return true;
}

LIB_CODE(lib_kp_kem_public_key_from_bytes)
bool lib_kp_kem_public_key_from_bytes(lib_kp_kem_public_key *r, const uint8_t *in)
{
    lib_reader from;

    lib_start_reading(&from, in);
    lib_take_gt(&r->x, &from);
    lib_make_fingerprint(r->fingerprint, in, LIB_KP_KEM_PUBLIC_KEY_BYTES, lib_kp_kem_key_tag,
            sizeof lib_kp_kem_key_tag);
    return lib_keep_bytes_if(r, sizeof *r, from.valid);
}

/* Either share may be infinity, as a refreshment can make it so. Their sum is never formed. */
LIB_CODE(lib_kp_kem_secret_key_from_bytes)
bool lib_kp_kem_secret_key_from_bytes(lib_kp_kem_secret_key *r, const uint8_t *in)
{
    lib_reader from;
    bool valid, both_infinite;

    lib_zero_bytes(&r->handover, sizeof r->handover);
    valid = lib_g1_from_compressed(&r->first.point, in);
    valid = lib_both(valid, lib_g1_from_compressed(&r->second.point, in + LIB_G1_COMPRESSED_BYTES));
    both_infinite =
            lib_both(lib_g1_is_infinity(&r->first.point), lib_g1_is_infinity(&r->second.point));
    valid = lib_both(valid, lib_not(both_infinite));
    lib_start_reading(&from, in + 2 * LIB_G1_COMPRESSED_BYTES);
    lib_take_fingerprint(r->first.fingerprint, &from);
    lib_copy_bytes(r->second.fingerprint, r->first.fingerprint, LIB_FINGERPRINT_BYTES);
    lib_copy_bytes(r->handover.fingerprint, r->first.fingerprint, LIB_FINGERPRINT_BYTES);
    return lib_keep_bytes_if(r, sizeof *r, lib_both(valid, from.valid));
}

/* Whether all three members are of one key. */
LIB_CODE(lib_kp_kem_is_whole)
static bool lib_kp_kem_is_whole(const lib_kp_kem_secret_key *secret)
{
    return lib_both(lib_fingerprints_match(secret->first.fingerprint, secret->second.fingerprint),
            lib_fingerprints_match(secret->first.fingerprint, secret->handover.fingerprint));
}

LIB_CODE(lib_kp_kem_secret_key_to_bytes)
bool lib_kp_kem_secret_key_to_bytes(uint8_t *out, const lib_kp_kem_secret_key *secret)
{
    lib_g1 settled;
    lib_writer to;

    lib_start_writing(&to, out);
    lib_put_g1(&to, &secret->first.point);
    lib_g1_sub(&settled, &secret->second.point, &secret->handover.owed);
    lib_put_g1(&to, &settled);
    lib_zero_bytes(&settled, sizeof settled);
    lib_copy_bytes(to.at, secret->first.fingerprint, LIB_FINGERPRINT_BYTES);
    return lib_keep_bytes_if(out, LIB_KP_KEM_SECRET_KEY_BYTES, lib_kp_kem_is_whole(secret));
}

/* Write the ciphertext's bytes and its key, and wipe what the key came from. */
LIB_CODE(lib_kp_kem_derive)
static bool lib_kp_kem_derive(uint8_t *key, uint8_t *ciphertext, const uint8_t *fingerprint,
        const lib_g2 *c, lib_gt *shared)
{
    lib_g2_to_compressed(ciphertext, c);
    return lib_derive_key(key, fingerprint, ciphertext, LIB_KP_KEM_CIPHERTEXT_BYTES, shared,
            lib_kp_kem_kdf_tag, sizeof lib_kp_kem_kdf_tag);
}

LIB_CODE(lib_kp_kem_encapsulate)
bool lib_kp_kem_encapsulate(uint8_t *key, uint8_t *ciphertext,
        const lib_kp_kem_public_key *public_key, lib_random *random, void *context)
{
    fr s;
    lib_g2 c;
    lib_gt shared;
    bool valid;

    if (!lib_draw_scalars(&s, 1, random, context)) {
        lib_zero_bytes(key, LIB_KEM_KEY_BYTES);
        lib_zero_bytes(ciphertext, LIB_KP_KEM_CIPHERTEXT_BYTES);
        return false;
    }
    lib_g2_times(&c, NULL, &s);
    lib_gt_raised(&shared, &public_key->x, &s);
    lib_zero_bytes(&s, sizeof s);
    valid = lib_kp_kem_derive(key, ciphertext, public_key->fingerprint, &c, &shared);
    valid = lib_both(valid, lib_is_loaded(public_key->fingerprint));
    lib_keep_bytes_if(ciphertext, LIB_KP_KEM_CIPHERTEXT_BYTES, valid);
    return lib_keep_bytes_if(key, LIB_KEM_KEY_BYTES, valid);
}

/* The first phase, which also refuses unless `allowed`. Every reason to refuse is public, and is
 * known before the share is read: a bad ciphertext must not make it leak. */
LIB_CODE(lib_kp_kem_begin)
LIB_NOINLINE static bool lib_kp_kem_begin(lib_kp_kem_first_share *share,
        lib_kp_kem_handover *handover, const uint8_t *ciphertext, lib_random *random, void *context,
        bool allowed)
{
    fr t;
    lib_g1 step;
    lib_g2 c;
    lib_reader from;

    lib_start_reading(&from, ciphertext);
    lib_take_g2(&c, &from);
    if (!lib_both(allowed, from.valid) || !lib_draw_scalars(&t, 1, random, context)) {
        return false;
    }
    lib_g1_generator_times(&step, &t);
    lib_g1_add(&share->point, &share->point, &step);
    lib_g1_add(&handover->owed, &handover->owed, &step);
    lib_zero_bytes(&t, sizeof t);
    lib_zero_bytes(&step, sizeof step);
    lib_g2_copy(&handover->ciphertext, &c);
    lib_pairing(&handover->factor, &share->point, &c);
    return true;
}

LIB_CODE(lib_kp_kem_first_phase)
bool lib_kp_kem_first_phase(lib_kp_kem_first_share *share, lib_kp_kem_handover *handover,
        const uint8_t *ciphertext, lib_random *random, void *context)
{
    return lib_kp_kem_begin(share, handover, ciphertext, random, context,
            lib_fingerprints_match(share->fingerprint, handover->fingerprint));
}

/* A handover with no ciphertext waiting has infinity there. */
LIB_CODE(lib_kp_kem_second_phase)
bool lib_kp_kem_second_phase(
        uint8_t *key, lib_kp_kem_second_share *share, lib_kp_kem_handover *handover)
{
    uint8_t ciphertext[LIB_KP_KEM_CIPHERTEXT_BYTES];
    lib_gt shared;
    bool valid = lib_fingerprints_match(share->fingerprint, handover->fingerprint);

    if (!lib_both(valid, lib_not(lib_g2_is_infinity(&handover->ciphertext)))) {
        lib_zero_bytes(key, LIB_KEM_KEY_BYTES);
        return false;
    }
    lib_g1_sub(&share->point, &share->point, &handover->owed);
    lib_g1_infinity(&handover->owed);
    lib_pairing(&shared, &share->point, &handover->ciphertext);
    lib_gt_mul(&shared, &shared, &handover->factor);
    valid = lib_kp_kem_derive(key, ciphertext, share->fingerprint, &handover->ciphertext, &shared);
    lib_g2_infinity(&handover->ciphertext);
    lib_zero_bytes(&handover->factor, sizeof handover->factor);
    return valid;
}

LIB_CODE(lib_kp_kem_decapsulate)
bool lib_kp_kem_decapsulate(uint8_t *key, lib_kp_kem_secret_key *secret, const uint8_t *ciphertext,
        lib_random *random, void *context)
{
    if (!lib_kp_kem_begin(&secret->first, &secret->handover, ciphertext, random, context,
                lib_kp_kem_is_whole(secret))) {
        lib_zero_bytes(key, LIB_KEM_KEY_BYTES);
        return false;
    }
    return lib_kp_kem_second_phase(key, &secret->second, &secret->handover);
}
