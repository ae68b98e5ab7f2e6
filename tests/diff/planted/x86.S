/* Each function takes r, a and b, of 8 bytes. A comment of one word names what a line must draw. */
#define FUNCTION(name) .text; .globl name; name:

FUNCTION(clean) /* with a counted loop, a variable, the whole red zone and a selection */
    xor %ecx, %ecx
1:  mov (%rsi,%rcx), %eax
    mov %eax, (%rdi,%rcx)
    mov %rax, -128(%rsp)
    test $1, %al
    cmovz (%rdx), %r8
    incl calls(%rip)
    add $4, %ecx
    cmp $8, %ecx
    jne 1b
    ret

FUNCTION(clobbers)
    push %rbx
    mov $1, %r12d
    mov $2, %r12b /* register */
    xor %ebx, %ebx
    pop %rbx
    ret

FUNCTION(loses_sp)
    ret $8 /* register */

FUNCTION(turns_strings)
    nop
    std /* register */
    test %eax, %eax
    ret

FUNCTION(writes_beyond)
    mov %rax, (%rdi)
    mov %rax, 1(%rdi) /* memory */
    ret

FUNCTION(reads_beyond)
    mov (%rdx), %rax
    mov -1(%rdx), %al /* memory */
    ret

FUNCTION(rewrites_input)
    orq $0, (%rsi) /* memory */
    ret

FUNCTION(below_sp)
    mov %al, -129(%rsp) /* stack */
    ret

FUNCTION(stores_early)
    mov (%rsi), %eax
    mov %eax, (%rdi)
    mov %eax, 4(%rdi) /* aliasing */
    mov 4(%rdi), %eax
    mov 4(%rsi), %eax /* reload */
    mov %eax, 4(%rdi)
    ret

FUNCTION(leaks)
    mov (%rsi), %eax
    and $3, %eax
1:  call spin
    dec %eax
    jns 1b /* branch */
    call spin
    mov (%rdx), %ecx
    mov %ecx, %eax
    and $7, %eax
    mov (%rsi,%rax), %al /* address */
    inc %ecx
    jnz 2f /* branch */
    mov %ecx, (%rdi)
2:  mov %ecx, 4(%rdi)
    ret
spin:
    mov $3, %ecx
1:  mov (%rsi,%rcx), %r8b
    loop 1b
    ret

FUNCTION(divides)
    mov $7, %ecx
    mov %ecx, %eax
    xor %edx, %edx
    div %ecx
    mov (%rsi), %rcx
    or $1, %rcx
    mov %rcx, -8(%rsp)
    xor %ecx, %ecx
    divq -8(%rsp) /* slow */
    ret

    .lcomm calls, 4
    .section .note.GNU-stack, "", @progbits
