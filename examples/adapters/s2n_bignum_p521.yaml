# s2n-bignum's P-521 for x86-64, as the crate aws-lc-sys 0.48.0 carries it.
# --root is the crate's folder. The functions that end in _alt need neither BMI2 nor ADX.
format: 1
prime: p521
sources: aws-lc/third_party/s2n-bignum/s2n-bignum-imported/x86_att/p521/bignum_*.S
include:
  - aws-lc/third_party/s2n-bignum/s2n-bignum-imported/include
  - aws-lc/include
  - generated-include
encodings:
  unreduced: {below: any}
functions:
  bignum_add_p521: add
  bignum_sub_p521: sub
  bignum_neg_p521: neg
  bignum_optneg_p521: {op: neg, arguments: [r, 1, a]}
  bignum_double_p521: double
  bignum_half_p521: half
  bignum_mul_p521: mul
  bignum_mul_p521_alt: mul
  bignum_sqr_p521: sqr
  bignum_sqr_p521_alt: sqr
  bignum_montmul_p521: &mul {op: mul, form: montgomery}
  bignum_montmul_p521_alt: *mul
  bignum_montsqr_p521: &sqr {op: sqr, form: montgomery}
  bignum_montsqr_p521_alt: *sqr
  bignum_tomont_p521: {op: convert, a: unreduced, result: montgomery}
  bignum_demont_p521: {op: convert, a: montgomery}
  bignum_deamont_p521: {op: convert, a: {form: montgomery, below: any}}
  bignum_triple_p521: &triple {op: convert, result: {factor: 3}}
  bignum_triple_p521_alt: *triple
  bignum_cmul_p521: &cmul {op: mul, a: {limbs: 1, below: any}, arguments: [r, {value: a}, b]}
  bignum_cmul_p521_alt: *cmul
  bignum_mod_p521_9: {op: convert, a: unreduced}
  bignum_mod_n521_9: &mod_n {op: convert, prime: p521_n, a: unreduced}
  bignum_mod_n521_9_alt: *mod_n
  bignum_inv_p521: {op: inv, a: unreduced}
  bignum_fromlebytes_p521: {op: convert, a: little_endian}
  bignum_tolebytes_p521: {op: convert, result: little_endian}
