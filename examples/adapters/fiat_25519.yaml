# fiat-crypto's 2^255 - 19, as the crate aws-lc-sys 0.48.0 carries it. --root is the crate's folder.
format: 1
prime: 2^255 - 19
when:
  64-bit: {sources: aws-lc/third_party/fiat/curve25519_64.h, limb_bits: 51}
  32-bit: {sources: aws-lc/third_party/fiat/curve25519_32.h, limb_bits: [26, 25]}
limb_max: 2^k # its "tight" bounds; k is each limb's own width
encodings:
  loose: {limb_max: 3 * 2^k}
functions:
  fiat_25519_carry_mul: {op: mul, inputs: loose}
  fiat_25519_carry_square: {op: sqr, inputs: loose}
  fiat_25519_carry: {op: convert, inputs: loose}
  fiat_25519_add: {op: add, result: loose}
  fiat_25519_sub: {op: sub, result: loose}
  fiat_25519_opp: {op: neg, result: loose}
  fiat_25519_relax: {op: convert, result: loose}
  # A product with a constant is a conversion to that factor.
  fiat_25519_carry_scmul_121666: {op: convert, a: loose, result: {factor: 121666}}
  fiat_25519_to_bytes: {op: convert, result: little_endian}
  fiat_25519_from_bytes: {op: convert, a: {bytes: 32, order: little, below: 2^255}}
