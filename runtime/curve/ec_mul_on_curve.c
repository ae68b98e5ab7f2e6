/* Multiples of any point of the curve, by fixed windows and the complete law. */
#include "ec_internal.h"

#define EC_WINDOW_VALUES (1u << EC_WINDOW_BITS)

/* Every window reads the whole table and adds, infinity if need be. */
LIB_CODE(ec_mul_on_curve)
void ec_mul_on_curve(ec *r, const ec *a, const uint8_t *k, size_t k_len)
{
    ec multiples[EC_WINDOW_VALUES - 1]; /* multiples[i] = [i + 1] a */
    ec sum, term;

    ec_copy(&multiples[0], a);
    for (unsigned i = 1; i < EC_WINDOW_VALUES - 1; i += 2) {
        ec_double(&multiples[i], &multiples[i / 2]);
        ec_add(&multiples[i + 1], &multiples[i], a);
    }
    ec_infinity(&sum);
    for (size_t byte = 0; byte < k_len; byte++) {
        for (unsigned left = 8; left > 0; left -= EC_WINDOW_BITS) {
            lib_limb window = (lib_limb)k[byte] >> (left - EC_WINDOW_BITS) & (EC_WINDOW_VALUES - 1);

            ec_double_times(&sum, &sum, EC_WINDOW_BITS);
            ec_infinity(&term);
            for (unsigned i = 1; i < EC_WINDOW_VALUES; i++) {
                ec_select(&term, &term, &multiples[i - 1], lib_same(i, window));
            }
            ec_add(&sum, &sum, &term);
        }
    }
    ec_copy(r, &sum);
}
