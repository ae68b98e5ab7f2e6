/* A hook for Unicorn that gives an ARMv6-M core the multiply-accumulate extension. It runs before
 * every instruction. arm/mac.py mirrors the structure.
 *
 * Unicorn still runs each tst and mrs, and what they got wrong is mended before the next
 * instruction. The mode lives in a register that the core lacks, so that it is reset before a call
 * and compared after it like any that a function must restore. */
#include <stdint.h>

enum { MODE_BIT = 4, CONTROL = 20 };
#define MODE_IS_ON UINT64_C(0x4d41432069732031)

struct mac {
    int (*reg_read)(void *engine, int number, void *value);
    int (*reg_write)(void *engine, int number, const void *value);
    const uint16_t *code; /* from `start` up, and one halfword more */
    uint64_t start;
    uint64_t registers[15], flags_register, mode_register;

    uint64_t while_off;            /* what the mode's register held */
    uint64_t mend_at;              /* the address after the instruction to be mended, or 0 */
    uint64_t mended, mended_value; /* a register, and the bits to set in it */
};

static uint64_t get(void *engine, const struct mac *mac, uint64_t number)
{
    uint64_t value = 0;

    mac->reg_read(engine, (int)number, &value);
    return value;
}

static void set(void *engine, const struct mac *mac, uint64_t number, uint64_t value)
{
    mac->reg_write(engine, (int)number, &value);
}

static void accumulate(void *engine, const struct mac *mac, unsigned x, unsigned y)
{
    const uint64_t *const r = mac->registers;
    uint64_t carry = get(engine, mac, r[x]) * get(engine, mac, r[y]);

    for (unsigned i = 8; i <= 10 && carry; i++) {
        carry += get(engine, mac, r[i]);
        set(engine, mac, r[i], (uint32_t)carry);
        carry >>= 32;
    }
}

static void switch_mode(void *engine, struct mac *mac, int on)
{
    const uint64_t now = get(engine, mac, mac->mode_register);

    if (now != MODE_IS_ON)
        mac->while_off = now;
    set(engine, mac, mac->mode_register, on ? MODE_IS_ON : mac->while_off);
}

static int is_on(void *engine, const struct mac *mac)
{
    return get(engine, mac, mac->mode_register) == MODE_IS_ON;
}

void mac_instruction(void *engine, uint64_t address, uint32_t size, struct mac *mac)
{
    const uint16_t *const op = mac->code + (address - mac->start) / 2;

    if (mac->mend_at) {
        if (mac->mend_at == address) {
            if (mac->mended != mac->flags_register)
                mac->mended_value |= get(engine, mac, mac->mended);
            set(engine, mac, mac->mended, mac->mended_value);
        }
        mac->mend_at = 0;
    }
    if ((op[0] & 0xffc0) == 0x4200 && is_on(engine, mac)) { /* tst */
        accumulate(engine, mac, op[0] & 7, op[0] >> 3 & 7);
        mac->mend_at = address + size;
        mac->mended = mac->flags_register;
        mac->mended_value = get(engine, mac, mac->flags_register);
    } else if (op[0] >= 0xf380 && op[0] < 0xf38f && op[1] == (0x8800 | CONTROL)) { /* msr */
        switch_mode(engine, mac, get(engine, mac, mac->registers[op[0] & 15]) & MODE_BIT);
    } else if (op[0] == 0xf3ef && (op[1] & 0xf0ff) == (0x8000 | CONTROL) && op[1] < 0x8f00 &&
               is_on(engine, mac)) { /* mrs */
        mac->mend_at = address + size;
        mac->mended = mac->registers[op[1] >> 8 & 15];
        mac->mended_value = MODE_BIT;
    }
}
