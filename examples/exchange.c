/* An SIDH exchange on the folder "mine". SIDH was broken in 2022, and gives no protection. */
#include <stdio.h>
#include <string.h>

#include "mine.h"

static void show(const char *label, const uint8_t *bytes, size_t len)
{
    printf("%-20s", label);
    for (size_t i = 0; i < len && i < 24; i++) {
        printf("%02x", bytes[i]);
    }
    puts(len > 24 ? "..." : "");
}

int main(void)
{
    /* A secret is a big-endian string of any length. A real one comes from a random source. */
    static const uint8_t a[] = "the secret of side a", b[] = "the secret of side b";
    uint8_t public_a[MINE_SIDH_PUBLIC_BYTES], public_b[MINE_SIDH_PUBLIC_BYTES];
    uint8_t shared_a[MINE_SIDH_SHARED_BYTES], shared_b[MINE_SIDH_SHARED_BYTES];
    bool agreed;

    if (!mine_selftest()) {
        puts("The self-test failed.");
        return 1;
    }
    printf("Side a walks 2^%d, and side b 3^%d.\n", MINE_SIDH_EA, MINE_SIDH_EB);
    mine_sidh_public_a(public_a, a, sizeof a - 1);
    mine_sidh_public_b(public_b, b, sizeof b - 1);
    show("public key of a", public_a, sizeof public_a);
    show("public key of b", public_b, sizeof public_b);

    if (!mine_sidh_shared_a(shared_a, a, sizeof a - 1, public_b) ||
            !mine_sidh_shared_b(shared_b, b, sizeof b - 1, public_a)) {
        puts("A public key was refused.");
        return 1;
    }
    show("j, as a finds it", shared_a, sizeof shared_a);
    show("j, as b finds it", shared_b, sizeof shared_b);

    agreed = memcmp(shared_a, shared_b, sizeof shared_a) == 0;
    puts(agreed ? "Both sides agree." : "The two sides DISAGREE.");
    puts("SIDH was broken in 2022: it is a workload, and gives no protection.");
    return agreed ? 0 : 1;
}
