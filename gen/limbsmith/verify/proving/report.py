"""What `prove` found. dataclasses.asdict makes it ready for JSON."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Gap:
    """Something that is not proved. That alone does not show that the code is wrong."""

    symbol: str  # the kernel or the constant; empty where it is the file as a whole
    file: str
    line: int
    reason: str
    context: tuple[str, ...] = ()

    def __str__(self) -> str:
        subject = f"{self.symbol} is" if self.symbol else "the file is"
        heading = f"{self.file}:{self.line}: {subject} not proved: {self.reason}."
        return "\n  ".join([heading, *self.context])


@dataclass(frozen=True)
class RoutineResult:
    name: str  # without the folder's prefix
    contract: str
    instructions: int
    ok: bool
    in_place: bool = False  # it has no contract, and is proved as a part of each caller
    is_program: bool = False  # of the drop-in unit's driver, which is itself only tested


@dataclass(frozen=True)
class ProofReport:
    name: str
    target: str
    p: str  # in hex
    montgomery_factor: str | None
    routines: tuple[RoutineResult, ...]
    failures: tuple[Gap, ...]
    r: str | None = None  # in hex: the modulus of a curve's scalar field, "order" in a contract
    # C that other templates wrote. No value in it is wrong, but it is not held to the spec.
    not_compared: tuple[str, ...] = ()
    poly: str | None = None  # the modulus of GF(p^m), where p is 2 or 3
    # False for GF(3^m): `ok` then says nothing of the contracts' equations and ranges.
    values_proved: bool = True
    ok: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ok", not self.failures)
