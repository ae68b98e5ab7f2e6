# The signed limbs of ref10, as the crate libsodium-sys 0.2.7 carries them.
# --root is the crate's folder.
format: 1
prime: 2^255 - 19
sources: libsodium/src/libsodium/crypto_core/ed25519/ref10/ed25519_ref10.c
include: libsodium/src/libsodium/include/sodium
defines: CONFIGURED=1
word_bits: 32
limb_bits: [26, 25]
# The source's comments give each limb's bound as a multiple of 2^26 or 2^25.
limb_min: [-36909875, -18454937] # 0.55
limb_max: [36909875, 18454937]
encodings:
  product: {limb_min: [-33889976, -16944988], limb_max: [33889976, 16944988]} # 0.505
  sum: {limb_min: [-73819750, -36909875], limb_max: [73819750, 36909875]} # 1.1
  factor: {limb_min: [-110729625, -55364812], limb_max: [110729625, 55364812]} # 1.65
functions:
  fe25519_add: {op: add, result: sum}
  fe25519_sub: {op: sub, result: sum}
  fe25519_neg: neg
  fe25519_mul: {op: mul, inputs: factor, result: product}
  fe25519_sq: {op: sqr, a: factor, result: product}
  fe25519_invert: inv
  fe25519_frombytes: {op: convert, a: {bytes: 32, order: little, below: 2^255}}
  fe25519_tobytes: {op: convert, a: sum, result: little_endian}
