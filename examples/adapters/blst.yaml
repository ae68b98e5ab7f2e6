# Both fields of BLS12-381 in the crate blst 0.3.17. --root is the crate's folder.
format: 1
sources: blst.c
include: blst/src
cflags: -fno-builtin
when:
  x86: {sources: blst/build/assembly.S}
  x86-64: {defines: __ADX__}
  arm: {defines: __BLST_NO_ASM__, cflags: -ffreestanding}
form: montgomery
groups:
  - prime: bls12_381_p
    functions:
      blst_fp_add: add
      blst_fp_sub: sub
      blst_fp_mul: mul
      blst_fp_sqr: sqr
      blst_fp_cneg: {op: neg, arguments: [r, a, 1]}
      blst_fp_inverse: inv
      blst_fp_mul_by_3: {op: convert, result: {factor: 3 * R}}
      blst_fp_mul_by_8: {op: convert, result: {factor: 8 * R}}
      blst_fp_lshift: {op: double, arguments: [r, a, 1]}
      blst_fp_to: {op: convert, a: plain}
      blst_fp_from: {op: convert, result: plain}
      blst_fp_from_bendian: {op: convert, a: big_endian}
      blst_bendian_from_fp: {op: convert, result: big_endian}
      blst_fp_from_lendian: {op: convert, a: little_endian}
      blst_lendian_from_fp: {op: convert, result: little_endian}
  - prime: bls12_381_r
    functions:
      blst_fr_add: add
      blst_fr_sub: sub
      blst_fr_mul: mul
      blst_fr_sqr: sqr
      blst_fr_cneg: {op: neg, arguments: [r, a, 1]}
      blst_fr_inverse: inv
      blst_fr_mul_by_3: {op: convert, result: {factor: 3 * R}}
      blst_fr_lshift: {op: double, arguments: [r, a, 1]}
      blst_fr_rshift: {op: half, arguments: [r, a, 1]}
      blst_fr_to: {op: convert, a: plain}
      blst_fr_from: {op: convert, result: plain}
      blst_fr_from_scalar: {op: convert, a: little_endian, aliasing: r=a}
      blst_scalar_from_fr: {op: convert, result: little_endian, aliasing: r=a}
