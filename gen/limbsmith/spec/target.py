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
class Limits:
    """What a firmware forbids. These come from the options of `gen`, never from a target file."""

    reserved: tuple[str, ...] = ()  # registers that no instruction writes
    execute_only: bool = False  # no load reads a section of code
    section: str | None = None  # in place of .text


NO_LIMITS = Limits()


@dataclass(frozen=True)
class Target:
    id: str
    description: str
    aliases: tuple[str, ...]
    isa: str  # "x86-64", "arm", "thumb2", "thumb1" or "c"
    word_bits: int
    multiplier: str  # "adx", "mul", "umaal", "umlal", "halfword", "mac" or "dropin"
    cpu: str  # for a compiler's -mcpu; empty on x86-64 and in portable C
    registers: tuple[str, ...]
    parking: tuple[str, ...]
    size_budget: int
    emulator: str  # a core of verify/; empty where the code runs natively
    timing: Timing
    fused_budget: int = 32768
    limits: Limits = NO_LIMITS  # see spec/target_limits.py

    @property
    def free_registers(self) -> tuple[str, ...]:
        return tuple(name for name in self.registers if name not in self.limits.reserved)

    @property
    def free_parking(self) -> tuple[str, ...]:
        return tuple(name for name in self.parking if name not in self.limits.reserved)

    @property
    def short_products(self) -> bool:
        """Whether an ordinary multiplication, such as C's, gives only the low word."""
        return self.isa == "thumb1"

    @property
    def has_unit(self) -> bool:
        """Whether the drop-in unit stands beside the core, and does the products."""
        return self.multiplier == "dropin"

    @property
    def vectors(self) -> str:
        """What binary and ternary fields may use. The processors with ADX also have AVX2."""
        return {"adx": "avx2", "mul": "sse2"}.get(self.multiplier, "")

    @property
    def carryless(self) -> bool:
        """Whether it has PCLMULQDQ."""
        return self.vectors == "avx2"

    @property
    def gf_cost_source(self) -> str:
        """Code with vectors is priced by backend/vector_cost.py, and not by the timing table."""
        ports = "; where vectors are used, a count of the work on each port of Intel Skylake"
        return self.timing.source + ports * bool(self.vectors)

    @property
    def uses_fpu(self) -> bool:
        return any(name.startswith("s") for name in self.parking)

    @property
    def fpu(self) -> str:
        """The least FPU that the kernels need, as -mfpu calls it; empty if they need none."""
        return ("vfpv3-d16" if self.isa == "arm" else "fpv4-sp-d16") * self.uses_fpu
