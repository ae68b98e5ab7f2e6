/* The fields of which the schemes' keys, signatures and ciphertexts are rows. */
#include "lib_scheme.h"

/* Pass a field of n bytes, which decoded or not, and which may be a value that is forbidden. */
LIB_INLINE void lib_pass(lib_reader *from, size_t n, bool decoded, bool forbidden)
{
    from->valid = lib_both(from->valid, lib_both(decoded, lib_not(forbidden)));
    from->at += n;
}

LIB_CODE(lib_take_g1)
void lib_take_g1(lib_g1 *r, lib_reader *from)
{
    bool decoded = lib_g1_from_compressed(r, from->at);

    lib_pass(from, LIB_G1_COMPRESSED_BYTES, decoded, lib_g1_is_infinity(r));
}

LIB_CODE(lib_take_g2)
void lib_take_g2(lib_g2 *r, lib_reader *from)
{
    bool decoded = lib_g2_from_compressed(r, from->at);

    lib_pass(from, LIB_G2_COMPRESSED_BYTES, decoded, lib_g2_is_infinity(r));
}

LIB_CODE(lib_take_gt)
void lib_take_gt(lib_gt *r, lib_reader *from)
{
    bool decoded = lib_gt_from_compressed(r, from->at);

    lib_pass(from, LIB_GT_COMPRESSED_BYTES, decoded, lib_gt_is_one(r));
}

LIB_CODE(lib_take_scalar)
void lib_take_scalar(fr *r, lib_reader *from)
{
    lib_pass(from, FR_BYTES, fr_from_bytes(r, from->at), false);
}

LIB_CODE(lib_take_secret)
void lib_take_secret(fr *r, lib_reader *from)
{
    bool decoded = fr_from_bytes(r, from->at);

    lib_pass(from, FR_BYTES, decoded, fr_is_zero(r));
}

LIB_CODE(lib_take_fingerprint)
void lib_take_fingerprint(uint8_t *r, lib_reader *from)
{
    lib_copy_bytes(r, from->at, LIB_FINGERPRINT_BYTES);
    lib_pass(from, LIB_FINGERPRINT_BYTES, lib_is_loaded(r), false);
}

LIB_CODE(lib_put_g1)
void lib_put_g1(lib_writer *to, const lib_g1 *a)
{
    lib_g1_to_compressed(to->at, a);
    to->at += LIB_G1_COMPRESSED_BYTES;
    to->valid = lib_both(to->valid, lib_not(lib_g1_is_infinity(a)));
}

LIB_CODE(lib_put_g2)
void lib_put_g2(lib_writer *to, const lib_g2 *a)
{
    lib_g2_to_compressed(to->at, a);
    to->at += LIB_G2_COMPRESSED_BYTES;
    to->valid = lib_both(to->valid, lib_not(lib_g2_is_infinity(a)));
}

LIB_CODE(lib_put_scalar)
void lib_put_scalar(lib_writer *to, const fr *a)
{
    fr_to_bytes(to->at, a);
    to->at += FR_BYTES;
}

LIB_CODE(lib_put_generator_power)
LIB_NOINLINE void lib_put_generator_power(lib_writer *to, const fr *k)
{
    lib_g1 p;
    lib_g2 q;
    lib_gt power;

    lib_g1_generator_times(&p, k);
    lib_g2_generator(&q);
    lib_pairing(&power, &p, &q);
    lib_zero_bytes(&p, sizeof p);
    lib_gt_to_compressed(to->at, &power);
    to->at += LIB_GT_COMPRESSED_BYTES;
}
