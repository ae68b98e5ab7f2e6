"""What `check` and `bench` found. dataclasses.asdict makes each report ready for JSON."""

from dataclasses import dataclass, field
from typing import Literal

Unit = Literal["cycles", "instructions", "ns"]
FailureKind = Literal[
    "build",  # a file does not compile or link
    "symbol",  # a function is missing, or the folder needs one that it does not define
    "limit",  # the code breaks what --reserve, --execute-only or --section promised
    "result",
    "crash",
    "hang",
    "register",  # a saved register was not restored
    "memory",  # an input changed, or an access went outside the operands
    "stack",  # more than the manifest says, or an access below sp
    "trace",  # a branch or an address follows a secret
    "unit",  # the drop-in unit was misused, as by a missing wait
]


@dataclass(frozen=True)
class Failure:
    operation: str  # the C symbol; for a failure of the whole folder, the folder's name
    kind: FailureKind
    message: str
    operands: tuple[str, ...]  # lines such as "a = 0x1": the smallest that were found to fail
    repeat: str  # a command that finds it again

    def __str__(self) -> str:
        first, *rest = self.message.splitlines()
        lines = [*rest, *self.operands, f"Repeat with: {self.repeat}"]
        return "\n  ".join([f"{self.operation}: {first}", *lines])


@dataclass(frozen=True)
class OperationResult:
    name: str  # without the folder's prefix
    cases: int  # calls whose results were compared with Python's
    traces: int  # calls whose branches, addresses and stack were watched in the emulator
    stack_bytes: int | None  # the most that a traced call used
    ok: bool
    branch_traces: int = 0  # calls of which only the branches were compared


@dataclass(frozen=True)
class CheckReport:
    name: str
    target: str
    compiler: str
    ran: str  # where the code ran, such as "natively"
    cases: int  # for each kernel; slow functions get fewer
    seed: int
    operations: tuple[OperationResult, ...]
    notes: tuple[str, ...]  # what was left out, and why
    failures: tuple[Failure, ...]
    ok: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ok", not self.failures)


@dataclass(frozen=True)
class FieldCounts:
    """Operations in Fp. What an inversion does inside is not counted."""

    products: int  # of double width; a modular product is one of these and one reduction
    squares: int  # those among the products
    reductions: int
    additions: int  # with subtractions, negations and halvings, of either width
    inversions: int


@dataclass(frozen=True)
class BenchRow:
    name: str  # without the folder's prefix
    cost: float  # of one call, in the report's unit
    instructions: int | None  # where an emulator counted them
    code_bytes: int | None  # with every function that it calls, and their constants
    stack_bytes: int | None  # the most on any path
    counts: FieldCounts | None = None  # for what stands on the prime fields
    n: int | None = None  # the call's argument n, such as its number of pairs
    degree: str | None = None  # of an isogeny, such as "2^216"
    stack_seen_bytes: int | None = None  # what this call used in the emulator
    elements: int | None = None  # in a batch, or in the lanes, of a binary or ternary field
    cost_each: float | None = None  # for one of those
    unit_cycles: int | None = None  # of the cost: those in which the drop-in unit worked


@dataclass(frozen=True)
class PairingCost:
    """A way to compute pairings, as Acar, Lauter, Naehrig and Shumow compare them."""

    method: str
    cost: float  # for each pairing, in the report's unit
    operations: tuple[str, ...]  # the rows that it comes from


@dataclass(frozen=True)
class FunctionCost:
    name: str  # without the folder's prefix
    flash_bytes: int  # of a program with this function alone: its callees and their constants too
    stack_bytes: int | None  # the most on any path, below sp on entry; None: a note says why
    calls_back: bool = False  # it takes a function of the caller's, whose stack comes on top


@dataclass(frozen=True)
class CostReport:
    """Read from the linked code, so it holds for every input."""

    name: str
    target: str
    compiler: str
    flags: str
    functions: tuple[FunctionCost, ...]
    flash_bytes: int  # of a program with all of these functions
    stack_bytes: int | None  # the most that any of them needs
    notes: tuple[str, ...]


@dataclass(frozen=True)
class BenchReport:
    name: str
    target: str
    compiler: str
    unit: Unit
    measured: bool  # False: an emulator's count under a timing model
    method: str  # a sentence that says how the costs were found
    operations: tuple[BenchRow, ...]
    notes: tuple[str, ...]
    pairings: tuple[PairingCost, ...] = ()
    costs: CostReport | None = None  # None: no compiler here makes ELF files
