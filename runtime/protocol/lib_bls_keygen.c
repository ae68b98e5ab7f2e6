/* Secret keys of BLS signatures: from key material by HKDF-SHA-256 (RFC 5869), or at random. */
#include "lib_bls.h"

#define LIB_BLS_INNER_PAD 0x36u
#define LIB_BLS_OUTER_PAD 0x5cu
#define LIB_BLS_LEAST_MATERIAL 32

/* The draft's L, half as long again as r; and the blocks of HKDF that hold it. */
#define LIB_BLS_WIDE_BYTES ((3 * FR_BITS + 15) / 16)
#define LIB_BLS_WIDE_BLOCKS ((LIB_BLS_WIDE_BYTES + LIB_SHA256_BYTES - 1) / LIB_SHA256_BYTES)

/* The draft tries salts until the key is not 0. So many all fail with a chance near 2^-128 at most,
 * and a fixed number needs no branch on a secret. It is 1 for an r above 128 bits. */
#define LIB_BLS_SALTS ((128 + FR_BITS - 2) / (FR_BITS - 1))

LIB_DATA(lib_bls_salt)
static const uint8_t lib_bls_salt[] = "BLS-SIG-KEYGEN-SALT-";

/* Begin one of the two hashes of HMAC, for a key as long as a hash. */
LIB_CODE(lib_bls_hmac_start)
static void lib_bls_hmac_start(lib_sha256 *h, const uint8_t *key, lib_limb pad)
{
    lib_sha256_init(h);
    for (size_t i = 0; i < sizeof h->block; i++) {
        uint8_t byte = (uint8_t)(i < LIB_SHA256_BYTES ? key[i] ^ pad : pad);

        lib_sha256_update(h, &byte, 1);
    }
}

/* `out` is not `key`. */
LIB_CODE(lib_bls_hmac_finish)
static void lib_bls_hmac_finish(uint8_t *out, lib_sha256 *h, const uint8_t *key)
{
    lib_sha256_final(out, h);
    lib_bls_hmac_start(h, key, LIB_BLS_OUTER_PAD);
    lib_sha256_update(h, out, LIB_SHA256_BYTES);
    lib_sha256_final(out, h);
}

LIB_CODE(lib_bls_hash_byte)
static void lib_bls_hash_byte(lib_sha256 *h, size_t value)
{
    uint8_t byte = (uint8_t)value;

    lib_sha256_update(h, &byte, 1);
}

/* k = HKDF(salt, material || 0, info || L in two bytes) mod r, of L bytes. */
LIB_CODE(lib_bls_derive)
static void lib_bls_derive(fr *k, const uint8_t *salt, const uint8_t *material, size_t material_len,
        const uint8_t *info, size_t info_len)
{
    uint8_t extracted[LIB_SHA256_BYTES], wide[LIB_BLS_WIDE_BLOCKS * LIB_SHA256_BYTES];
    lib_sha256 h;

    lib_bls_hmac_start(&h, salt, LIB_BLS_INNER_PAD);
    lib_sha256_update(&h, material, material_len);
    lib_bls_hash_byte(&h, 0);
    lib_bls_hmac_finish(extracted, &h, salt);

    for (size_t i = 0; i < LIB_BLS_WIDE_BLOCKS; i++) {
        uint8_t *block = wide + i * LIB_SHA256_BYTES;

        lib_bls_hmac_start(&h, extracted, LIB_BLS_INNER_PAD);
        if (i > 0) {
            lib_sha256_update(&h, block - LIB_SHA256_BYTES, LIB_SHA256_BYTES);
        }
        lib_sha256_update(&h, info, info_len);
        lib_bls_hash_byte(&h, LIB_BLS_WIDE_BYTES >> 8);
        lib_bls_hash_byte(&h, LIB_BLS_WIDE_BYTES);
        lib_bls_hash_byte(&h, i + 1);
        lib_bls_hmac_finish(block, &h, extracted);
    }
    fr_reduce_bytes(k, wide, LIB_BLS_WIDE_BYTES);
    lib_zero_bytes(extracted, sizeof extracted);
    lib_zero_bytes(wide, sizeof wide);
}

LIB_CODE(lib_bls_keygen)
bool lib_bls_keygen(uint8_t secret[LIB_BLS_SECRET_BYTES], const uint8_t *material,
        size_t material_len, const uint8_t *info, size_t info_len)
{
    uint8_t salt[LIB_SHA256_BYTES];
    lib_sha256 h;
    fr k, candidate;

    fr_zero(&k);
    lib_sha256_init(&h);
    lib_sha256_update(&h, lib_bls_salt, sizeof lib_bls_salt - 1);
    for (size_t i = 0; i < LIB_BLS_SALTS && material_len >= LIB_BLS_LEAST_MATERIAL; i++) {
        lib_sha256_final(salt, &h);
        lib_bls_derive(&candidate, salt, material, material_len, info, info_len);
        fr_select(&k, &k, &candidate, fr_is_zero(&k));
        lib_sha256_init(&h);
        lib_sha256_update(&h, salt, sizeof salt);
    }
    fr_to_bytes(secret, &k);
    return lib_not(fr_is_zero(&k));
}

LIB_CODE(lib_bls_keygen_random)
bool lib_bls_keygen_random(uint8_t secret[LIB_BLS_SECRET_BYTES], lib_random *random, void *context)
{
    fr k;
    bool drawn = lib_random_scalar(&k, random, context);

    fr_to_bytes(secret, &k);
    return drawn;
}
