/* The vector table of a Cortex-M. The handlers have their CMSIS names, so an RTOS can take them. */
#include "board.h"

extern uint32_t stack_top[];

static void unexpected(void)
{
    board_fault();
}

void SVC_Handler(void) __attribute__((weak, alias("unexpected")));
void PendSV_Handler(void) __attribute__((weak, alias("unexpected")));
void SysTick_Handler(void) __attribute__((weak, alias("unexpected")));
void Reset_Handler(void);

void Reset_Handler(void)
{
#ifdef __ARM_FP
    /* The kernels of cortex-m4f keep values in the FPU's registers, so it must be on. */
    volatile uint32_t *const cpacr = (volatile uint32_t *)0xe000ed88;

    *cpacr = *cpacr | 0xfu << 20;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
#endif
    board_start();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*faults[9])(void), (*svc)(void), (*debug[2])(void);
    void (*pend_sv)(void), (*sys_tick)(void);
} vectors = {stack_top, Reset_Handler, {unexpected, unexpected, unexpected, unexpected, unexpected},
        SVC_Handler, {unexpected}, PendSV_Handler, SysTick_Handler};
