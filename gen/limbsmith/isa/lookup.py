"""From a target's description to its instruction set."""

from limbsmith.isa.arm import Arm, Thumb2
from limbsmith.isa.base import Isa
from limbsmith.isa.portable import Portable
from limbsmith.isa.thumb1 import Thumb1
from limbsmith.isa.thumb1_mac import Thumb1Mac
from limbsmith.isa.x86 import X86
from limbsmith.spec.target import Target


def isa_for(target: Target) -> Isa:
    isas: dict[str, Isa] = {
        "x86-64": X86(has_adx=target.multiplier == "adx", vectors=target.vectors),
        "arm": Arm(before_v6=target.multiplier != "umaal"),  # umaal came with ARMv6
        "thumb2": Thumb2(before_v6=False),
        "thumb1": (Thumb1Mac if target.multiplier == "mac" else Thumb1)(target.limits.reserved),
        "c": Portable(target.word_bits),
    }
    return isas[target.isa]
