/* A power-on self-test, then the check of a signature by one product of pairings. */
#include "bn254.h"
#include "board.h"

/* A scalar is a big-endian string of any length. A real key comes from a random source. */
static const uint8_t secret_key[] = "a secret key";

static uint8_t public_key[BN254_G2_BYTES], signature[BN254_G1_BYTES];

/* The signature on a point h is [secret] h. A real scheme gets h by hashing its message. */
static void sign(const bn254_g1 *h)
{
    bn254_g1 s;
    bn254_g2 key;

    bn254_g2_generator(&key);
    bn254_g2_mul(&key, &key, secret_key, sizeof secret_key);
    bn254_g2_to_bytes(public_key, &key);
    bn254_g1_mul(&s, h, secret_key, sizeof secret_key);
    bn254_g1_to_bytes(signature, &s);
}

/* Whether e(signature, Q) e(-h, public key) = 1. Decoding checks the curve and the subgroup. */
static bool verify(const bn254_g1 *h)
{
    bn254_g1 p[2];
    bn254_g2 q[2];
    bn254_gt product;

    if (!bn254_g1_from_bytes(&p[0], signature) || !bn254_g2_from_bytes(&q[1], public_key) ||
            bn254_g2_is_infinity(&q[1])) {
        return false;
    }
    bn254_g2_generator(&q[0]);
    bn254_g1_neg(&p[1], h);
    bn254_pairing_product(&product, p, q, 2);
    return bn254_gt_is_one(&product);
}

static bool report(const char *what, bool passed)
{
    board_write(what);
    board_write(passed ? ": passed\n" : ": FAILED\n");
    return passed;
}

int firmware_main(void)
{
    bn254_g1 h;
    bool passed;

    if (!report("self-test", bn254_selftest())) {
        return 1;
    }
    bn254_g1_generator(&h);
    sign(&h);
    passed = report("a signature is accepted", verify(&h));
    bn254_g1_double(&h, &h);
    passed = report("on another point it is refused", !verify(&h)) && passed;

    board_write("stack used: ");
    board_write_number(board_stack_used());
    board_write(" bytes\n");
    return passed ? 0 : 1;
}
