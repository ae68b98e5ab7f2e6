# s2n-bignum's P-384 for x86-64, as the crate aws-lc-sys 0.48.0 carries it.
# --root is the crate's folder. The functions that end in _alt need neither BMI2 nor ADX.
format: 1
prime: p384
sources: aws-lc/third_party/s2n-bignum/s2n-bignum-imported/x86_att/p384/bignum_*.S
include:
  - aws-lc/third_party/s2n-bignum/s2n-bignum-imported/include
  - aws-lc/include
  - generated-include
encodings:
  unreduced: {below: any}
  unreduced_montgomery: {form: montgomery, below: any}
functions:
  bignum_add_p384: add
  bignum_sub_p384: sub
  bignum_neg_p384: neg
  bignum_optneg_p384: {op: neg, arguments: [r, 1, a]}
  bignum_double_p384: double
  bignum_half_p384: half
  bignum_montmul_p384: &mul {op: mul, form: montgomery}
  bignum_montmul_p384_alt: *mul
  bignum_montsqr_p384: &sqr {op: sqr, form: montgomery}
  bignum_montsqr_p384_alt: *sqr
  bignum_tomont_p384: &tomont {op: convert, a: unreduced, result: montgomery}
  bignum_tomont_p384_alt: *tomont
  bignum_demont_p384: &demont {op: convert, a: montgomery}
  bignum_demont_p384_alt: *demont
  bignum_deamont_p384: &deamont {op: convert, a: unreduced_montgomery}
  bignum_deamont_p384_alt: *deamont
  bignum_triple_p384: &triple {op: convert, a: unreduced, result: {factor: 3}}
  bignum_triple_p384_alt: *triple
  bignum_cmul_p384: &cmul {op: mul, a: {limbs: 1, below: any}, arguments: [r, {value: a}, b]}
  bignum_cmul_p384_alt: *cmul
  bignum_mod_p384_6: {op: convert, a: unreduced}
  bignum_mod_p384: &mod {op: convert, a: wide, arguments: [r, 2 * n, a]}
  bignum_mod_p384_alt: *mod
  bignum_mod_n384_6: {op: convert, prime: p384_n, a: unreduced}
  bignum_mod_n384: {<<: *mod, prime: p384_n}
  bignum_mod_n384_alt: {<<: *mod, prime: p384_n}
  bignum_inv_p384: {op: inv, a: unreduced}
  bignum_montinv_p384: {op: inv, a: unreduced_montgomery, result: montgomery}
  bignum_frombebytes_6: {op: convert, a: big_endian}
  bignum_tobebytes_6: {op: convert, result: big_endian}
