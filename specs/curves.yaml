# The built-in primes and curves. A file given to --spec has the same form: see docs/specs.md.
# The tests check every prime here, so that limbsmith need not each time it runs.
format: 1
curves:
  # Pairing-friendly curves
  bn158:
    family: bn
    u: 0x4000800023
    note: a 158-bit BN curve of Unterluggauer and Wenger
    caution: This curve is far too small to be secure; use it only for benchmarks.
  bn254:
    family: bn
    u: -(2^62 + 2^55 + 1)
    note: the 254-bit BN curve of Nogami et al.
    caution: This is not Ethereum's curve, which many tools also call bn254; that one is alt_bn128.
  bn256:
    family: bn
    u: 1868033^3
    note: the 256-bit BN curve of Naehrig, Niederhagen and Schwabe
    caution: This is not Ethereum's curve, which many tools also call bn256; that one is alt_bn128.
  alt_bn128:
    family: bn
    u: 4965661367192848881
    note: the BN curve of Ethereum's precompiles (EIP-196 and EIP-197)
  bn_p256:
    family: bn
    u: -0x6882f5c030b0a801
    note: the 256-bit BN curve of TPM 2.0 (FP256BN)
  bn446:
    family: bn
    u: 2^110 + 2^36 + 1
    note: the 446-bit BN curve of Pereira et al.
  bn446_acar:
    family: bn
    u: 2^110 + 2^36 + 1
    note: the curve of bn446, for comparison with Acar et al.
  bn462:
    family: bn
    u: 2^114 + 2^101 - 2^14 - 1
    note: the 462-bit BN curve of the CFRG's draft on pairing-friendly curves
  bn638:
    family: bn
    u: 2^158 - 2^128 - 2^68 + 1
    note: the 638-bit BN curve of Pereira et al.
  bn638_acar:
    family: bn
    u: 2^158 - 2^128 - 2^68 + 1
    note: the curve of bn638, for comparison with Acar et al.
  bn_p638:
    family: bn
    u: 2^158 - 2^128 - 2^68 + 1
    note: the 638-bit BN curve of TPM 2.0, which is that of bn638
  bls12_377:
    family: bls12
    u: 0x8508c00000000001
    note: BLS12-377, the curve of Zexe and Aleo
  bls12_381:
    family: bls12
    u: -0xd201000000010000
    note: BLS12-381, the curve of Zcash and of BLS signatures

  # Fields and group orders of standard elliptic curves
  p192:
    family: prime
    p: 2^192 - 2^64 - 1
    note: the field of NIST P-192
  p224:
    family: prime
    p: 2^224 - 2^96 + 1
    note: the field of NIST P-224
  p256:
    family: prime
    p: 2^256 - 2^224 + 2^192 + 2^96 - 1
    note: the field of NIST P-256 (secp256r1)
  p256_n:
    family: prime
    p: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551
    note: the group order of NIST P-256
  p384:
    family: prime
    p: 2^384 - 2^128 - 2^96 + 2^32 - 1
    note: the field of NIST P-384
  p384_n:
    family: prime
    p:
      0xffffffffffffffffffffffffffffffff
      ffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973
    note: the group order of NIST P-384
  p521:
    family: prime
    p: 2^521 - 1
    note: the field of NIST P-521
  p521_n:
    family: prime
    p:
      0x1ff
      fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa
      51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409
    note: the group order of NIST P-521
  secp160r1:
    family: prime
    p: 2^160 - 2^31 - 1
    note: the field of secp160r1 (SEC 2)
  secp160r1_n:
    family: prime
    p: 0x100000000000000000001f4c8f927aed3ca752257
    note: the group order of secp160r1, a bit longer than the field
  secp256k1:
    family: prime
    p: 2^256 - 2^32 - 977
    note: the field of secp256k1, the curve of Bitcoin and Ethereum keys
  secp256k1_n:
    family: prime
    p: 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141
    note: the group order of secp256k1
  p25519:
    family: prime
    p: 2^255 - 19
    note: the field of X25519 and Ed25519
  ed25519_l:
    family: prime
    p: 2^252 + 27742317777372353535851937790883648493
    note: the subgroup order of Ed25519, and the order of ristretto255
  p448:
    family: prime
    p: 2^448 - 2^224 - 1
    note: the field of X448 and Ed448
  ed448_l:
    family: prime
    p: 2^446 - 13818066809895115352007386748515426880336692474882178609894547503885
    note: the subgroup order of Ed448
  p41417:
    family: prime
    p: 2^414 - 17
    note: the field of Curve41417
  brainpoolP256r1:
    family: prime
    p: 0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377
    note: the field of the 256-bit Brainpool curve (RFC 5639)
  brainpoolP384r1:
    family: prime
    p:
      0x8cb91e82a3386d280f5d6f7e50e641df
      152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53
    note: the field of the 384-bit Brainpool curve (RFC 5639)
  brainpoolP512r1:
    family: prime
    p:
      0xaadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330871
      7d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3
    note: the field of the 512-bit Brainpool curve (RFC 5639)
  sm2:
    family: prime
    p: 2^256 - 2^224 - 2^96 + 2^64 - 1
    note: the field of the SM2 curve
  sm2_n:
    family: prime
    p: 0xfffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123
    note: the group order of the SM2 curve
  frp256v1:
    family: prime
    p: 0xf1fd178c0b3ad58f10126de8ce42435b3961adbcabc8ca6de8fcf353d86e9c03
    note: the field of ANSSI's curve FRP256v1
  gost256a:
    family: prime
    p: 2^256 - 617
    note: the field of GOST R 34.10, parameter set CryptoPro-A
  gost512a:
    family: prime
    p: 2^512 - 569
    note: the field of GOST R 34.10-2012, 512-bit set A
  gost512b:
    family: prime
    p: 2^511 + 111
    note: the field of GOST R 34.10-2012, 512-bit set B

  # Fields and group orders of pairing-friendly curves
  sm9:
    family: prime
    p: 0xb640000002a3a6f1d603ab4ff58ec74521f2934b1a7aeedbe56f9b27e351457d
    note: the field of the BN curve in SM9
  alt_bn128_p:
    family: prime
    p: 0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47
    note: the field of alt_bn128
  alt_bn128_r:
    family: prime
    p: 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001
    note: the group order of alt_bn128, and the field of Baby Jubjub
  bn158_p:
    family: prime
    p: 0x24012003af565be6394ac09e1e2d54a04c50525b
    note: the field of bn158
  bn254_p:
    family: prime
    p: 0x2523648240000001ba344d80000000086121000000000013a700000000000013
    note: the field of bn254
    caution: This is not the field of Ethereum's curve, also called bn254; that is alt_bn128_p.
  bn446_p:
    family: prime
    p:
      0x2400000000000000002400000002d00000000d800000021c
      0000001800000000870000000b0400000057c00000015c000000132000000067
    note: the field of bn446
  bn462_p:
    family: prime
    p:
      0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d8
      12908f41c8020ffffffffff6ff66fc6ff687f640000000002401b00840138013
    note: the field of bn462
  bn638_p:
    family: prime
    p:
      0x23fffffdc000000d7fffffb8000001d3
      fffff942d000165e3fff94870000d52ffffdd0e00008de55c00086520021e55b
      fffff51ffff4eb800000004c80015acdffffffffffffece00000000000000067
    note: the field of bn638
  bls12_381_p:
    family: prime
    p:
      0x1a0111ea397fe69a4b1ba7b6434bacd7
      64774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab
    note: the field of BLS12-381
  bls12_381_r:
    family: prime
    p: 0xd201000000010000^4 - 0xd201000000010000^2 + 1
    note: the subgroup order of BLS12-381, and the field of Jubjub
  bls12_377_p:
    family: prime
    p:
      0x1ae3a4617c510eac63b05c06ca1493b
      1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001
    note: the field of BLS12-377, and the subgroup order of BW6-761
  bls12_377_r:
    family: prime
    p: 0x8508c00000000001^4 - 0x8508c00000000001^2 + 1
    note: the subgroup order of BLS12-377
  bls24_315_p:
    family: prime
    p: 0x4c23a02b586d650d3f7498be97c5eafdec1d01aa27a1ae0421ee5da52bde5026fe802ff40300001
    note: the field of BLS24-315
  bw6_761_p:
    family: prime
    p:
      0x122e824fb83ce0ad187c94004faff3eb926186a81d14688528275ef8087be41
      707ba638e584e91903cebaff25b423048689c8ed12f9fd9071dcd3dc73ebff2e
      98a116c25667a8f8160cf8aeeaf0a437e6913e6870000082f49d00000000008b
    note: the field of BW6-761
  mnt4_753_p:
    family: prime
    p:
      0x1c4c62d92c41110229022eee2cdadb7f997505b8fafed5eb7e8f96c97d873
      07fdb925e8a0ed8d99d124d9a15af79db117e776f218059db80f0da5cb537e38
      685acce9767254a4638810719ac425f0e39d54522cdd119f5e9063de245e8001
    note: the field of MNT4-753

  # Proof systems
  jubjub_r:
    family: prime
    p: 0x0e7db4ea6533afa906673b0101343b00a6682093ccc81082d0970e5ed6f72cb7
    note: the subgroup order of Jubjub
  pallas:
    family: prime
    p: 2^254 + 45560315531419706090280762371685220353
    note: the field of Pallas, and the group order of Vesta
  vesta:
    family: prime
    p: 2^254 + 45560315531506369815346746415080538113
    note: the field of Vesta, and the group order of Pallas
  stark252:
    family: prime
    p: 2^251 + 17 * 2^192 + 1
    note: the field of Starknet and Cairo
  goldilocks:
    family: prime
    p: 2^64 - 2^32 + 1
    note: the 64-bit field of Plonky2 and Miden
  babybear:
    family: prime
    p: 15 * 2^27 + 1
    note: a 31-bit field of RISC Zero and Plonky3
  koalabear:
    family: prime
    p: 2^31 - 2^24 + 1
    note: a 31-bit field of Plonky3
  mersenne31:
    family: prime
    p: 2^31 - 1
    note: the Mersenne prime of circle STARKs

  # Hashing, secret sharing and lattices
  mersenne61:
    family: prime
    p: 2^61 - 1
    note: a Mersenne prime for universal hashing and multi-party computation
  mersenne127:
    family: prime
    p: 2^127 - 1
    note: the Mersenne prime beneath FourQ
  prio_field128:
    family: prime
    p: 2^66 * 4611686018427387897 + 1
    note: the 128-bit field of Prio3
  poly1305:
    family: prime
    p: 2^130 - 5
    note: the modulus of the Poly1305 authenticator
  mlkem_q:
    family: prime
    p: 3329
    note: the coefficient modulus of ML-KEM
  mldsa_q:
    family: prime
    p: 2^23 - 2^13 + 1
    note: the coefficient modulus of ML-DSA

  # Isogenies
  sike_p434:
    family: prime
    p: 2^216 * 3^137 - 1
    note: the field of SIKEp434; the scheme is broken
  sike_p503:
    family: prime
    p: 2^250 * 3^159 - 1
    note: the field of SIKEp503; the scheme is broken
  sike_p610:
    family: prime
    p: 2^305 * 3^192 - 1
    note: the field of SIKEp610; the scheme is broken
  sike_p751:
    family: prime
    p: 2^372 * 3^239 - 1
    note: the field of SIKEp751; the scheme is broken
  csidh_512:
    family: prime
    p:
      4 * 3 * 5 * 7 * 11 * 13 * 17 * 19 * 23 * 29 * 31 * 37 * 41 * 43 * 47 * 53 * 59 * 61 * 67 *
      71 * 73 * 79 * 83 * 89 * 97 * 101 * 103 * 107 * 109 * 113 * 127 * 131 * 137 * 139 * 149 *
      151 * 157 * 163 * 167 * 173 * 179 * 181 * 191 * 193 * 197 * 199 * 211 * 223 * 227 * 229 *
      233 * 239 * 241 * 251 * 257 * 263 * 269 * 271 * 277 * 281 * 283 * 293 * 307 * 311 * 313 *
      317 * 331 * 337 * 347 * 349 * 353 * 359 * 367 * 373 * 587 - 1
    note: the field of CSIDH-512
  sqisign_1:
    family: prime
    p: 5 * 2^248 - 1
    note: the field of SQIsign (second round) at level I
  sqisign_3:
    family: prime
    p: 65 * 2^376 - 1
    note: the field of SQIsign (second round) at level III
  sqisign_5:
    family: prime
    p: 27 * 2^500 - 1
    note: the field of SQIsign (second round) at level V

  # Finite-field Diffie-Hellman
  modp2048:
    family: prime
    p:
      0xffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74
      020bbea63b139b22514a08798e3404ddef9519b3cd3a431b302b0a6df25f1437
      4fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed
      ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf05
      98da48361c55d39a69163fa8fd24cf5f83655d23dca3ad961c62f356208552bb
      9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b
      e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf695581718
      3995497cea956ae515d2261898fa051015728e5a8aacaa68ffffffffffffffff
    note: the modulus of MODP group 14 (RFC 3526)
  modp3072:
    family: prime
    p:
      0xffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74
      020bbea63b139b22514a08798e3404ddef9519b3cd3a431b302b0a6df25f1437
      4fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed
      ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf05
      98da48361c55d39a69163fa8fd24cf5f83655d23dca3ad961c62f356208552bb
      9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b
      e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf695581718
      3995497cea956ae515d2261898fa051015728e5a8aaac42dad33170d04507a33
      a85521abdf1cba64ecfb850458dbef0a8aea71575d060c7db3970f85a6e1e4c7
      abf5ae8cdb0933d71e8c94e04a25619dcee3d2261ad2ee6bf12ffa06d98a0864
      d87602733ec86a64521f2b18177b200cbbe117577a615d6c770988c0bad946e2
      08e24fa074e5ab3143db5bfce0fd108e4b82d120a93ad2caffffffffffffffff
    note: the modulus of MODP group 15 (RFC 3526)
  modp4096:
    family: prime
    p:
      0xffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74
      020bbea63b139b22514a08798e3404ddef9519b3cd3a431b302b0a6df25f1437
      4fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed
      ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf05
      98da48361c55d39a69163fa8fd24cf5f83655d23dca3ad961c62f356208552bb
      9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b
      e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf695581718
      3995497cea956ae515d2261898fa051015728e5a8aaac42dad33170d04507a33
      a85521abdf1cba64ecfb850458dbef0a8aea71575d060c7db3970f85a6e1e4c7
      abf5ae8cdb0933d71e8c94e04a25619dcee3d2261ad2ee6bf12ffa06d98a0864
      d87602733ec86a64521f2b18177b200cbbe117577a615d6c770988c0bad946e2
      08e24fa074e5ab3143db5bfce0fd108e4b82d120a92108011a723c12a787e6d7
      88719a10bdba5b2699c327186af4e23c1a946834b6150bda2583e9ca2ad44ce8
      dbbbc2db04de8ef92e8efc141fbecaa6287c59474e6bc05d99b2964fa090c3a2
      233ba186515be7ed1f612970cee2d7afb81bdd762170481cd0069127d5b05aa9
      93b4ea988d8fddc186ffb7dc90a6c08f4df435c934063199ffffffffffffffff
    note: the modulus of MODP group 16 (RFC 3526)
  ffdhe2048:
    family: prime
    p:
      0xffffffffffffffffadf85458a2bb4a9aafdc5620273d3cf1d8b9c583ce2d3695
      a9e13641146433fbcc939dce249b3ef97d2fe363630c75d8f681b202aec4617a
      d3df1ed5d5fd65612433f51f5f066ed0856365553ded1af3b557135e7f57c935
      984f0c70e0e68b77e2a689daf3efe8721df158a136ade73530acca4f483a797a
      bc0ab182b324fb61d108a94bb2c8e3fbb96adab760d7f4681d4f42a3de394df4
      ae56ede76372bb190b07a7c8ee0a6d709e02fce1cdf7e2ecc03404cd28342f61
      9172fe9ce98583ff8e4f1232eef28183c3fe3b1b4c6fad733bb5fcbc2ec22005
      c58ef1837d1683b2c6f34a26c1b2effa886b423861285c97ffffffffffffffff
    note: the modulus of the 2048-bit TLS group (RFC 7919)
  ffdhe3072:
    family: prime
    p:
      0xffffffffffffffffadf85458a2bb4a9aafdc5620273d3cf1d8b9c583ce2d3695
      a9e13641146433fbcc939dce249b3ef97d2fe363630c75d8f681b202aec4617a
      d3df1ed5d5fd65612433f51f5f066ed0856365553ded1af3b557135e7f57c935
      984f0c70e0e68b77e2a689daf3efe8721df158a136ade73530acca4f483a797a
      bc0ab182b324fb61d108a94bb2c8e3fbb96adab760d7f4681d4f42a3de394df4
      ae56ede76372bb190b07a7c8ee0a6d709e02fce1cdf7e2ecc03404cd28342f61
      9172fe9ce98583ff8e4f1232eef28183c3fe3b1b4c6fad733bb5fcbc2ec22005
      c58ef1837d1683b2c6f34a26c1b2effa886b4238611fcfdcde355b3b6519035b
      bc34f4def99c023861b46fc9d6e6c9077ad91d2691f7f7ee598cb0fac186d91c
      aefe130985139270b4130c93bc437944f4fd4452e2d74dd364f2e21e71f54bff
      5cae82ab9c9df69ee86d2bc522363a0dabc521979b0deada1dbf9a42d5c4484e
      0abcd06bfa53ddef3c1b20ee3fd59d7c25e41d2b66c62e37ffffffffffffffff
    note: the modulus of the 3072-bit TLS group (RFC 7919)
  ffdhe4096:
    family: prime
    p:
      0xffffffffffffffffadf85458a2bb4a9aafdc5620273d3cf1d8b9c583ce2d3695
      a9e13641146433fbcc939dce249b3ef97d2fe363630c75d8f681b202aec4617a
      d3df1ed5d5fd65612433f51f5f066ed0856365553ded1af3b557135e7f57c935
      984f0c70e0e68b77e2a689daf3efe8721df158a136ade73530acca4f483a797a
      bc0ab182b324fb61d108a94bb2c8e3fbb96adab760d7f4681d4f42a3de394df4
      ae56ede76372bb190b07a7c8ee0a6d709e02fce1cdf7e2ecc03404cd28342f61
      9172fe9ce98583ff8e4f1232eef28183c3fe3b1b4c6fad733bb5fcbc2ec22005
      c58ef1837d1683b2c6f34a26c1b2effa886b4238611fcfdcde355b3b6519035b
      bc34f4def99c023861b46fc9d6e6c9077ad91d2691f7f7ee598cb0fac186d91c
      aefe130985139270b4130c93bc437944f4fd4452e2d74dd364f2e21e71f54bff
      5cae82ab9c9df69ee86d2bc522363a0dabc521979b0deada1dbf9a42d5c4484e
      0abcd06bfa53ddef3c1b20ee3fd59d7c25e41d2b669e1ef16e6f52c3164df4fb
      7930e9e4e58857b6ac7d5f42d69f6d187763cf1d5503400487f55ba57e31cc7a
      7135c886efb4318aed6a1e012d9e6832a907600a918130c46dc778f971ad0038
      092999a333cb8b7a1a1db93d7140003c2a4ecea9f98d0acc0a8291cdcec97dcf
      8ec9b55a7f88a46b4db5a851f44182e1c68a007e5e655f6affffffffffffffff
    note: the modulus of the 4096-bit TLS group (RFC 7919)
