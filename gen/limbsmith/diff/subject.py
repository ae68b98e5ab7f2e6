"""Someone's code, and what it is said to do. Flags, an adapter file and a manifest all give one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from limbsmith.diff.encoding import Encoding
from limbsmith.diff.operations import OPS
from limbsmith.spec.target import Target
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler

# The stored bytes of a function's inputs, a before b. A batch is cases joined end to end.
Case = bytes
# The operands, among "r", "a" and "b" and in that order, that are one object. "" means none.
Aliasing = str


@dataclass(frozen=True)
class Operand:
    """r, a or b: a pointer to its limbs or, `by_value`, its one limb."""

    name: str
    by_value: bool = False
    writable: bool = False  # an input that the function may leave changed


@dataclass(frozen=True)
class Constant:
    """A number that fits a register."""

    value: int


@dataclass(frozen=True)
class Table:
    """A pointer to these bytes, such as the limbs of p, or to `writable` scratch space."""

    content: bytes
    writable: bool = False


@dataclass(frozen=True)
class Context:
    """The address of a symbol or, if `called`, what that function returns, given no arguments."""

    symbol: str
    called: bool = False


Argument = Operand | Constant | Table | Context


@dataclass(frozen=True)
class Function:
    symbol: str
    op: str  # a key of OPS
    p: int
    inputs: tuple[Encoding, ...]  # of a and, if there is one, b
    result: Encoding
    arguments: tuple[Argument, ...]
    result_in: Literal["r", "a", "b", "return"] = "r"  # "a", "b": it replaces that input
    aliasings: tuple[Aliasing, ...] = ()  # those that are permitted, besides none
    label: str = ""  # tells apart two descriptions of one symbol

    @property
    def name(self) -> str:
        return self.label or self.symbol

    @property
    def input_names(self) -> str:
        return "ab"[: len(self.inputs)]

    @property
    def field_key(self) -> str:
        """Kept inputs are filed by it."""
        return f"{self.p:x}"

    @property
    def case_bytes(self) -> int:
        return sum(x.size for x in self.inputs)

    def operands(self, case: Case) -> list[bytes]:
        cut = self.inputs[0].size
        return [case[:cut], case[cut:]][: len(self.inputs)]

    def cases(self, batch: bytes) -> list[Case]:
        return [batch[at : at + self.case_bytes] for at in range(0, len(batch), self.case_bytes)]

    def admits(self, case: Case) -> bool:
        return all(map(Encoding.admits, self.inputs, self.operands(case)))

    def expected(self, case: Case) -> int:
        """Return the number that the result must hold: below p, unless the operation is exact."""
        op, p = OPS[self.op], self.p
        numbers = list(map(Encoding.number, self.inputs, self.operands(case)))
        if op.exact:
            return op.compute(p, *numbers)
        pairs = zip(numbers, self.inputs, strict=True)
        elements = (number * pow(x.factor, -1, p) % p for number, x in pairs)
        return op.compute(p, *elements) * self.result.factor % p

    def wrong(self, case: Case, stored: bytes) -> Literal["result", "range"] | None:
        """Judge a result with Python's integers. "range": the right residue, but out of bounds."""
        error = self.result.number(stored) - self.expected(case)
        if error if OPS[self.op].exact else error % self.p:
            return "result"
        return None if self.result.admits(stored) else "range"


@dataclass(frozen=True)
class Subject:
    files: tuple[Path, ...]  # C, headers, assembly, objects and static libraries
    target: Target
    functions: tuple[Function, ...]
    compiler: Compiler = ANY_COMPILER  # its flags are added to limbsmith's own
    setup: str | None = None  # a function without arguments, called once before any other
    notes: tuple[str, ...] = ()  # for the report
    uses_avx: bool = False  # if it is known to; otherwise a trial finds what the emulator can run
