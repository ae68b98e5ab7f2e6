/* Every function of the four schemes, on buffers of just the sizes that the header gives. The exit
 * status is 0, or says which scheme went wrong. */
#include "x.h"

#include <string.h>

static const uint8_t text[] = {'a', 'b', 'c'};

/* Not random, which does not matter here. */
static bool draw(void *context, uint8_t *out, size_t n)
{
    uint32_t *state = (uint32_t *)context;

    for (size_t i = 0; i < n; i++) {
        *state = *state * 1664525u + 1013904223u;
        out[i] = (uint8_t)(*state >> 24);
    }
    return true;
}

static bool short_signatures(uint32_t *state)
{
    uint8_t public_bytes[X_BB_PUBLIC_KEY_BYTES], secret_bytes[X_BB_SECRET_KEY_BYTES];
    uint8_t signature[X_BB_SIGNATURE_BYTES];
    x_bb_public_key key;
    x_bb_secret_key secret;

    return x_bb_keygen(public_bytes, secret_bytes, draw, state) &&
           x_bb_public_key_from_bytes(&key, public_bytes) &&
           x_bb_secret_key_from_bytes(&secret, secret_bytes) &&
           x_bb_sign(signature, &secret, NULL, 0, draw, state) &&
           x_bb_verify(&key, NULL, 0, signature) &&
           !x_bb_verify(&key, text, sizeof text, signature) &&
           !x_bb_sign(signature, &secret, NULL, 0, NULL, NULL) &&
           !x_bb_verify(&key, NULL, 0, signature);
}

static bool identity_kem(uint32_t *state)
{
    uint8_t public_bytes[X_BB_KEM_PUBLIC_KEY_BYTES], master_bytes[X_BB_KEM_MASTER_KEY_BYTES];
    uint8_t user_bytes[X_BB_KEM_USER_KEY_BYTES], ciphertext[X_BB_KEM_CIPHERTEXT_BYTES];
    uint8_t sent[X_KEM_KEY_BYTES], received[X_KEM_KEY_BYTES];
    x_bb_kem_public_key key;
    x_bb_kem_master_key master;
    x_bb_kem_user_key user;

    return x_bb_kem_setup(public_bytes, master_bytes, draw, state) &&
           x_bb_kem_public_key_from_bytes(&key, public_bytes) &&
           x_bb_kem_master_key_from_bytes(&master, master_bytes) &&
           x_bb_kem_extract(user_bytes, &master, NULL, 0, draw, state) &&
           x_bb_kem_user_key_from_bytes(&user, user_bytes, &key, NULL, 0) &&
           x_bb_kem_encapsulate(sent, ciphertext, &key, NULL, 0, draw, state) &&
           x_bb_kem_decapsulate(received, &user, ciphertext) &&
           memcmp(sent, received, sizeof sent) == 0 &&
           !x_bb_kem_user_key_from_bytes(&user, user_bytes, &key, text, sizeof text) &&
           !x_bb_kem_decapsulate(received, &user, ciphertext);
}

static bool resilient_kem(uint32_t *state)
{
    uint8_t public_bytes[X_KP_KEM_PUBLIC_KEY_BYTES], secret_bytes[X_KP_KEM_SECRET_KEY_BYTES];
    uint8_t ciphertext[X_KP_KEM_CIPHERTEXT_BYTES];
    uint8_t sent[X_KEM_KEY_BYTES], received[X_KEM_KEY_BYTES], again[X_KEM_KEY_BYTES];
    x_kp_kem_public_key key;
    x_kp_kem_secret_key secret;

    return x_kp_kem_keygen(public_bytes, secret_bytes, draw, state) &&
           x_kp_kem_public_key_from_bytes(&key, public_bytes) &&
           x_kp_kem_secret_key_from_bytes(&secret, secret_bytes) &&
           x_kp_kem_encapsulate(sent, ciphertext, &key, draw, state) &&
           x_kp_kem_first_phase(&secret.first, &secret.handover, ciphertext, draw, state) &&
           x_kp_kem_second_phase(received, &secret.second, &secret.handover) &&
           x_kp_kem_secret_key_to_bytes(secret_bytes, &secret) &&
           x_kp_kem_secret_key_from_bytes(&secret, secret_bytes) &&
           x_kp_kem_decapsulate(again, &secret, ciphertext, draw, state) &&
           memcmp(sent, received, sizeof sent) == 0 && memcmp(sent, again, sizeof sent) == 0;
}

static bool group_signatures(uint32_t *state)
{
    uint8_t public_bytes[X_GROUP_PUBLIC_KEY_BYTES], issuing[X_GROUP_ISSUING_KEY_BYTES];
    uint8_t opening[X_GROUP_OPENING_KEY_BYTES], linking[X_GROUP_LINKING_KEY_BYTES];
    uint8_t member_bytes[X_GROUP_MEMBER_KEY_BYTES], signature[X_GROUP_SIGNATURE_BYTES];
    uint8_t record[X_GROUP_RECORD_BYTES], opened[X_GROUP_RECORD_BYTES];
    x_group_public_key group;
    x_group_issuing_key issuer;
    x_group_opening_key opener;
    x_group_linking_key linker;
    x_group_member_key member;
    x_group_verified verified;
    bool same;

    return x_group_setup(public_bytes, issuing, opening, linking, draw, state) &&
           x_group_public_key_from_bytes(&group, public_bytes) &&
           x_group_issuing_key_from_bytes(&issuer, issuing, &group) &&
           x_group_opening_key_from_bytes(&opener, opening, &group) &&
           x_group_linking_key_from_bytes(&linker, linking, &group) &&
           x_group_join(member_bytes, record, &group, &issuer, draw, state) &&
           x_group_member_key_from_bytes(&member, member_bytes, &group) &&
           x_group_sign(signature, &group, &member, NULL, 0, draw, state) &&
           x_group_verify(NULL, &group, NULL, 0, signature) &&
           !x_group_verify(NULL, &group, text, sizeof text, signature) &&
           x_group_verify(&verified, &group, NULL, 0, signature) &&
           x_group_open(opened, &opener, &verified) && memcmp(opened, record, sizeof record) == 0 &&
           x_group_link(&same, &linker, &verified, &verified) && same;
}

int main(void)
{
    uint32_t state = 1;

    if (!short_signatures(&state))
        return 1;
    if (!identity_kem(&state))
        return 2;
    if (!resilient_kem(&state))
        return 3;
    if (!group_signatures(&state))
        return 4;
    return x_selftest() ? 0 : 5;
}
