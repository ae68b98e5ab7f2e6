/* Key agreement by the hardened ladder. */
#include "ec_hardened.h"
#include "ec_internal.h"

#define LIB_TAG_UNCOMPRESSED 4u

/* Write a coordinate, and read it back: nothing else would notice a fault in the conversion. */
LIB_CODE(lib_write_checked)
LIB_NOINLINE static bool lib_write_checked(uint8_t *out, const fp *a)
{
    fp back;
    bool in_range;

    fp_to_bytes(out, a);
    in_range = fp_from_bytes(&back, out);
    return lib_both(in_range, fp_equal(&back, a));
}

/* Write the x of [k] a, or all its SEC 1 form if `whole`. The ladder leaves z = 1, or 0 for
 * infinity. The curve's equation is checked once more at the end, for the point that was written.
 */
LIB_CODE(lib_write_multiple)
LIB_NOINLINE static lib_verdict lib_write_multiple(uint8_t *out, bool whole, const ec *a,
        const uint8_t *k, size_t k_len, lib_random *random, void *context)
{
    ec product;
    lib_verdict verdict;
    lib_limb passed;

    ec_infinity(&product);
    verdict = ec_multiply_checked(&product, a, k, k_len, random, context);
    passed = lib_write_checked(out + whole, &product.x);
    if (whole) {
        out[0] = LIB_TAG_UNCOMPRESSED;
        passed &= lib_write_checked(out + 1 + FP_BYTES, &product.y);
    }
    passed &= ec_is_on_curve(&product);
    passed &= lib_not(ec_is_infinity(&product));
    passed &= verdict == lib_seal(&product, lib_place_of(k, k_len));
    return lib_sealed_if(passed, out, lib_place_of(k, k_len));
}

LIB_CODE(lib_ecdh_public_checked)
LIB_NOINLINE static lib_verdict lib_ecdh_public_checked(
        uint8_t *out, const uint8_t *k, size_t k_len, lib_random *random, void *context)
{
    ec generator;

    ec_generator(&generator);
    return lib_write_multiple(out, true, &generator, k, k_len, random, context);
}

LIB_DEFINE_WIPE(lib_ecdh_wipe, LIB_ECDH_LOCALS, LIB_ECDH_FRAMES, LIB_ECDH_KERNEL)

LIB_CODE(lib_ecdh_public_hardened)
bool lib_ecdh_public_hardened(
        uint8_t *out, const uint8_t *k, size_t k_len, lib_random *random, void *context)
{
    lib_verdict verdict = lib_ecdh_public_checked(out, k, k_len, random, context);

    lib_ecdh_wipe();
    return lib_conclude(out, LIB_ECDH_PUBLIC_BYTES, lib_place_of(k, k_len), verdict);
}

/* The peer is public, so its decoder's stack needs no wiping. A refused one is infinity. */
LIB_CODE(lib_ecdh_shared_hardened)
bool lib_ecdh_shared_hardened(uint8_t *out, const uint8_t *k, size_t k_len, const uint8_t *peer,
        size_t peer_len, lib_random *random, void *context)
{
    ec point;
    lib_verdict verdict = 0 - (lib_verdict)lib_opaque(ec_from_sec1(&point, peer, peer_len));

    verdict &= lib_write_multiple(out, false, &point, k, k_len, random, context);
    lib_ecdh_wipe();
    return lib_conclude(out, LIB_ECDH_SHARED_BYTES, lib_place_of(k, k_len), verdict);
}
