# The ternary Karatsuba of AWS-LC's HRSS, as the crate aws-lc-sys 0.48.0 carries it. --root is the
# crate's folder. The product is not reduced, so any field of about this size would do.
format: 1
sources: aws_lc_hrss.c
include: [aws-lc/include, aws-lc/crypto/hrss]
defines: OPENSSL_NO_ASM
field: eta3_509
digits: [0, 2, 3] # the plane of signs comes first
functions:
  hrss_product: {op: mul_wide, inputs: {coefficients: any}, result: {limbs: 16, coefficients: any}}
