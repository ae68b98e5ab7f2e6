# fiat-crypto's P-256, as the crate aws-lc-sys 0.48.0 carries it. --root is the crate's folder.
format: 1
prime: p256
form: montgomery
when:
  64-bit: {sources: aws-lc/third_party/fiat/p256_64.h}
  32-bit: {sources: aws-lc/third_party/fiat/p256_32.h}
functions:
  fiat_p256_mul: mul
  fiat_p256_square: sqr
  fiat_p256_add: add
  fiat_p256_sub: sub
  fiat_p256_opp: neg
  fiat_p256_to_montgomery: {op: convert, a: plain}
  fiat_p256_from_montgomery: {op: convert, result: plain}
  fiat_p256_to_bytes: {op: convert, a: plain, result: little_endian}
  fiat_p256_from_bytes: {op: convert, a: little_endian, result: plain}
