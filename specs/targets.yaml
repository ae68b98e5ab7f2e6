# The cores that limbsmith generates for. A file given to --targets has the same form.
#
#   extends      another target, from which every absent key (and timing key) is taken, but aliases
#   isa          x86-64, arm, thumb2, thumb1 or c. It also fixes the ABI: System V or the AAPCS
#   word_bits    the limb width: 64 on x86-64, 32 on ARM, either in C
#   multiplier   the family of algorithms: adx or mul (x86-64), umaal (arm, thumb2, c),
#                umlal (arm, thumb2), halfword, mac or dropin (thumb1)
#   cpu          what a compiler's -mcpu calls the core
#   registers    those that arithmetic may use, in order of preference
#   parking      those that only hold values, more cheaply than the stack
#   size_budget  above 640 bits, the most bytes that one straight-line kernel may take. At any
#                size, fused kernels repeat a product or reduction only if it is a small part of this
#   fused_budget the most bytes that a curve's fused kernels may take together; 32768 if absent
#   emulator     the timing model under which `check` and `bench` run ARM code:
#                m0plus, m0plus-mul32, m0plus-mac, m0plus-dropin, m0, m3, m4, arm926 or armv7a
#   timing       the table that ranks candidates, with its source and unit:
#     alu, multiply (one-word result), multiply_long, load, store, move (also to and from parking)
#     load_after_load   a load that directly follows an independent one
#     transfer, transfer_word, transfer_minimum
#                       push, pop, ldm and stm: a fixed part, each word, and the least in all
#     call, jump        jump covers returns; pop_jump is what a pop costs more when it loads pc
#     address_stall     an address that comes from the previous instruction's arithmetic
#     result_stall      a loaded word, or a product's last word, that is used at once
format: 1
targets:
  x86-64:
    description: x86-64 with BMI2 and ADX (Broadwell, Zen and later)
    aliases: [x86_64, amd64]
    isa: x86-64
    word_bits: 64
    multiplier: adx
    registers: [rax, rcx, r8, r9, r10, r11, rsi, rdi, rdx, rbx, rbp, r12, r13, r14, r15]
    parking: []
    size_budget: 16384
    fused_budget: 131072
    timing:
      source: an estimate of throughput, fitted to timings on AMD Zen 3
      unit: cycles
      alu: 0.25
      multiply: 1
      multiply_long: 1
      load: 0.125
      load_after_load: 0.125
      store: 0.25
      move: 0.125
      transfer: 0
      transfer_word: 0.25
      transfer_minimum: 0
      call: 1
      jump: 1
      pop_jump: 0
      address_stall: 0
      result_stall: 0

  x86-64-base:
    extends: x86-64
    description: any x86-64 CPU
    multiplier: mul
    registers: [rcx, r8, r9, r10, r11, rsi, rdi, rax, rdx, rbx, rbp, r12, r13, r14, r15]

  armv5:
    description: ARMv5TE in ARM state (ARM926EJ-S, Feroceon)
    aliases: [armv5te]
    isa: arm
    word_bits: 32
    multiplier: umlal
    cpu: arm926ej-s
    registers: [r0, r1, r2, r3, r12, r4, r5, r6, r7, r8, r9, r10, r11, lr]
    parking: []
    size_budget: 16384
    fused_budget: 49152
    emulator: arm926
    timing:
      source: ARM9E-S instruction timings, no wait states; not calibrated against hardware
      unit: cycles
      alu: 1
      multiply: 2
      multiply_long: 3
      load: 1
      load_after_load: 1
      store: 1
      move: 1
      transfer: 0
      transfer_word: 1
      transfer_minimum: 2
      call: 3
      jump: 3
      pop_jump: 4
      address_stall: 0
      result_stall: 1

  armv7-a:
    extends: armv5
    description: ARMv7-A in ARM state (Cortex-A9, Cortex-A15)
    aliases: [armv7]
    multiplier: umaal
    cpu: cortex-a9
    emulator: armv7a
    timing:
      source: a count of instructions; there is no timing model for Cortex-A
      unit: instructions
      multiply: 1
      multiply_long: 1
      transfer: 1
      transfer_word: 0
      transfer_minimum: 1
      call: 1
      jump: 1
      pop_jump: 0
      result_stall: 0

  cortex-m4:
    description: ARMv7E-M (Cortex-M4, Cortex-M7, and Cortex-M33 with DSP)
    aliases: [armv7e-m]
    isa: thumb2
    word_bits: 32
    multiplier: umaal
    cpu: cortex-m4
    registers: [r0, r1, r2, r3, r12, r4, r5, r6, r7, r8, r9, r10, r11, lr]
    parking: []
    size_budget: 16384
    fused_budget: 32768
    emulator: m4
    timing:
      source: Cortex-M4 Technical Reference Manual, no wait states, a refill of 2
      unit: cycles
      alu: 1
      multiply: 1
      multiply_long: 1
      load: 2
      load_after_load: 1
      store: 1
      move: 1
      transfer: 1
      transfer_word: 1
      transfer_minimum: 0
      call: 3
      jump: 3
      pop_jump: 2
      address_stall: 1
      result_stall: 0

  cortex-m4f:
    extends: cortex-m4
    description: ARMv7E-M with an FPU, whose registers s0 to s15 hold values
    parking: [s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15]

  cortex-m0plus:
    description: ARMv6-M with the one-cycle multiplier (Cortex-M0+, Cortex-M0)
    aliases: [cortex-m0+, m0+, armv6-m]
    isa: thumb1
    word_bits: 32
    multiplier: halfword
    cpu: cortex-m0plus
    registers: [r0, r1, r2, r3, r4, r5, r6, r7]
    parking: [r12, lr, r8, r9, r10, r11]
    size_budget: 16384
    fused_budget: 32768
    emulator: m0plus
    timing:
      source: Cortex-M0+ Technical Reference Manual, no wait states
      unit: cycles
      alu: 1
      multiply: 1
      multiply_long: 1
      load: 2
      load_after_load: 2
      store: 2
      move: 1
      transfer: 1
      transfer_word: 1
      transfer_minimum: 0
      call: 3
      jump: 2
      pop_jump: 1
      address_stall: 0
      result_stall: 0

  cortex-m0plus-mul32:
    extends: cortex-m0plus
    description: ARMv6-M with the 32-cycle multiplier (Cortex-M0+, Cortex-M0)
    emulator: m0plus-mul32
    timing:
      source: Cortex-M0+ Technical Reference Manual, the small multiplier, no wait states
      multiply: 32
      multiply_long: 32

  cortex-m0plus-mac:
    extends: cortex-m0plus
    description: a modelled Cortex-M0+ with a multiply-accumulate extension; no such chip exists
    multiplier: mac
    parking: [r12, r11]
    emulator: m0plus-mac
    timing:
      source: Cortex-M0+ Technical Reference Manual, no wait states, and a one-cycle accumulate

  cortex-m0plus-dropin:
    extends: cortex-m0plus-mul32
    description: a modelled Cortex-M0+ with a memory-mapped unit for Fp and Fp2; no such chip exists
    multiplier: dropin
    emulator: m0plus-dropin
    timing:
      source: Cortex-M0+ Technical Reference Manual, the small multiplier, and a fit for the unit

  cortex-m3:
    extends: cortex-m0plus
    description: >-
      ARMv7-M (Cortex-M3). It gets the Thumb-1 kernels, because its long multiplies end early
      on small operands and so leak them through time
    aliases: [m3, armv7-m]
    cpu: cortex-m3
    emulator: m3
    timing:
      source: Cortex-M3 Technical Reference Manual, no wait states, a refill of 2
      load_after_load: 1
      store: 1
      jump: 3
      pop_jump: 2
      address_stall: 1

  c32:
    description: portable C with 32-bit limbs
    isa: c
    word_bits: 32
    multiplier: umaal
    registers: []
    parking: []
    size_budget: 16384
    timing:
      source: a count of word operations; the compiler decides the rest
      unit: operations
      alu: 1
      multiply: 1
      multiply_long: 1
      load: 1
      load_after_load: 1
      store: 1
      move: 0
      transfer: 0
      transfer_word: 0
      transfer_minimum: 0
      call: 4
      jump: 1
      pop_jump: 0
      address_stall: 0
      result_stall: 0

  c64:
    extends: c32
    description: portable C with 64-bit limbs, for compilers with unsigned __int128
    word_bits: 64
