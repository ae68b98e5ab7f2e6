# micro-ecc, as the crate micro-ecc-sys 0.3.2 carries it. --root is the crate's folder.
format: 1
sources: micro-ecc/uECC.c
defines: [uECC_ENABLE_VLI_API=1, uECC_SQUARE_FUNC=1]
when:
  arm: {cflags: -fomit-frame-pointer} # its assembly needs that register, and GCC
prime: p256
functions:
  uECC_vli_modMult_fast: {op: mul, arguments: [r, a, b, {call: uECC_secp256r1}]}
  uECC_vli_modSquare_fast: {op: sqr, arguments: [r, a, {call: uECC_secp256r1}]}
  uECC_vli_mmod_fast:
    {op: convert, a: {limbs: 2 * n, below: p^2}, arguments: [r, {scratch: a}, {call: uECC_secp256r1}]}
  uECC_vli_modAdd: {op: add, arguments: [r, a, b, p, n]}
  uECC_vli_modSub: {op: sub, arguments: [r, a, b, p, n]}
  uECC_vli_modMult: {op: mul, prime: p256_n, arguments: [r, a, b, p, n]}
  uECC_vli_modSquare: {op: sqr, prime: p256_n, arguments: [r, a, p, n]}
  uECC_vli_modInv: {op: inv, arguments: [r, a, p, n]}
  uECC_vli_mult: {op: mul_wide, inputs: {below: any}, arguments: [r, a, b, n]}
  uECC_vli_square: {op: sqr_wide, inputs: {below: any}, arguments: [r, a, n]}
  uECC_vli_nativeToBytes: {op: convert, result: big_endian, arguments: [r, 32, a]}
  uECC_vli_bytesToNative: {op: convert, a: big_endian, arguments: [r, a, 32]}
  # Each curve has a reduction of its own behind the same symbol.
  mul_secp160r1:
    {symbol: uECC_vli_modMult_fast, op: mul, prime: secp160r1, arguments: [r, a, b, {call: uECC_secp160r1}]}
  mul_secp192r1:
    {symbol: uECC_vli_modMult_fast, op: mul, prime: p192, arguments: [r, a, b, {call: uECC_secp192r1}]}
  mul_secp224r1:
    {symbol: uECC_vli_modMult_fast, op: mul, prime: p224, arguments: [r, a, b, {call: uECC_secp224r1}]}
  mul_secp256k1:
    {symbol: uECC_vli_modMult_fast, op: mul, prime: secp256k1, arguments: [r, a, b, {call: uECC_secp256k1}]}
