/* The vector table of an ARM926 or a Cortex-A. Both start in ARM state, with no stack. */
    .syntax unified
    .arm
    .section .vectors, "ax", %progbits
    .p2align 5
    .global Reset_Handler
    .type Reset_Handler, %function
Reset_Handler:
    b reset
    .rept 7
    b fault
    .endr

reset:
#if __ARM_ARCH >= 7
    adr r0, Reset_Handler
    mcr p15, 0, r0, c12, c0, 0 /* VBAR */
#endif
#ifdef __ARM_FP
#if __ARM_ARCH >= 7
    mov r0, #0xf << 20
    mcr p15, 0, r0, c1, c0, 2 /* CPACR */
    isb
#endif
    mov r0, #1 << 30
    vmsr fpexc, r0
#endif
    ldr sp, =stack_top
    ldr r0, =board_start
    bx r0

fault:
    ldr sp, =stack_top
    ldr r0, =board_fault
    bx r0

/* GNU ld warns unless all objects have this note or none has. Bare-metal GCC leaves it out. */
#ifdef __clang__
    .section .note.GNU-stack, "", %progbits
#endif
