# libsecp256k1, as the crate secp256k1-sys 0.14.1 carries it. --root is the crate's folder.
format: 1
prime: secp256k1
sources: libsecp256k1.h
include: depend/secp256k1/src
defines: USE_EXTERNAL_DEFAULT_CALLBACKS
when:
  64-bit: {limb_bits: [52, 52, 52, 52, 48]}
  32-bit: {limb_bits: [26, 26, 26, 26, 26, 26, 26, 26, 26, 22]}
  arm: {include: wasm/wasm-sysroot} # stands in for a C library's headers
  armv7-a:
    sources: depend/secp256k1/src/asm/field_10x26_arm.s
    defines: USE_EXTERNAL_ASM
# A limb of magnitude m is at most 2m times its mask.
limb_max: 2 * (2^k - 1)
encodings:
  normalized: {limb_max: 2^k - 1, below: p}
  magnitude_8: {limb_max: 16 * (2^k - 1)}
  magnitude_9: {limb_max: 18 * (2^k - 1)}
  magnitude_16: {limb_max: 32 * (2^k - 1)}
functions:
  rustsecp256k1_v0_14_fe_impl_mul: {op: mul, inputs: magnitude_8, aliasing: r=a}
  rustsecp256k1_v0_14_fe_impl_sqr: {op: sqr, a: magnitude_8}
  rustsecp256k1_v0_14_fe_impl_add: {op: add, inputs: magnitude_8, result: magnitude_16, result_in: a}
  rustsecp256k1_v0_14_fe_impl_negate_unchecked:
    {op: neg, a: magnitude_8, result: magnitude_9, arguments: [r, a, 8]}
  rustsecp256k1_v0_14_fe_impl_half: {op: half, a: magnitude_16, result: magnitude_9, result_in: a}
  rustsecp256k1_v0_14_fe_impl_normalize: &normalize
    {op: convert, a: magnitude_16, result: normalized, result_in: a}
  rustsecp256k1_v0_14_fe_impl_normalize_var: *normalize
  rustsecp256k1_v0_14_fe_impl_normalize_weak: {op: convert, a: magnitude_16, result_in: a}
  rustsecp256k1_v0_14_fe_impl_inv: &inv {op: inv, a: magnitude_16, result: normalized}
  rustsecp256k1_v0_14_fe_impl_inv_var: *inv
  rustsecp256k1_v0_14_fe_impl_set_b32_mod: {op: convert, a: {bytes: 32, order: big, below: any}}
  rustsecp256k1_v0_14_fe_impl_get_b32: {op: convert, a: normalized, result: big_endian}
