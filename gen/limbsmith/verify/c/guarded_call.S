/* uint64_t harness_guarded_call(function *f, struct record *record);
 *
 * Calls f with a mark in each saved register and every arithmetic flag set. Returns a bit for each
 * of rbx, rbp, r12, r13, r14, r15, rsp and the direction flag that did not come back. */
#if defined(__x86_64__)

.macro  compare register, mark, bit
        movabsq $\mark, %rcx
        cmpq    %rcx, \register
        je      1f
        orl     $\bit, %eax
1:
.endm

        .lcomm  saved_rsp, 8

        .text
        .globl  harness_guarded_call
harness_guarded_call:
        pushq   %rbx
        pushq   %rbp
        pushq   %r12
        pushq   %r13
        pushq   %r14
        pushq   %r15
        pushq   %rsi
        pushq   56(%rsi)
        pushq   48(%rsi)
        movq    %rsp, saved_rsp(%rip)

        movq    %rdi, %r11
        movq    %rsi, %r10
        movq    (%r10), %rdi
        movq    8(%r10), %rsi
        movq    16(%r10), %rdx
        movq    24(%r10), %rcx
        movq    32(%r10), %r8
        movq    40(%r10), %r9
        movabsq $0x40de0000c0de0001, %rbx
        movabsq $0x40de0000c0de0002, %rbp
        movabsq $0x40de0000c0de0003, %r12
        movabsq $0x40de0000c0de0004, %r13
        movabsq $0x40de0000c0de0005, %r14
        movabsq $0x40de0000c0de0006, %r15
        movabsq $0x40de0000c0de0007, %rax
        movq    %rax, %r10
        pushq   $0x8d7
        popfq
        callq   *%r11

        movq    %rsp, %rdx
        movq    saved_rsp(%rip), %rsp
        leaq    16(%rsp), %rsp
        popq    %rsi
        movq    %rax, 64(%rsi)
        pushfq
        popq    %rax
        cld
        andl    $0x400, %eax
        shrl    $3, %eax
        compare %rbx, 0x40de0000c0de0001, 1
        compare %rbp, 0x40de0000c0de0002, 2
        compare %r12, 0x40de0000c0de0003, 4
        compare %r13, 0x40de0000c0de0004, 8
        compare %r14, 0x40de0000c0de0005, 16
        compare %r15, 0x40de0000c0de0006, 32
        cmpq    saved_rsp(%rip), %rdx
        je      1f
        orl     $64, %eax
1:
        popq    %r15
        popq    %r14
        popq    %r13
        popq    %r12
        popq    %rbp
        popq    %rbx
        retq
#endif

#if defined(__ELF__)
        .section .note.GNU-stack, "", %progbits
#endif
