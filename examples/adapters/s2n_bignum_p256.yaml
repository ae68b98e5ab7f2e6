# s2n-bignum's P-256 for x86-64, as the crate aws-lc-sys 0.48.0 carries it.
# --root is the crate's folder. The functions that end in _alt need neither BMI2 nor ADX.
format: 1
prime: p256
sources: aws-lc/third_party/s2n-bignum/s2n-bignum-imported/x86_att/p256/bignum_*.S
include:
  - aws-lc/third_party/s2n-bignum/s2n-bignum-imported/include
  - aws-lc/include
  - generated-include
encodings:
  unreduced: {below: any}
  unreduced_montgomery: {form: montgomery, below: any}
functions:
  bignum_add_p256: add
  bignum_sub_p256: sub
  bignum_neg_p256: neg
  bignum_optneg_p256: {op: neg, arguments: [r, 1, a]}
  bignum_double_p256: double
  bignum_half_p256: half
  bignum_montmul_p256: &mul {op: mul, form: montgomery}
  bignum_montmul_p256_alt: *mul
  bignum_montsqr_p256: &sqr {op: sqr, form: montgomery}
  bignum_montsqr_p256_alt: *sqr
  bignum_tomont_p256: &tomont {op: convert, a: unreduced, result: montgomery}
  bignum_tomont_p256_alt: *tomont
  bignum_demont_p256: &demont {op: convert, a: montgomery}
  bignum_demont_p256_alt: *demont
  bignum_deamont_p256: &deamont {op: convert, a: unreduced_montgomery}
  bignum_deamont_p256_alt: *deamont
  bignum_triple_p256: &triple {op: convert, a: unreduced, result: {factor: 3}}
  bignum_triple_p256_alt: *triple
  bignum_cmul_p256: &cmul {op: mul, a: {limbs: 1, below: any}, arguments: [r, {value: a}, b]}
  bignum_cmul_p256_alt: *cmul
  bignum_mod_p256_4: {op: convert, a: unreduced}
  bignum_mod_p256: &mod {op: convert, a: wide, arguments: [r, 2 * n, a]}
  bignum_mod_p256_alt: *mod
  bignum_mod_n256_4: {op: convert, prime: p256_n, a: unreduced}
  bignum_mod_n256: {<<: *mod, prime: p256_n}
  bignum_mod_n256_alt: {<<: *mod, prime: p256_n}
  bignum_inv_p256: {op: inv, a: unreduced}
  bignum_montinv_p256: {op: inv, a: unreduced_montgomery, result: montgomery}
  bignum_frombebytes_4: {op: convert, a: big_endian}
  bignum_tobebytes_4: {op: convert, result: big_endian}
