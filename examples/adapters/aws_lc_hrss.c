/* Gives the static product of hrss.c its spans and scratch space, for aws_lc_hrss.yaml. */
#include "hrss.c"

enum { LIMBS = 8 };

void hrss_product(crypto_word_t *r, crypto_word_t *a, crypto_word_t *b)
{
    crypto_word_t room[2][2 * LIMBS + 2];
    const struct poly3_span out = {r, r + 2 * LIMBS}, scratch = {room[0], room[1]};
    const struct poly3_span x = {a, a + LIMBS}, y = {b, b + LIMBS};

    poly3_mul_aux(&out, &scratch, &x, &y, LIMBS);
}
