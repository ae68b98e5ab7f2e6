/* Runs code for VPCLMULQDQ on a processor that has only PCLMULQDQ: compile it with
 * `-include` of this file. Each 256-bit product becomes two of 128 bits, made in the red zone. */
#ifdef __ASSEMBLER__
/* clang-format off */
.macro narrow_product which, y, x, d
    .ifc \which,$0
        vpclmullqlqdq \y, \x, \d
    .endif
    .ifc \which,$1
        vpclmulhqlqdq \y, \x, \d
    .endif
    .ifc \which,$16
        vpclmullqhqdq \y, \x, \d
    .endif
    .ifc \which,$17
        vpclmulhqhqdq \y, \x, \d
    .endif
.endm

.macro wide_product which, y, x, d
    vmovups %ymm15, -32(%rsp)
    vmovups \x, -64(%rsp)
    vmovups \y, %ymm15
    vmovups %ymm15, -96(%rsp)
    .irp half, -64, -48
        vmovups \half(%rsp), %xmm15
        narrow_product \which, \half-32(%rsp), %xmm15, %xmm15
        vmovups %xmm15, \half(%rsp)
    .endr
    vmovups -32(%rsp), %ymm15
    vmovups -64(%rsp), \d
.endm

.macro vpclmulqdq which, y, x, d
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .ifc \d,%xmm\n
            narrow_product \which, \y, \x, \d
        .endif
        .ifc \d,%ymm\n
            wide_product \which, \y, \x, \d
        .endif
    .endr
.endm
/* clang-format on */
#endif
