/* Reading and writing the points of BLS signatures. Either group may hold keys or signatures. */
#include "ec_bls_points.h"

LIB_CODE(ec_bls_read)
bool ec_bls_read(ec *r, const uint8_t *in)
{
    bool decoded = ec_from_compressed(r, in);

    return lib_both(decoded, lib_not(ec_is_infinity(r)));
}

LIB_CODE(ec_bls_read_sum)
bool ec_bls_read_sum(ec *r, const uint8_t *in, size_t n)
{
    ec term;
    bool valid = true;

    ec_infinity(r);
    for (size_t i = 0; i < n; i++) {
        valid = lib_both(valid, ec_bls_read(&term, in + i * EC_COMPRESSED_BYTES));
        ec_add(r, r, &term);
    }
    return lib_both(valid, lib_not(ec_is_infinity(r)));
}

LIB_CODE(ec_bls_write)
bool ec_bls_write(uint8_t *out, const ec *a, bool valid)
{
    ec_to_compressed(out, a);
    return lib_keep_bytes_if(out, EC_COMPRESSED_BYTES, lib_both(valid, lib_not(ec_is_infinity(a))));
}

LIB_CODE(ec_bls_write_multiple)
bool ec_bls_write_multiple(uint8_t *out, ec *a, const uint8_t *secret, bool valid)
{
    ec_mul(a, a, secret, LIB_BLS_SECRET_BYTES);
    return ec_bls_write(out, a, lib_both(valid, lib_bls_secret_is_valid(secret)));
}
