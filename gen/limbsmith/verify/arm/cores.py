"""The cores that a target's `emulator` key may name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from unicorn import arm_const as uc

from limbsmith.errors import InputError
from limbsmith.verify.arm.dropin import MULTIPLY_CYCLES, with_unit
from limbsmith.verify.arm.mac import with_mac
from limbsmith.verify.arm.timing import Model, arm9e, armv6m, cortex_m3, cortex_m4
from limbsmith.verify.emulation.architecture import Architecture, aapcs


@dataclass(frozen=True)
class Core:
    architecture: Architecture
    model: Model | None  # None: count instructions, give no cycles


_ARMV6M = aapcs(uc.UC_CPU_ARM_CORTEX_M0, thumb_only=True, thumb2=False, fpu=False)

CORES: Mapping[str, Core] = {
    "m0plus": Core(_ARMV6M, partial(armv6m, refill=1, multiply=1)),
    "m0plus-mul32": Core(_ARMV6M, partial(armv6m, refill=1, multiply=32)),
    "m0plus-mac": Core(with_mac(_ARMV6M), partial(armv6m, refill=1, multiply=1)),
    "m0plus-dropin": Core(with_unit(_ARMV6M), partial(armv6m, refill=1, multiply=MULTIPLY_CYCLES)),
    "m0": Core(_ARMV6M, partial(armv6m, refill=2, multiply=1)),
    "m3": Core(aapcs(uc.UC_CPU_ARM_CORTEX_M3, thumb_only=True, thumb2=True, fpu=False), cortex_m3),
    "m4": Core(aapcs(uc.UC_CPU_ARM_CORTEX_M4, thumb_only=True, thumb2=True, fpu=True), cortex_m4),
    "arm926": Core(aapcs(uc.UC_CPU_ARM_926, thumb_only=False, thumb2=False, fpu=False), arm9e),
    "armv7a": Core(aapcs(uc.UC_CPU_ARM_CORTEX_A15, thumb_only=False, thumb2=True, fpu=True), None),
}


def find_core(name: str) -> Core:
    if name not in CORES:
        raise InputError(f"unknown emulator '{name}'; choose from {', '.join(CORES)}")
    return CORES[name]
