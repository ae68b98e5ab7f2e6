"""The description of a core. specs/targets.yaml documents each key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """What each class of instruction costs, in `unit`s."""

    source: str
    unit: str  # "cycles", "instructions" or "operations"
    alu: float
    multiply: float
    multiply_long: float
    load: float
    load_after_load: float
    store: float
    move: float
    transfer: float
    transfer_word: float
    transfer_minimum: float
    call: float
    jump: float
    pop_jump: float
    address_stall: float
    result_stall: float


@dataclass(frozen=True)
class Target:
    id: str
    description: str
    aliases: tuple[str, ...]
    isa: str  # "x86-64", "arm", "thumb2", "thumb1" or "c"
    word_bits: int
    multiplier: str  # "adx", "mul", "umaal", "umlal" or "halfword"
    cpu: str  # for a compiler's -mcpu; empty on x86-64 and in portable C
    registers: tuple[str, ...]
    parking: tuple[str, ...]
    size_budget: int
    emulator: str  # a core of verify/; empty where the code runs natively
    timing: Timing
    fused_budget: int = 32768

    @property
    def uses_fpu(self) -> bool:
        return any(name.startswith("s") for name in self.parking)
