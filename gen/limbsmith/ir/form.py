"""One form of an instruction: its syntax, its operands' constraints and its meaning."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol, Self, TypeVar


class Ring(Protocol):
    """What a meaning may do with its inputs, beside the operations of an Alu."""

    def __add__(self, other: Self | int, /) -> Self: ...
    def __sub__(self, other: Self | int, /) -> Self: ...
    def __mul__(self, other: Self | int, /) -> Self: ...


V = TypeVar("V", bound=Ring)


class Alu(Protocol[V]):
    """The domain in which meanings run. The word size is a parameter."""

    word_bits: int

    def constant(self, value: int) -> V: ...

    def split(self, x: V, bits: int) -> tuple[V, V]:
        """Return (low, high) with x = low + 2^bits * high and 0 <= low < 2^bits."""

    def known(self, x: V) -> int:
        """Return the value of an immediate."""

    def choose(self, bit: V, x: V, y: V) -> V:
        """Return y if the bit is set, else x."""

    def bit_and(self, x: V, y: V) -> V: ...
    def bit_xor(self, x: V, y: V) -> V: ...


class BitAlu(Alu[V], Protocol[V]):
    """The domain of vector meanings, whose values are strings of bits with zeros above them."""

    def gather(self, *runs: tuple[V, int, int]) -> V:
        """Join runs of bits, the lowest first. Each is a value, a first bit and a count."""

    def carryless(self, x: V, y: V) -> V:
        """Return the product of two polynomials over GF(2)."""

    def look_up(self, table: V, index: V) -> V:
        """Return the byte of the table that an index of 4 bits names."""


class Meaning(Protocol):
    """Maps a form's inputs to its outputs, both in the order of their declaration."""

    def __call__(self, alu: Alu[V], /, *inputs: V) -> tuple[V, ...]: ...


@dataclass(frozen=True)
class Operand:
    """Where an input may be, or where an output goes. By default, any register."""

    register: bool = True
    memory: bool = False
    immediate: Callable[[int], bool] | None = None
    fixed: str = ""  # the one register allowed
    flag: str = ""
    tied: str = ""  # an output that overwrites the named input
    apart: str = ""  # an output that may not share a register with the named input
    bits: int = 0  # of a vector: how many are read, or written with zeros above them
    aligned: bool = False  # in memory, it faults unless it starts on 16 bytes


REGISTER = Operand()
MEMORY = Operand(register=False, memory=True)
IMMEDIATE = Operand(register=False, immediate=lambda _: True)


def flag(name: str) -> Operand:
    return Operand(register=False, flag=name)


def tied(name: str, apart: str = "") -> Operand:
    return Operand(tied=name, apart=apart)


# A key of the timing table; "status" for mrs and msr; or "none" for what is not an instruction.
TimingClass = (
    Literal["alu", "multiply", "multiply_long", "load", "store", "move", "transfer", "call", "jump"]
    | Literal["status", "none"]
)
# The ports that run a vector instruction (backend/vector_cost.py): any, those that also multiply,
# the one that also runs PCLMULQDQ, that one or only a load, and none.
VectorClass = Literal["vector", "shift", "shuffle", "broadcast", "clear"]


def copies(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return inputs


class Form:
    """`syntax` names the operands in braces; flags and implicit operands are left out."""

    def __init__(
        self,
        syntax: str,
        inputs: Mapping[str, Operand],
        outputs: Mapping[str, Operand],
        meaning: Meaning = copies,
        *,
        timing: TimingClass | VectorClass = "alu",
        size: int = 0,  # bytes, before whatever the operands add
        clobbers: tuple[str, ...] = (),  # flags left undefined
        commutes: tuple[str, str] | None = None,
        writeback: int = 0,  # a multiple transfer moves its base up (1) or down (-1)
    ) -> None:
        self.syntax, self.meaning, self.timing, self.size = syntax, meaning, timing, size
        self.clobbers, self.writeback = clobbers, writeback
        self.input_names, self.output_names = tuple(inputs), tuple(outputs)
        self.inputs, self.outputs = tuple(inputs.values()), tuple(outputs.values())
        position = self.input_names.index
        self.commutes = commutes and (position(commutes[0]), position(commutes[1]))
        self.ties = tuple(position(out.tied) if out.tied else None for out in self.outputs)
        self.loose_ties = [i for i in self.ties if i is not None and not self.inputs[i].fixed]
        self.apart = tuple({position(out.apart) for out in self.outputs if out.apart})
        self.fixed = tuple(x.fixed for x in (*self.inputs, *self.outputs) if x.fixed)
        self.bits = max((x.bits for x in (*self.inputs, *self.outputs)), default=0)

    @property
    def changes_flags(self) -> bool:
        return bool(self.clobbers) or any(out.flag for out in self.outputs)

    def __repr__(self) -> str:
        return f"Form({self.syntax!r})"


# Steps of a routine that are the same in every instruction set.
NOTE = Form("/* {label} */", {}, {}, timing="none")
HINT = Form("/* {label} */", {}, {}, timing="none")
STORE = Form("store", {"x": REGISTER}, {}, timing="store")
FETCH = Form("fetch", {}, {}, timing="none")  # load these words now, together
# In C, an address within the array x is held as its distance from the start, which is y words.
OFFSET = Form("{d} = {y};", {"x": REGISTER, "y": REGISTER}, {"d": REGISTER})
CALL = Form("call", {}, {}, timing="call")
RESULT = Form("result", {"x": REGISTER}, {}, timing="none")
