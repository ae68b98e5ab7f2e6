/* Checks on the bytes that BLS signatures are given. Each does all its work whatever it reads. */
#include "lib_bls.h"

LIB_CODE(lib_bls_secret_is_valid)
bool lib_bls_secret_is_valid(const uint8_t *secret)
{
    fr k;
    bool in_range = fr_from_bytes(&k, secret);

    return lib_both(in_range, lib_not(fr_is_zero(&k)));
}

/* Every pair is compared, since sorting would take memory that grows with n. */
LIB_CODE(lib_bls_all_differ)
bool lib_bls_all_differ(const uint8_t *msgs, const size_t *msg_lens, size_t n)
{
    const uint8_t *later = msgs;
    bool repeated = false;

    for (size_t i = 0; i < n; i++) {
        const uint8_t *earlier = msgs;

        for (size_t j = 0; j < i; j++) {
            if (msg_lens[j] == msg_lens[i]) {
                repeated = lib_either(repeated, lib_same_bytes(earlier, later, msg_lens[i]));
            }
            earlier = lib_bls_next_message(earlier, msg_lens[j]);
        }
        later = lib_bls_next_message(later, msg_lens[i]);
    }
    return lib_not(repeated);
}
