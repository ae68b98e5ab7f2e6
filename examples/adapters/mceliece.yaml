# The two fields of Classic McEliece, as the crate oqs-sys 0.7.1 carries them. --root is the
# crate's folder. Operands and results travel in registers.
format: 1
sources:
  - liboqs/src/kem/classic_mceliece/pqclean_mceliece348864_vec/gf.c
  - liboqs/src/kem/classic_mceliece/pqclean_mceliece8192128_vec/gf.c
word_bits: 16
groups:
  - field: 2^12
    poly: x^12 + x^3 + 1
    functions:
      PQCLEAN_MCELIECE348864_VEC_gf_mul:
        {op: mul, arguments: [{value: a}, {value: b}], result_in: return}
      PQCLEAN_MCELIECE348864_VEC_gf_inv: {op: inv, arguments: [{value: a}], result_in: return}
      gf_sq: {op: sqr, arguments: [{value: a}], result_in: return}
  - field: 2^13
    poly: x^13 + x^4 + x^3 + x + 1
    functions:
      PQCLEAN_MCELIECE8192128_VEC_gf_mul:
        {op: mul, arguments: [{value: a}, {value: b}], result_in: return}
      PQCLEAN_MCELIECE8192128_VEC_gf_inv: {op: inv, arguments: [{value: a}], result_in: return}
