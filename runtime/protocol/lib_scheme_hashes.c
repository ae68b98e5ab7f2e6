/* Fingerprints of public keys, hashes that are bound to one, and the KDF. */
#include "lib_scheme.h"

/* No length here is one that lib_expand_message refuses. If it did, the zeros that it writes would
 * be refused in their turn. */
LIB_CODE(lib_make_fingerprint)
void lib_make_fingerprint(
        uint8_t *out, const uint8_t *in, size_t len, const uint8_t *tag, size_t tag_size)
{
    bool expanded = lib_expand_message(out, LIB_FINGERPRINT_BYTES, in, len, tag, tag_size - 1);

    (void)expanded;
}

LIB_CODE(lib_fingerprints_match)
bool lib_fingerprints_match(const uint8_t *a, const uint8_t *b)
{
    lib_limb set = 0;

    for (size_t i = 0; i < LIB_FINGERPRINT_BYTES; i++) {
        set |= a[i];
    }
    return lib_both(lib_not(lib_same(set, 0)), lib_same_bytes(a, b, LIB_FINGERPRINT_BYTES));
}

LIB_CODE(lib_start_bound_hash)
void lib_start_bound_hash(lib_sha256 *h, const uint8_t *fingerprint)
{
    lib_expand_start(h);
    lib_sha256_update(h, fingerprint, LIB_FINGERPRINT_BYTES);
}

LIB_CODE(lib_hash_gt)
LIB_NOINLINE void lib_hash_gt(lib_sha256 *h, const lib_gt *a)
{
    uint8_t bytes[LIB_GT_BYTES];

    lib_gt_to_bytes(bytes, a);
    lib_sha256_update(h, bytes, sizeof bytes);
    lib_zero_bytes(bytes, sizeof bytes);
}

LIB_CODE(lib_derive_key)
LIB_NOINLINE bool lib_derive_key(uint8_t *key, const uint8_t *fingerprint,
        const uint8_t *ciphertext, size_t ciphertext_len, lib_gt *shared, const uint8_t *tag,
        size_t tag_size)
{
    lib_sha256 h;

    lib_start_bound_hash(&h, fingerprint);
    lib_sha256_update(&h, ciphertext, ciphertext_len);
    lib_hash_gt(&h, shared);
    lib_zero_bytes(shared, sizeof *shared);
    return lib_expand_finish(key, LIB_KEM_KEY_BYTES, &h, tag, tag_size - 1);
}
