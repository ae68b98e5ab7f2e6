/* Each function takes r, a and b, of two words. A comment of one word names what a line must draw.
 * All but the last few are also Thumb-1. */
    .syntax unified
#if defined(__thumb__)
    .thumb
#endif
#define FUNCTION(name) .text; .balign 4; .global name; .type name, %function; name:

FUNCTION(clean) /* with a counted loop, a callee, a variable, a constant and a frame */
    push {r4, r5, lr}
    sub sp, #12
    movs r4, #0
1:  ldr r3, [r1, r4]
    str r3, [r0, r4]
    str r3, [sp]
    bl count_call
    adds r4, #4
    cmp r4, #8
    bne 1b
    add sp, #12
    pop {r4, r5, pc}
count_call:
    ldr r3, =calls
    ldr r5, [r3]
    adds r5, #1
    str r5, [r3]
    lsls r5, r5, #30
    beq 1f
    nop
1:  bx lr
    .ltorg

FUNCTION(clobbers)
    push {r4, r5}
    movs r6, #1
    movs r4, #2
    movs r6, #3 /* register */
    pop {r4, r5}
    bx lr

FUNCTION(loses_sp)
    sub sp, #16
    add sp, #8 /* register */
    bx lr

FUNCTION(writes_beyond)
    str r3, [r0, #4]
    str r3, [r0, #8] /* memory */
    bx lr

FUNCTION(reads_beyond)
    ldr r3, [r2, #4]
    ldr r3, [r2, #8] /* memory */
    bx lr

FUNCTION(rewrites_input)
    ldr r3, [r1]
    str r3, [r1] /* memory */
    bx lr

FUNCTION(below_sp)
    mov r3, sp
    subs r3, #4
    str r0, [r3] /* stack */
    bx lr

FUNCTION(crashes)
    movs r3, #0
    ldr r1, [r1]
    bx r3 /* crash */

FUNCTION(hangs)
    nop
1:  b 1b /* hang */

FUNCTION(stores_early)
    ldr r3, [r1]
    str r3, [r0]
    str r3, [r0, #4] /* aliasing */
    ldr r3, [r0, #4]
    ldr r3, [r1, #4] /* reload */
    str r3, [r0, #4]
    bx lr

FUNCTION(leaks)
    push {r4, r5, r6, lr}
    movs r4, #0
1:  ldr r3, [r1, r4]
    lsrs r3, r3, #1
    bcc 2f /* branch */
    lsrs r3, r3, #1
    bcc 2f /* branch */
    movs r5, #3
    bl spin
2:  movs r5, #2
    bl spin
    str r3, [r0, r4]
    adds r4, #4
    cmp r4, #8
    bne 1b
    ldr r3, [r2]
    movs r5, #4
    ands r5, r3
    ldr r5, [r1, r5] /* address */
    ldr r5, [r1]
    adds r3, #1
    bne 3f /* branch */
    str r3, [r0]
3:  pop {r4, r5, r6, pc}
spin:
    ldr r6, [sp]
    subs r5, #1
    bne spin
    bx lr

FUNCTION(leaks_early) /* each way has its own test of the counter; the rare one never ends the loop */
    push {r4, lr}
    movs r4, #0
1:  ldr r3, [r2, r4]
    adds r3, #1
    bne 2f /* branch */
    adds r4, #4
    cmp r4, #8
    bne 1b
    pop {r4, pc}
2:  str r3, [r0, r4]
    adds r4, #4
    cmp r4, #8
    bne 1b
    pop {r4, pc}

#if __ARM_ARCH_ISA_THUMB == 2 || !defined(__thumb__)
FUNCTION(selects)
    ldr r3, [r1]
    lsrs r3, r3, #1
    ite cs
    movcs r3, #1
    movcc r3, #2
    str r3, [r0]
    bx lr

FUNCTION(stores_if)
    ldr r3, [r1]
    lsrs r3, r3, #1
    itt cs
    movcs r3, #1
    strcs r3, [r0] /* address */
    str r3, [r0, #4]
    bx lr

FUNCTION(multiplies)
    ldr r3, [r1]
    umull r1, r2, r3, r3 /* slow */
    bx lr
#endif

#if defined(__ARM_FEATURE_IDIV)
FUNCTION(divides)
    movs r2, #7
    udiv r3, r2, r2
    ldr r3, [r1]
    udiv r3, r3, r2 /* slow */
    bx lr
#endif

    .bss
    .balign 4
calls:
    .space 4
