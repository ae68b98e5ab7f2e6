/* Shows that the pairing of the folder "mine" is bilinear: e([a] P, [b] Q) = e(P, Q)^(a b). */
#include <stdio.h>

#include "mine.h"

static void show(const char *label, const mine_gt *e)
{
    uint8_t bytes[MINE_GT_BYTES];

    mine_gt_to_bytes(bytes, e);
    printf("%-18s", label);
    for (size_t i = 0; i < sizeof bytes && i < 24; i++) {
        printf("%02x", bytes[i]);
    }
    puts("...");
}

int main(void)
{
    /* A scalar is a big-endian string of any length. A real one comes from a random source. */
    static const uint8_t a[] = "a first secret", b[] = "a second secret";
    mine_g1 p[2];
    mine_g2 q[2];
    mine_gt e, left, right, product;
    bool bilinear;

    if (!mine_selftest()) {
        puts("The self-test failed.");
        return 1;
    }
    mine_g1_generator(&p[0]);
    mine_g2_generator(&q[0]);
    mine_pairing(&e, &p[0], &q[0]);
    show("e(P, Q)", &e);

    mine_g1_mul(&p[1], &p[0], a, sizeof a);
    mine_g2_mul(&q[1], &q[0], b, sizeof b);
    mine_pairing(&left, &p[1], &q[1]);
    show("e([a] P, [b] Q)", &left);

    mine_gt_pow(&right, &e, a, sizeof a);
    mine_gt_pow(&right, &right, b, sizeof b);
    show("e(P, Q)^(a b)", &right);

    /* A verifier checks such an equation as one product: e(-[a b] P, Q) e([a] P, [b] Q) = 1. */
    mine_g1_mul(&p[0], &p[1], b, sizeof b);
    mine_g1_neg(&p[0], &p[0]);
    mine_pairing_product(&product, p, q, 2);

    bilinear = mine_gt_equal(&left, &right) && mine_gt_is_one(&product) && !mine_gt_is_one(&e);
    puts(bilinear ? "The pairing is bilinear, and is not 1." : "The pairing is WRONG.");
    return bilinear ? 0 : 1;
}
