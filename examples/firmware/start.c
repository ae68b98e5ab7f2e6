/* From reset to firmware_main. The accesses are volatile, or the loops would become memcpy. */
#include "board.h"

#define UNTOUCHED 0xa5a5a5a5u

/* From sections.ld. */
extern volatile uint32_t data_load[], data_start[], data_end[], bss_start[], bss_end[];
extern volatile uint32_t stack_limit[], stack_top[], flash_start[], flash_end[];

static void paint_stack(void)
{
    uintptr_t sp;

    __asm__ volatile("mov %0, sp" : "=r"(sp));
    for (volatile uint32_t *word = stack_limit; (uintptr_t)word < sp; word++) {
        *word = UNTOUCHED;
    }
}

uint32_t board_stack_used(void)
{
    volatile uint32_t *word = stack_limit;

    while (*word == UNTOUCHED) {
        word++;
    }
    return (uint32_t)((uintptr_t)stack_top - (uintptr_t)word);
}

uint32_t board_flash_used(void)
{
    return (uint32_t)((uintptr_t)flash_end - (uintptr_t)flash_start);
}

__attribute__((used)) void board_start(void)
{
    volatile uint32_t *from = data_load;

    for (volatile uint32_t *to = data_start; (uintptr_t)to < (uintptr_t)data_end; to++) {
        *to = *from++;
    }
    for (volatile uint32_t *to = bss_start; (uintptr_t)to < (uintptr_t)bss_end; to++) {
        *to = 0;
    }
    paint_stack();
    board_exit(firmware_main());
}

__attribute__((used)) void board_fault(void)
{
    board_write("The processor faulted.\n");
    board_exit(2);
}
