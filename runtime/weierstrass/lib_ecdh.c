/* Key agreement. Every refusal comes down to a product that is infinity, whose bytes are zero. */
#include "ec_internal.h"

LIB_CODE(lib_ecdh_public)
bool lib_ecdh_public(uint8_t *out, const uint8_t *k, size_t k_len)
{
    ec point;

    ec_generator(&point);
    ec_mul(&point, &point, k, k_len);
    return ec_to_sec1(out, &point);
}

LIB_CODE(lib_ecdh_shared)
bool lib_ecdh_shared(
        uint8_t *out, const uint8_t *k, size_t k_len, const uint8_t *peer, size_t peer_len)
{
    ec point;
    bool valid = ec_from_sec1(&point, peer, peer_len); /* infinity, if it is refused */

    ec_mul(&point, &point, k, k_len);
    valid = lib_both(valid, lib_not(ec_is_infinity(&point)));
    ec_to_affine(&point.x, &point.y, &point);
    fp_to_bytes(out, &point.x);
    return valid;
}
