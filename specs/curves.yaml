# The built-in primes and curves. A file given to --spec has the same form: see docs/specs.md.
# The tests check every prime here, so that limbsmith need not each time it runs.
format: 1
curves:
  # Pairing-friendly curves. A generator is stated only where the default rule gives another.
  # The CFRG draft is draft-irtf-cfrg-pairing-friendly-curves.
  bn158:
    family: bn
    u: 0x4000800023
    b: 2
    beta: -1
    xi: [1, 1]
    twist: D
    g1: [-1, 1]
    g2:
      - - 0xe961a3810471790020cfe2d185ab97a51788717
        - 0xe109b69662c5aa31adcfceb4682775376135596
      - - 0xed4404cf8ddb1e51411b072954917b079b2cc32
        - 0xed7c908bc7c24dbe252a40e85029a364c92455b
    note: a 158-bit BN curve of Unterluggauer and Wenger
    security: none to rely on
    caution: This curve is far too small to be secure; use it only for benchmarks.
  bn254:
    family: bn
    u: -(2^62 + 2^55 + 1)
    b: 2
    beta: -1
    xi: [1, 1]
    twist: D
    g1: [-1, 1]
    g2:
      - - 0x61a10bb519eb62feb8d8c7e8c61edb6a4648bbb4898bf0d91ee4224c803fb2b
        - 0x516aaf9ba737833310aa78c5982aa5b1f4d746bae3784b70d8c34c1e7d54cf3
      - - 0x21897a06baf93439a90e096698c822329bd0ae6bdbe09bd19f0e07891cd2b9a
        - 0xebb2b0e7c8b15268f6d4456f5f38d37b09006ffd739c9578a2d1aec6b3ace9b
    note: the 254-bit BN curve of Nogami et al.
    security: about 100 bits, not the 128 once claimed (CFRG draft)
    caution: This is not Ethereum's curve, which many tools also call bn254; that one is alt_bn128.
  bn256:
    family: bn
    u: 1868033^3
    b: 3
    beta: -1
    xi: [3, 1]
    twist: D
    g1: [1, -2]
    g2:
      - - 0x8f25386f72c9462b81597d65ae2092c4b97792155dcdaad32b8a6dd41792534c
        - 0x2ecca446ff6f3d4d03c76e9b5c752f28bc37b364cb05ac4a37eb32e1c3245970
      - - 0x274e5747e8cafacc3716cc8699db79b22f0e4ff3c23e898f694420a3be3087a5
        - 0x2db10ef5233b0fe3962b9ee6a4bbc2b5bde01a54f3513d42df972e128f31bf12
    note: the 256-bit BN curve of Naehrig, Niederhagen and Schwabe
    security: about 100 bits, not the 128 once claimed (CFRG draft)
    caution: This is not Ethereum's curve, which many tools also call bn256; that one is alt_bn128.
  alt_bn128:
    family: bn
    u: 4965661367192848881
    b: 3
    beta: -1
    xi: [9, 1]
    twist: D
    g2:
      - - 0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed
        - 0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2
      - - 0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa
        - 0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b
    note: the BN curve of Ethereum's precompiles (EIP-196 and EIP-197)
    security: about 100 bits, not the 128 once claimed (CFRG draft)
  bn_p256:
    family: bn
    u: -0x6882f5c030b0a801
    b: 3
    beta: -1
    xi: [1, 1]
    twist: M
    note: the 256-bit BN curve of TPM 2.0 (FP256BN)
    security: about 100 bits, not the 128 once claimed (CFRG draft)
  bn446:
    family: bn
    u: 2^110 + 2^36 + 1
    b: 257
    beta: -2
    xi: [1, 1]
    twist: M
    g1: [-1, 16]
    note: the 446-bit BN curve of Pereira et al.
    security: within 5 bits of 128 (CFRG draft)
  bn446_acar:
    family: bn
    u: 2^110 + 2^36 + 1
    b: 257
    beta: -1
    xi: [16, 1]
    twist: D
    g1: [-1, 16]
    g2:
      - - 0x1dfcebae017ec74d18bfcf2cabb36b7b53b64ad3de65b2e1
          f7991a38adb90be52ff2ac01b15eddaaeb92de6338a40f24a5052a3bba1f755d
        - 0x4cc6e0e84fc2fe13ffcb9b6f716ae188d1532b57754ca4f
          bd9058e3b7c6419933e76d470ba8365e21dab35662cd74c0a381020df944cdd2
      - - 0x13043ee14f4be8fbf314d15d49acd7928dd6d12cf903d548
          5f8eda2b343a2f8e43a61d9ff1fc74788dba03b064498b143171a0885ad9ec37
        - 0x91f93beb46071dedf410dc5a7662dd8b4bbc8be5d3a8662
          009a4c2c0577f82a2337d208379f21c65f90fe1d90482cc48dec83bfb8ad8e45
    note: the curve of bn446 with another tower, for comparison with Acar et al.
    security: within 5 bits of 128 (CFRG draft)
  bn462:
    family: bn
    u: 2^114 + 2^101 - 2^14 - 1
    b: 5
    beta: -1
    xi: [2, 1]
    twist: D
    g1:
      - 0x21a6d67ef250191fadba34a0a30160b9ac9264b6f95f63b3edbe
        c3cf4b2e689db1bbb4e69a416a0b1e79239c0372e5cd70113c98d91f36b6980d
      - 0x118ea0460f7f7abb82b33676a7432a490eeda842cccfa7d788c
        659650426e6af77df11b8ae40eb80f475432c66600622ecaa8a5734d36fb03de
    g2:
      - - 0x257ccc85b58dda0dfb38e3a8cbdc5482e0337e7c1cd96ed61c9
          13820408208f9ad2699bad92e0032ae1f0aa6a8b48807695468e3d934ae1e4df
        - 0x1d2e4343e8599102af8edca849566ba3c98e2a354730cbed9176
          884058b18134dd86bae555b783718f50af8b59bf7e850e9b73108ba6aa8cd283
      - - 0xa0650439da22c1979517427a20809eca035634706e23c3fa7a6
          bb42fe810f1399a1f41c9ddae32e03695a140e7b11d7c3376e5b68df0db7154e
        - 0x73ef0cbd438cbe0172c8ae37306324d44d5e6b0c69ac57b393f
          1ab370fd725cc647692444a04ef87387aa68d53743493b9eba14cc552ca2a93a
    note: the 462-bit BN curve of the CFRG's draft on pairing-friendly curves
    security: about 134 bits (CFRG draft)
  bn638:
    family: bn
    u: 2^158 - 2^128 - 2^68 + 1
    b: 257
    beta: -2
    xi: [1, 1]
    twist: M
    g1: [-1, 16]
    note: the 638-bit BN curve of Pereira et al.
    security: between 128 and 192 bits (CFRG draft)
  bn638_acar:
    family: bn
    u: 2^158 - 2^128 - 2^68 + 1
    b: 257
    beta: -1
    xi: [16, 1]
    twist: D
    g1: [-1, 16]
    g2:
      - - 0x2201fed9d8627e8fad306efb617288ab
          41672c53bbf777a43722f29a26b2509963ef4aedf86b6e85511a05c740770be2
          7521e27afb70da2ddf4bebe704fda7cfde1e83ccf58056fe8c846115cf4ca1ac
        - 0xc1af6b74ee9107aa2095e4462900889
          97ef7fb47521bd7f015006cedc1bfba192d00b0fdffb03e5376318850ab18c04
          3ddb3a5068a3cba90f5da93a3e797b16a16bc658d89e75d1f1ff396c24b7d701
      - - 0xe7332a1e4ba6d21ceb40068b08632a3
          aaa51bb8d1112237bca990ff255ce2c88da3bbce18d3906c590524f8c8057b74
          7b90409e1eb5033e403b880d79e5a0df7a8c425d6fc648ed7ad0c02368f2650f
        - 0x1b5351a603f7f1c2b7513b77b2bd756d
          666ad29567b73c75af083677751157bf2a188149e7c1e7a443e9bb4b35902cc4
          90f2e524e29e9561ce21ae17f47f5a9cf03b184750152534875ec9bccc1698e1
    note: the curve of bn638 with another tower, for comparison with Acar et al.
    security: between 128 and 192 bits (CFRG draft)
  bn_p638:
    family: bn
    u: 2^158 - 2^128 - 2^68 + 1
    b: 257
    beta: -1
    xi: [3, 6]
    twist: M
    g1: [-1, 16]
    g2:
      - - 0xacd00c6eae3cf3c608803d8c1a55e70
          9265fa1fccbe397405e8db92665aeafd98c54074ff77d010d96c7faa3b9a02d2
          7cba7dfe8e6bc54d9767396af4b2eda5f58dd3da24ca6406a2be6e27b2e0704f
        - 0x9594a2fcdeb7264acb214c352aa96d0
          4581cd4b3010c42b3b8c0d909373f8ea3f501b4f9c597c4ab50a92c91e3b6e84
          1b7627a3ee3d1453d0fcc206e834da71da0e068f38d19f76c41bfdeaf62e48c7
      - - 0x22f46b4fbe247291417f35303870ef14
          5a8fa8f6d5c0ea719ede8ece88ba2437505a947fc95ab42eb32bf37a0f1f8b92
          5243b8dc1d4e04585797a2c41c01f0dff1668a22dd7e3c6cba13cede0128adfe
        - 0x1cdb53f21914cf880edb2d89daf5ffb9
          eedd5fa8269b5582aae433464c7e840a4e3a30173b0186e97989ab2e73a4bc91
          a3c88e8cd0b4733ea612672997da996aa50439bc5677b4cad7c9157eec35cdc6
    note: the 638-bit BN curve of TPM 2.0, which is that of bn638 with another tower
    security: between 128 and 192 bits (CFRG draft)
  bls12_377:
    family: bls12
    u: 0x8508c00000000001
    b: 1
    beta: -5
    xi: [0, 1]
    twist: D
    g2:
      - - 0x18480be71c785fec89630a2a3841d01
          c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196
        - 0xea6040e700403170dc5a51b1b140d5
          532777ee6651cecbe7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe
      - - 0x690d665d446f7bd960736bcbb2efb4
          de03ed7274b49a58e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf
        - 0xf8169fd28355189e549da3151a70aa
          61ef11ac3d591bf12463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93
    note: BLS12-377, the curve of Zexe and Aleo
    security: about 126 bits (gnark-crypto)
  bls12_381:
    family: bls12
    u: -0xd201000000010000
    b: 4
    beta: -1
    xi: [1, 1]
    twist: M
    note: BLS12-381, the curve of Zcash and of BLS signatures
    security: about 126 bits (CFRG draft)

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
