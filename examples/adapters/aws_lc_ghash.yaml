# The portable GHASH of AWS-LC, as the crate aws-lc-sys 0.48.0 carries it. --root is the crate's
# folder. It works in POLYVAL's field, where a product is divided by x^128.
format: 1
sources: [aws_lc_ghash.c, aws-lc/crypto/fipsmodule/modes/gcm_nohw.c]
include: aws-lc/include
defines: OPENSSL_NO_ASM
functions:
  ghash_product: {op: mul, field: ghash, inputs: ghash, result: ghash, result_in: a}
  gcm_polyval_nohw:
    op: mul
    field: 2^128
    poly: x^128 + x^127 + x^126 + x^121 + 1
    word_bits: 64
    factor: x^128
    b: {order: big}
    result_in: a
