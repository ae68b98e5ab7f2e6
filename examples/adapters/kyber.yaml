# The reductions of Kyber's reference code, as the crate oqs-sys 0.7.1 carries them.
# --root is the crate's folder. Operands and results are signed, and travel in registers.
format: 1
prime: 3329
sources: liboqs/src/kem/kyber/pqcrystals-kyber_kyber768_ref/reduce.c
defines: KYBER_K=3
word_bits: 16
functions:
  pqcrystals_kyber768_ref_montgomery_reduce:
    op: convert
    a: {word_bits: 32, at_least: -p * 2^15, below: p * 2^15, factor: 2^16}
    result: {at_least: 1 - p, below: p}
    arguments: [{value: a}]
    result_in: return
  pqcrystals_kyber768_ref_barrett_reduce:
    op: convert
    a: {at_least: -2^15, below: 2^15}
    result: {at_least: (1 - p) / 2, below: (p + 1) / 2}
    arguments: [{value: a}]
    result_in: return
