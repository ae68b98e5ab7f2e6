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
    # The suites of RFC 9380. Its isogenies, of degrees 11 and 3, are given by their kernels.
    hash_tag: BLS12381
    hash_g1:
      A: 0x144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d
      B: 0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0
      Z: 11
      kernel:
        - 0x133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409fcc0815fea66d8b02bbef9c8b5a66e07
        - 0x264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0
        - 0x1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39
        - 0x94440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac23703042d609537eb3549aac234d896ca82944
        - 0x4afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85
        - 1
      scale: 11
    hash_g2:
      A: [0, 240]
      B: [1012, 1012]
      Z: [-2, -1]
      kernel: [[6, -6], [1, 0]]
      scale: [-3, 0]
    note: BLS12-381, the curve of Zcash and of BLS signatures
    security: about 126 bits (CFRG draft)

  # Curves for key agreement, from SEC 2 and RFC 7748
  secp160r1:
    family: weierstrass
    p: 2^160 - 2^31 - 1
    a: -3
    b: 0x1c97befc54bd7a8b65acf89f81d4d4adc565fa45
    g: [0x4a96b5688ef573284664698968c38bb913cbfc82, 0x23a628553168947d59dcc912042351377ac5fb32]
    r: 0x100000000000000000001f4c8f927aed3ca752257
    h: 1
    note: the 160-bit curve of SEC 2, version 1
    caution: This curve gives about 80 bits of security, which is too little for a new design.
  secp256r1:
    family: weierstrass
    p: 2^256 - 2^224 + 2^192 + 2^96 - 1
    a: -3
    b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b
    g:
      - 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296
      - 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5
    r: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551
    h: 1
    note: NIST P-256, also called prime256v1
  secp256k1:
    family: weierstrass
    p: 2^256 - 2^32 - 977
    a: 0
    b: 7
    g:
      - 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798
      - 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8
    r: 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141
    h: 1
    note: the curve of Bitcoin and Ethereum keys
  secp384r1:
    family: weierstrass
    p: 2^384 - 2^128 - 2^96 + 2^32 - 1
    a: -3
    b:
      0xb3312fa7e23ee7e4988e056be3f82d19
      181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef
    g:
      - 0xaa87ca22be8b05378eb1c71ef320ad74
        6e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7
      - 0x3617de4a96262c6f5d9e98bf9292dc29
        f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f
    r:
      0xffffffffffffffffffffffffffffffff
      ffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973
    h: 1
    note: NIST P-384
  curve25519:
    family: montgomery
    p: 2^255 - 19
    A: 486662
    x: 9
    r: 2^252 + 27742317777372353535851937790883648493
    h: 8
    function: x25519
    note: the curve of X25519 (RFC 7748)
  curve448:
    family: montgomery
    p: 2^448 - 2^224 - 1
    A: 156326
    x: 5
    r: 2^446 - 13818066809895115352007386748515426880336692474882178609894547503885
    h: 4
    function: x448
    note: the curve of X448 (RFC 7748)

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
  secp160r1_n:
    family: prime
    p: 0x100000000000000000001f4c8f927aed3ca752257
    note: the group order of secp160r1, a bit longer than the field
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

  # Isogenies. The families sidh and csidh bring their own cautions.
  sidh_toy:
    family: sidh
    p: 2^13 * 3^7 - 1
    ea: 13
    eb: 7
    A: [0x35f7c2, 0xd338a5]
    basis_a: [[0x25992, 0x2eb878], [0x4bd158, 0xbcc5ff], [0x2b919d, 0x10e4012]]
    basis_b: [[0x27bc0, 0x6d621], [0x10ccbd0, 0xaa4bb2], [0x4e2372, 0x49b820]]
    note: a 25-bit example with an odd power of 2, and A outside Fp
  sidh_p512:
    family: sidh
    p: 186 * 2^258 * 3^161 - 1
    ea: 258
    eb: 161
    A: [6, 0]
    basis_a:
      - - 0x13d939435ee0da8705b0c75786d84d9f93c86102f5f74e4e3fd
          3c7130c713e3c24a2cc03a8fbe9610ba566d2e25815b8396528e94ec65f4832a6c99983b2bfc48be
        - 0x17c0f1187e538b61dfcf8b449f663304a5c5a2dfe255882ac47
          01d90c27e6104a33e31aa41ca08c7ddebeed187b32730610627e71ffd58637a4f3c90d58f4f15e82
      - - 0xbb8dfe035f5ca2f5bcec323f515c644bc78942d13e55f2b8de
          890a4f7e8e5e2fa1664eec157447feab450eaaec883d2b4e1ab34f9f13341de90d9b33e096026562
        - 0x12d6d77e1699c53d2aa594eacb0d09374642f9b1dbe20dadaa8
          64b3e1a663afcec03b444ce5c6f56585910ab7fed67aceaa401ee855b844c920a5ae15b66e97b3b8
      - - 0x8b86f2ff87d6973198aa48363dabc9bb650c540aedcf17378a
          86c46f37aeb4d21762060e5ad12af83a9164c88c2bedb1a73bab7fb2df7c348649928de2d7c37b4b
        - 0x336a914e6e9a6b21fb2b901c4447ba96041a43f984071db363
          ddbbd7cfee8c3378ace67fe1e1659244b7002d74b0265342eac46779e8f05f87ac258dec3d2c5a2d
    basis_b:
      - - 0x1870473a9e3e9f011a757d9adc931fabfd93293b13e7898d39
          105e5cf7ebc7751669d943cfe9ae2e2e014dff3666097d11e3af363b3641b1463e370f4773cd1113
        - 0x12e61ac2754a29c426bab1d713123bd067bfd0c0141ac7a6ee3
          120c2bac75e2f7efb1273ed73984cb13cf434b65bd83ac675d100a1d47882d9aed3a627878451b49
      - - 0x1768434dd01cf55d9aff5e918f13d1905b48398dbd70319679e
          c7a69abcd0ca822c9fd53ad6525d8bd3ab7b593a83bdfbfb2abb5fe66d06367290452a842534c64c
        - 0x2756600c2985c31bd42fe90cac41241583824bf4de070c18aa
          da420472a6645cbd1100f8756ae1153663c12174b74b13aa2799cc4f50b59147e8bf64658aa546f9
      - - 0x16e4495c136ac512ece5b7c3ebf782e1a6443e8237e0e32505
          dde92bb6aa838776d7b34751753247f8a4fcd2743430d638ac8f7d11223933f42e2cad059ee26fbf
        - 0x8feb8da23e5cca73916c8dc5403e3d1c26749b18ab9ccf87b9
          f68575c3513b44050dc2b7b8f7146fa97abdd9ecf1fddf5f43db38b1893747ed2b63f9bbca3f40fd
    note: the 521-bit prime that Fishbein's thesis calls p512
  sidh_p768:
    family: sidh
    p: 2 * 2^386 * 3^242 - 1
    ea: 386
    eb: 242
    A: [6, 0]
    basis_a:
      - - 0x47565385c6403e1910a2df5713d1620e1
          156ad2eb56737ff55de256db0465c02dfcc955130bc5b8dccfaa16a573e630b784b50528a978f063
          12efb4c2d32fc75a3764e99e347418c6e1ac426a5ce502dbfc632e7ddc80bedcf23cf4505b243923
        - 0x20e5a13712d48a57071313f83dc8b9025
          1a41d6b8549ff6c657816a35174462ba69ca7aba71a3ca487549ae9c1a043063a279bd201dd1db62
          d2a2520a0c713faaced0316bbe8fe2a0dfdc3d6eabc1332a0b9d7461f8fdb290b11e822f7c2e6831
      - - 0x9bba7e2242c1c7ec27d25df0b2ce67ef
          83202e3544bb9d0759d2c91a502473dac54678fdc719d1a3062191c673a1b009efa3415a7f62b88a
          c471b4a8a85efabe8501e83b5999c499d2bfe89fb8b1881407ead9e1022dcba6c6ae9a8d918a23e7
        - 0x5e2552ced154dad8d73d07446a8d122d9
          2c5372528e2d1a01bf052bc96981820d6c9ac1659968c28ed1eb14e7fdb454efcab340453c07f022
          32879e2aae888b8793b02db24ccf15bb89aed81e2970544130434b21e2e43b9b3302e1c963c47fc8
      - - 0x55fdce9f0ffe447e312437e7d26866a7a
          e4bff72a1dd3fcce69e61169a5c074680c04ba2cacf94d5ef6354c62917d0d27efa743c0bcd583ab
          aea901119bddcd160d21898bb57dca732244c8d437cff8cda4b2e27ca8607ee15f75bee6113898ea
        - 0x1259850eb4f3ee5fbcf557430d430d4d7
          bc07cc3df0f080c1c10fcca0f67af3a2a955b811fd0add9c5043055e6c0785e7afa331be2c88dca8
          69b2fe986fbf7414b40f9d9668c71a94aa34021809d1251cfd0dd23e9b76e3bfd009f0e383253af4
    basis_b:
      - - 0x2a53278ad5e761e559b5632fe0d16c30b
          6c00a6f2f6f02915ecff4f70c9162c91e8b374dc691021d18b4b93e14f4f7de2204841da238f4360
          5f766bedd714fe1ba9ac97fa3fbc609dbf37f35948c0c43d4313c9efad4be0a1f7d17ef18eb38746
        - 0x220ca8348066bc47eed60e26a1167da19
          8025d61783aa99af3be0c49ad4dc0cd7572882e7173b084352335c3d51af0300f9dcf4a16d4a3083
          af7b84b4547f642cca01460cbfb45b3103e3b2ad9da81a09b4b037edc23dabc187cbd9fb882e9bc0
      - - 0x16d110dbdb20c9c450c303f06511a6514
          37cb875fe1664c7b19fa54eaa8be7d2036b52fac57156412406978fb605d5a78fc2cd1a4d2184f33
          a5d9d48922c05ef9e0e45b5f4f8b6b66c6d362e55834d4d33fab0a63234fc3e13ba9986d1d4cdc8e
        - 0x29e0cb086620c305f4c1fc121c4de58ed
          46c6e2d108e572c8e472a7a92dfb6df415561bd421a0fc11a62efc9e8d8027b822cdaa20f516e502
          2d8459ac036b563c5ea66b5b8d53398eccf2dc6d72efaf1e31f77fa9005726115b2ec4b1ea98b7f3
      - - 0x280446575be36e70807310fd1935b784e
          2eac24b13777dcfe649f561a67a3f7261d4eea94d9e020a6f4fa862c570aab7a48099c3ad71ba8af
          5f34a92b6ffc654a2f174299bca80aaa9e10c3fe9bd1c826b67e00606ebb1e787e02dd1e5c30410f
        - 0x26ffafdfd2777d93a2bc2e2a84c9e4611
          82645f85c128fefe1fb44e4e50857db4a5164b3f9250e8d3d12d4ca80826c5f6e4123b60da3d957b
          d5d3ae031e5929b93dcd840cec2a9aaa91ea660feef5ace616b9f9e5f8ff4a57899c9b3aad2c8ae4
    note: the 771-bit prime that Fishbein's thesis calls p768
  sidh_p1024:
    family: sidh
    p: 353 * 2^514 * 3^323 - 1
    ea: 514
    eb: 323
    A: [6, 0]
    basis_a:
      - - 0x363902d62fd4d847163
          35d37a20b6742655ab0b27c19364abbdc099ed4ce58bb1f7f4e580d1fb2fbd629bdc9bc6fbe8bf6a
          04c2460d2377f05e8ef63afc6b3f631315c56ff69540a9dd665abd4e7b3676974ab3642e348e3c78
          2953da4f1ef7ef19e1f829fbbf3f8f22d0550fdc7c4c29560ae535d7575306aa141b8ec21c81e937
        - 0xc96bae2d8f1799058
          5fda12e3dad35ac133dc50ad90a84e5aa997a4233b67e3bfa6d34737cab0b8e9ef2f41eb3c2ad263
          ad8d5549b6a11bb5ee6f8ad5789efdc342f77a9113558c2be268066d3c0c3936d36bb6933cff21f5
          83d34d97f36c95ea5e4d179dc5c69e4de80a7bc628f1c439c860feb468b2d7ca7229a9a59b2d14a1
      - - 0x33e29146ac1e1f352cb
          564954f9649a8fda8e0fd834d28d5348afff9152da42961e89f4c5c383752549446eca4f207fa908
          db9085c5059824a9c988c916234ec77bfc5c44f95e75f91465424e567daf6c5d9b46e0e330e447b2
          082264030744b9cdb78c155746ecbb3e339a679ce992e938450303c8ab0c3b6c916b65c719dacc3a
        - 0x2bdbd0e2bfcaf74f576
          d9f4973aa8af4d77b97828299a0f6ea6a409a57f88a426cce3dd0c0cef3fc395ef4c0ecb9f82b5d3
          547a85c7088f7637bbfe2568ae22ca35cd9d85661acbf6dfaca58b2932f67842909680628ad7d559
          0c59eae3a068fc6223796a77c2a5c8e950048420cca7d5e203b0525469162f82ceb81139c5d0cd5d
      - - 0x535be2d2a1a387141bc
          1dab882fba2e07f2ab6f43c16211235b5ac443c4595796796bd1f1df64cbe3004a50a46028e8bffb
          08ec5ddb36c21c41ab556e2a282264c4a28229533f191bb529861308bbf1e620701ceab3d3b34f53
          245a1181d5959c20b8f50520125163d1d94fa756d19bde968fb11758538074f3fa85e9056bfe644e
        - 0x377ff5ef5d8dff88afa
          563ae11e17dfd9bba87519fbe0428bce4cda6c2634b2cff003e6aa03b15c685e6e6488a0b2816d12
          75202dc4f374698c2af003e90366689c84afd6a8f3e3da927e70707fd807e208a57df63c1eeb3f7b
          217dc0946b64b3ac3eaf1def56e09530490c52745f4865aa958132c5ad126e4db48332a50f189e8a
    basis_b:
      - - 0x227c778c4067758424a
          239dee65e4f097ec6584691e99e8561d137ce194cb410f64fb6d2215a0b139c21c92c615b719e8f5
          51295b2ebc2b3db1b1cf971a108bea3968f714579a49adc85b1a97d30f77cd29c8611fbde5f1e689
          fe732912e7ee0864c3b56a297dd5409776f1c3221e72ee95bf1ac4546b978dd5164d52a7c578c615
        - 0x6dc87f7f1a8d2e3c36
          7322f1ff1f66e1f3a661a3bc808e000ddde1fe5ac4c5cd167987051f17033ff6c715322256682d37
          32006cdc4a01e312fee6e99f29ff7a409ef824c8a5d622504987ec3ed8482a9f5c87d5798f5ef742
          b1b3351067322d2516d681843178e7ac571be2278a6d6748f4a7285e80f25a3e9edf7a0716296bc8
      - - 0x2fe7b00c6b8049ec86d
          834e17583742fd1c79f72545c6a375b198bf1c06093a87b2b6e024b685801a031f1f52f38bf0ac35
          83e662edcbde15683aad02d37d5a72fdc1796bbd30512b3680b50daa9738d74d57b8a354b3c81c72
          34522f0f883106f1bd6037a1b22346ff26b0f43e906ff09a0a851537f5ba88c6cbfd9e494a7d8878
        - 0x9453a0b241b26ea955
          bf2a73142c9ebb59484cf90b35d9dc25d747a6cf2229dd696310b665b432c09e2e57c7ed74ca6627
          f866412f474d53a67aa7898f08ff774b03fe62860c88567ea7f7a21e00968840d661f60f12f990a6
          48b448d51dda7f5a09ea7c7bcf0eae2dcecec4b59e76ab9234eac790a9d8dbbd5806c3c6294e0c3c
      - - 0x4c840870b93b5ad748
          82eba4212ded58f2e17bdf371f873144a83f3174a2de777855c590f6e39d7caaaccca28234fb091e
          64a2669863ad9bf27c78c4ff8a9a0e38e1f1ec003b67d17254cf8a47117d4e6aae666a082bade013
          82593cd337cc281ba4ef9ad3346d5359eaf614d33b4d2bd2b902b75017e50a813947edc10ec1c58b
        - 0x48b159387d51df42991
          af3596f0cf217a61db308c5d9a42d0101a732d666592d9f6e0403f9169b7dd0c4d5f52b1dc78108e
          847d4a0504dfe97bf3f738c0c2a50c5bed58cdb818d24dcc856018bb56c3b09a53a25c367945464c
          038efd44cd44c03e7458d44adda78747d7fdfbe3533b1feb72f524a4b4e9a964a66d3cba0ee3cb23
    note: the 1035-bit prime that Fishbein's thesis calls p1024
  sike_p434:
    family: sidh
    p: 2^216 * 3^137 - 1
    ea: 216
    eb: 137
    A: [6, 0]
    basis_a:
      - - 0x3ccfc5e1f050030363e6920a0f7a
          4c6c71e63de63a0e6475af621995705f7c84500cb2bb61e950e19eab8661d25c4a50ed279646cb48
        - 0x1ad1c1cae7840edda6d8a924520f6
          0e573d3b9dfac6d189941cb22326d284a8816cc4249410fe80d68047d823c97d705246f869e3ea50
      - - 0xc7461738340efcf09ce388f666eb
          38f7f3afd42dc0b664d9f461f31aa2edc6b4ab71bd42f4d7c058e13f64b237ef7ddd2abc0deb0c6c
        - 0x25de37157f50d75d320dd0682ab4
          a67e471586fbc2d31aa32e6957fa2b2614c4cd40a1e27283eaaf4272ae517847197432e2d61c85f5
      - - 0xf37ab34ba0cead94f43cdc50de06
          ad19c67ce4928346e829cb92580da84d7c36506a2516696bbe3aeb523ad7172a6d239513c5fd2516
        - 0x196ca2ed06a657e90a73543f3902c
          208f410895b49cf84cd89be9ed6e4ee7e8df90b05f3fdb8bdfe489d1b3558e987013f9806036c5ac
    basis_b:
      - - 0x8664865ea7d816f03b31e223c26d
          406a2c6cd0c3d667466056aae85895ec37368bfc009dfafcb3d97e639f65e9e45f46573b0637b7a9
        - 0x0
      - - 0x12e84d7652558e694bf84c1fbdaaf
          99b83b4266c32ec65b10457bcaf94c63eb063681e8b1e7398c0b241c19b9665fdb9e1406da3d3846
        - 0x0
      - - 0x1cd28597256d4ffe7e002e8787075
          2a8f8a64a1cc78b5a2122074783f51b4fde90e89c48ed91a8f4a0ccbacbfa7f51a89ce518a52b76c
        - 0x147073290d78dd0cc8420b1188187
          d1a49dbfa24f26aad46b2d9bb547dbb6f63a760ecb0c2b20be52fb77bd2776c3d14bcbc404736ae4
    note: the curve and bases of SIKEp434
  sike_p503:
    family: sidh
    p: 2^250 * 3^159 - 1
    ea: 250
    eb: 159
    A: [6, 0]
    basis_a:
      - - 0x2ed31a03825fa14bc1d92c503c061d843223e611a92d7
          c5fbec0f2c915ee7eee73374df6a1161ea00cdcb786155e21fd38220c3772ce670bc68274b851678
        - 0x1ee4e4e9448fbbab4b5baef280a99b7bf86a1ce05d55bd
          603c3ba9d7c08fd8de7968b49a78851ffbc6d0a17cb2fa1b57f3babef87720dd9a489b5581f915d2
      - - 0x325cf6a8e2c6183a8b9932198039a7f965ba8587b67925
          d08d809dbf9a69de1b621f7f134fa2dab82ff5a2615f92cc71419fffaaf86a290d604ab167616461
        - 0x3e7b0494c8e60a8b72308ae09ed34845b34ea0911e356b
          77a11872cf7feeff745d98d0624097bc1ad7cd2adf7ffc2c1aa5ba3c6684b964fa555a0715e57db1
      - - 0x3d24cf1f347f1da54c1696442e6afc192cee5e320905e0
          eab3c9d3fb595ca26c154f39427a0416a9f36337354cf1e6e5aedd73df80c710026d49550ac8ce9f
        - 0x6869ea28e4cee05dcee8b08acd59775d03daa0dc8b094
          c85156c212c23c72cb2ab2d2d90d46375aa6d66e58e44f8f219431d3006fded7993f51649c029498
    basis_b:
      - - 0x32d03fd1e99ed0cb05c0707af74617cbea5ac6b75905b4
          b54b1b0c2d73697840155e7b1005efb02b5d02797a8b66a5d258c76a3c9ef745cece11e9a178badf
        - 0x0
      - - 0x39014a74763076675d24cf3fa28318dac75bcb04e54add
          c6494693f72ebb7da7dc6a3bbcd188dad5bece9d6bb4abdd05db38c5fbe52d985dcaf74422c24d53
        - 0x0
      - - 0xc1465fd048ffb8bf2158ed57f0cfff0c4d5a4397c754
          2d722567700fdbb8b2825cab4b725764f5f528294b7f95c17d560e25660ad3d07ab011d95b2cb522
        - 0x288165466888be1e78db339034e2b8c7bdf0483bfa7ab9
          43dfa05b2d1712317916690f5e713740e7c7d4838296e67357dc34e3460a95c330d5169721981758
    note: the curve and bases of SIKEp503
  sike_p610:
    family: sidh
    p: 2^305 * 3^192 - 1
    ea: 305
    eb: 192
    A: [6, 0]
    basis_a:
      - - 0x1b368bc6019b46cd802129209b3e65b98bc64a92bc4db2f9f3ac96b97a1b9c124df549b52
          8f18beecb1666d27d47530435e84221272f3a97fb80527d8f8a359f8f1598d365744ca3070a5f26c
        - 0x1459685dca7112d1f6030dbc98f2c9cbb41617b6ad913e6523416ccbd8ed9c7841d97df83
          092b9b3f2af00d62e08dad8fa743cbcccc1782be0186a3432d3c97c37ca16873bede01f0637c1aa2
      - - 0x25da39ec90cdfb9bc0f772cda52cb8b5a9f478d7af8dbba0aeb3e52432822dd88c38f4e3
          aec0746e56149f1fe89707c77f8ba4134568629724f4a8e34b06bfe5c5e66e0867ec38b283798b8a
        - 0x2250e1959256ae502428338cb4715399551aec78d8935b2dc73fcdcfbdb1a0118a2d3ef03
          489ba6f637b1c7fee7e5f31340a1a537b76b5b736b4cdd284918918e8c986fc02741fb8c98f0a0ed
      - - 0x1b36a006d05f9e370d5078cca54a16845b2bff737c865368707c0dbbe9f5a62a9b9c79adf
          11932a9fa4806210e25c92db019cc146706dfbc7fa2638ecc4343c1e390426faa7f2f07fda163fb5
        - 0x183c9abf2297ca69699357f58fed92553436bbeba2c3600d89522e7009d19ea5d6c18cff9
          93aa3aa33923ed93592b0637ed0b33adf12388ae912bc4ae4749e2df3c3292994dcf37747518a992
    basis_b:
      - - 0x1587822e647707ed4313d3be6a811a694fb201561111838a0816bfb5dec625d23772de48a
          26d78c04eeb26ca4a571c67ce4dc4c620282876b2f2fc2633ca548c3ab0c45cc991417a56f7fefeb
        - 0x0
      - - 0x14e647cb19b7eaaac640a9c26b9c26db7deda8fc9399f4f8ce620d2b2200480f4338755ae
          16d0e090f15ea1882166836a478c6e161c938e4eb8c2dd779b45ffdd17dcdf158af48de126b3a047
        - 0x0
      - - 0x1db73bc2de666d24e59af5e23b79251ba0d189629ef87e56c38778a448face312d08edfb8
          76c3fd45ecf3746d96e2cadbba08b1a206c47ddd93137059e34c90e2e42e10f30f6e5f52ded74222
        - 0x1b2c30180daf5d91871555ce8efec76a4d521f877b754311228c7180a3e2318b4e7a00341
          ff99f34e35bf7a1053ca76fd77c0afae38e2091862ab4f1dd4c8d9c83de37acba6646edb4c238b48
    note: the curve and bases of SIKEp610
  sike_p751:
    family: sidh
    p: 2^372 * 3^239 - 1
    ea: 372
    eb: 239
    A: [6, 0]
    basis_a:
      - - 0x4514f8cc94b140f24874f8b87281
          fa6004ca5b3637c68ac0c0bdb29838051f385fbbcc300bbb24bfbbf6710d7dc8b29acb81e429bd1b
          d5629ad0ecad7c90622f6bb801d0337ee6bc78a7f12fdcb09decfae8bfd643c89c3bac1d87f8b6fa
        - 0x158abf500b5914b3a96ced5fdb37
          d6dd925f2d6e4f7fea3cc16e1085754077737ea6f8cc74938d971da289dcf2435bcac1897d262769
          3f9bb167dc01be34ac494c60b8a0f65a28d7a31ea0d54640653a8099ce5a84e4f0168d818af02041
      - - 0x1723d2bfa01a78bf4e39e3a333f8
          a7e0b415a17f208d3419e7591d59d8abdb7ee6d2b2dfcb21ac29a40f837983c0f057fd041ad93237
          704f1597d87f074f682961a38b5489d1019924f8a0ef5e4f1b2e64a7ba536e219f5090f76276290e
        - 0x2569d7eafb6c60b244ef49e05b5e
          23f73c4f44169a7e02405e90ceb680cb0756054ac0e3dce95e2950334262cc973235c2f87d89500b
          cd465b078bd0debdf322a2f86aedfdcfee65c09377efba0c5384dd837bedb710209fbc8ddb8c35c7
      - - 0x6066e07f3c0d964e8bc963519fac
          8397df477aea9a067f3be343bc53c883af29ccf008e5a30719a29357a8c33eb3600cd078af1c40ed
          5792763a4d213ebde44cc623195c387e0201e7231c529a15af5ab743ee9e7c9c37af3051167525bb
        - 0x50e30c2c06494249bc4a144eb5f3
          1212bd05a2af0cb3064c322fc3604fc5f5fe3a08fb3a02b05a48557e15c992254ffc8910b72b8e13
          28b4893cdcfbfc003878881ce390d909e39f83c5006e0ae979587775443483d13c65b107fada5165
    basis_b:
      - - 0x605d4697a245c394b98024a55547
          46dc12ff56d0c6f15d2f48123b6d9c498eee98e8f7cd6e216e2f1ff7ce0c969cca29caa2faa57174
          ef985ac0a504260018760e9fdf67467e20c13982ff5b49b8beab05f6023af873f827400e453432fe
        - 0x0
      - - 0x5bf9544781803cbd7e0ea8b96d93
          4c5cbca970f9cc327a0a7e4dad931ec29baa8a854b8a9fde5409af96c5426fa375d99c68e9ae7141
          72d7f04502d45307fa4839f39a28338bbafd54a461a535408367d5132e6aa0d3da6973360f8cd0f1
        - 0x0
      - - 0x55e5124a05d4809585f67fe9ea1f
          02a06cd411f38588bb631bf789c3f98d1c3325843bb53d9b011d8bd1f682c0e4d8a5e723364364e4
          0dad1b7a476716ac7d1ba705ccdd680bfd4fe4739cc21a9a59ed544b82566bf633e8950186a79fe3
        - 0x5ac57eafd6cc7569e8b53a148721
          953262c5b404c143380adcc184b6c21f0cafe095b7e9c79ca88791f9a72f1b2f3121829b2622515b
          694a16875ed637f421b539e66f2fef1ce8dcefc8aea608055e9c44077266ab64611bf851ba06c821
    note: the curve and bases of SIKEp751
  csidh_512:
    family: csidh
    ells:
      [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
       101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191,
       193, 197, 199, 211, 223, 227, 229, 233, 239, 241, 251, 257, 263, 269, 271, 277, 281, 283,
       293, 307, 311, 313, 317, 331, 337, 347, 349, 353, 359, 367, 373, 587]
    note: CSIDH-512, of Castryck, Lange, Martindale, Panny and Renes
    security: disputed against quantum attacks
  sqisign_1:
    family: isogeny
    p: 5 * 2^248 - 1
    note: the prime of SQIsign (second round) at level I
  sqisign_3:
    family: isogeny
    p: 65 * 2^376 - 1
    note: the prime of SQIsign (second round) at level III
  sqisign_5:
    family: isogeny
    p: 27 * 2^500 - 1
    note: the prime of SQIsign (second round) at level V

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

  # Binary fields.
  ghash:
    family: binary
    m: 128
    poly: x^128 + x^7 + x^2 + x + 1
    note:
      The field of GHASH (NIST SP 800-38D). GCM puts x^0 in the top bit of a block's first byte,
      and these functions put it in the low bit of the last, so reverse all 128 bits of a block on
      the way in and out
  gf2_163:
    family: binary
    m: 163
    poly: x^163 + x^7 + x^6 + x^3 + 1
    note: The field of NIST B-163 and K-163 (sect163r2, sect163k1)
  gf2_233:
    family: binary
    m: 233
    poly: x^233 + x^74 + 1
    note: The field of NIST B-233 and K-233 (sect233r1, sect233k1)
  gf2_283:
    family: binary
    m: 283
    poly: x^283 + x^12 + x^7 + x^5 + 1
    note: The field of NIST B-283 and K-283 (sect283r1, sect283k1)
  gf2_409:
    family: binary
    m: 409
    poly: x^409 + x^87 + 1
    note: The field of NIST B-409 and K-409 (sect409r1, sect409k1)
  gf2_571:
    family: binary
    m: 571
    poly: x^571 + x^10 + x^5 + x^2 + 1
    note: The field of NIST B-571 and K-571 (sect571r1, sect571k1)

  # The eta-T pairings. The small ones cover every class of m modulo 8 and modulo 12.
  eta2_1223:
    family: eta2
    m: 1223
    poly: x^1223 + x^255 + 1
    h: 5
    note: The binary curve of Bhattacharya, Das, Roychowdhury, Bellur and Iyer
    security: about 59 bits, where 128 were meant (Granger, Kleinjung and Zumbragel)
  eta3_509:
    family: eta3
    m: 509
    poly: x^509 - x^318 - x^191 + x^127 + 1
    h: 7
    note:
      The ternary curve of Bhattacharya, Das, Roychowdhury, Bellur and Iyer, whose paper misprints
      x^191 as x^192
  eta2_79: {family: eta2, m: 79, poly: x^79 + x^9 + 1, h: 1585, note: A test with m = 7 mod 8}
  eta2_17: {family: eta2, m: 17, poly: x^17 + x^3 + 1, h: 5, note: A test with m = 1 mod 8}
  eta2_29: {family: eta2, m: 29, poly: x^29 + x^2 + 1, h: 5, note: A test with m = 5 mod 8}
  eta2_43:
    {family: eta2, m: 43, poly: x^43 + x^6 + x^4 + x^3 + 1, h: 5, note: A test with m = 3 mod 8}
  eta3_53: {family: eta3, m: 53, poly: x^53 - x^13 + 1, h: 7, note: A test with m = 5 mod 12}
  eta3_31: {family: eta3, m: 31, poly: x^31 - x^5 + 1, h: 7, note: A test with m = 7 mod 12}
  eta3_37: {family: eta3, m: 37, poly: x^37 + x^6 - 1, h: 7, note: A test with m = 1 mod 12}
  eta3_47: {family: eta3, m: 47, poly: x^47 - x^15 + 1, h: 7, note: A test with m = 11 mod 12}
