/* Runs the self-test under a storm of interrupts. Each overwrites the words below sp, and looks at
 * r9, which the platform keeps for itself. */
#include "board.h"
#include "x.h"

#define PLATFORM_VALUE 0x99999999u

static volatile uint32_t *const sys_tick = (volatile uint32_t *)0xe000e010;
static volatile uint32_t interrupts, r9_changed;

void SysTick_Handler(void)
{
    uint32_t r9;

    __asm__ volatile("mov %0, r9" : "=r"(r9));
#ifdef __ARM_FP
    __asm__ volatile("vmov s0, s0"); /* or the FPU's part of the frame stays unwritten */
#endif
    r9_changed += r9 != PLATFORM_VALUE;
    interrupts++;
    sys_tick[1] = 150 + (interrupts & 63); /* so as not to keep step with a loop */
}

/* The fault that this program is meant to find: a word is kept below sp. */
static bool keeps_a_word_below_sp(void)
{
    uint32_t word = PLATFORM_VALUE, address;

    __asm__ volatile(".syntax unified\n\tmov %1, sp\n\tsubs %1, #8\n\tstr %0, [%1]\n\tldr %0, [%1]"
                     : "+l"(word), "=&l"(address)
                     :
                     : "cc", "memory");
    return word == PLATFORM_VALUE;
}

static void show(const char *name, uint32_t n)
{
    board_write(name);
    board_write_number(n);
    board_write("\n");
}

int firmware_main(void)
{
    uint32_t lost = 0, failed = 0;

    __asm__ volatile("mov r9, %0" : : "r"(PLATFORM_VALUE));
    sys_tick[1] = 150;
    sys_tick[0] = 7; /* on, with its interrupt, from the processor's clock */
    while (interrupts < 5000) {
        failed += !x_selftest();
    }
    for (int i = 0; i < 20000; i++) {
        lost += !keeps_a_word_below_sp();
    }
    sys_tick[0] = 0;
    show("failed ", failed);
    show("r9_changed ", r9_changed);
    show("lost_below_sp ", lost);
    return 0;
}
