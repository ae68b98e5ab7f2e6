/* One product of GHASH, for aws_lc_ghash.yaml. The library wants its key in a table. */
#include <stdint.h>

void gcm_init_nohw(void *table, const uint64_t key[2]);
void gcm_gmult_nohw(uint8_t block[16], const void *table);

void ghash_product(uint8_t block[16], const uint8_t key[16])
{
    uint64_t words[2] = {0, 0}, table[32];

    for (int i = 0; i < 16; i++)
        words[i / 8] = words[i / 8] << 8 | key[i];
    gcm_init_nohw(table, words);
    gcm_gmult_nohw(block, table);
}
