# s2n-bignum's 2^255 - 19 for x86-64, as the crate aws-lc-sys 0.48.0 carries it.
# --root is the crate's folder. The functions that end in _alt need neither BMI2 nor ADX.
format: 1
prime: 2^255 - 19
sources: aws-lc/third_party/s2n-bignum/s2n-bignum-imported/x86_att/curve25519/bignum_*.S
include:
  - aws-lc/third_party/s2n-bignum/s2n-bignum-imported/include
  - aws-lc/include
  - generated-include
encodings:
  unreduced: {below: any}
functions:
  bignum_add_p25519: add
  bignum_sub_p25519: sub
  bignum_neg_p25519: neg
  bignum_optneg_p25519: {op: neg, arguments: [r, 1, a]}
  bignum_double_p25519: double
  bignum_mul_p25519: &mul {op: mul, inputs: unreduced}
  bignum_mul_p25519_alt: *mul
  bignum_sqr_p25519: &sqr {op: sqr, inputs: unreduced}
  bignum_sqr_p25519_alt: *sqr
  bignum_cmul_p25519: &cmul {op: mul, a: {limbs: 1, below: any}, arguments: [r, {value: a}, b]}
  bignum_cmul_p25519_alt: *cmul
  bignum_mod_p25519_4: {op: convert, a: unreduced}
  bignum_mod_n25519_4: {op: convert, prime: ed25519_l, a: unreduced}
  bignum_mod_n25519: {op: convert, prime: ed25519_l, a: wide, arguments: [r, 2 * n, a]}
  bignum_inv_p25519: {op: inv, a: unreduced}
