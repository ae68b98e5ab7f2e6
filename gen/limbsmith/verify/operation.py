"""A function under test: its operands, the inputs worth trying, and what is right."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal, TypeVar

# Operands by name. Buffers are read as integers; a returned bool is under RETURNED.
Values = Mapping[str, int]
RETURNED = "returned"
Judge = Callable[[Values, Values], str | None]  # inputs, outputs -> what is wrong
Source = TypeVar("Source")

# Decides how many cases an operation gets. "linear" and "product" are kernels; a "conversion"
# takes a few kernels, a "loop" tens or hundreds, and a "power" one for each bit of p, or more.
Tier = Literal["linear", "product", "conversion", "loop", "power"]


@dataclass(frozen=True)
class Buffer:
    """A pointer to `count` numbers of `size` bytes each. The first is lowest in its value."""

    name: str
    size: int
    below: int | None  # bounds each number on entry; None: it is not read
    written: bool = False
    alignment: int = 1
    byte_order: Literal["little", "big"] = "little"
    count: int = 1
    alias_class: str = ""  # buffers of one class, other than "", may be the same object
    shrinks: bool = True  # False: smaller numbers may be no valid input, as with a point

    def numbers(self, value: int) -> list[int]:
        bits = 8 * self.size
        return [value >> bits * i & (1 << bits) - 1 for i in range(self.count)]

    def lines(self, value: int) -> list[str]:
        """Return the value as a report shows it."""
        if self.count == 1:
            return [f"{self.name} = {value:#x}"]
        return [f"{self.name}[{i}] = {x:#x}" for i, x in enumerate(self.numbers(value))]

    def admits(self, value: int) -> bool:
        return self.below is not None and all(x < self.below for x in self.numbers(value))


@dataclass(frozen=True)
class Scalar:
    """An argument passed by value. The bits of its register from `defined_bits` up are garbage."""

    name: str
    below: int
    defined_bits: int = 32

    def admits(self, value: int) -> bool:
        return value < self.below


@dataclass(frozen=True)
class Length:
    """A public argument, fixed for the operation."""

    name: str
    value: int


@dataclass(frozen=True)
class Callback(Length):
    """A pointer to the function of c/random.c. Whoever makes the call puts in its address."""

    value: int = 0
    symbol: ClassVar[str] = "harness_random"


Operand = Buffer | Scalar | Length


@dataclass(frozen=True)
class Operation:
    """A function that takes a length has one of these for each length that is tried."""

    name: str  # without the folder's prefix
    operands: tuple[Operand, ...]
    cases: Callable[[Random], Iterator[Values]]  # endless, the most telling first
    judge: Judge
    work: int  # roughly how many products of two words one call takes, or as much other work
    tier: Tier
    may_refuse: bool = False  # it returns whether it refused, and that may show in a trace
    constant_time: bool = True
    stack_limit: int | None = None
    corners: int = 0  # how many of the first cases are chosen ones, all of which are worth a call
    essential: bool = False  # users trust it with secrets, so it is traced even if that is slow
    wipes: bool = False  # what it leaves on the stack must not depend on its inputs,
    public_inputs: tuple[str, ...] = ()  # except on these
    wrapper: str = ""  # a function of the harness through which it is called

    def symbol(self, prefix: str) -> str:
        return self.wrapper or f"{prefix}_{self.name}"

    @property
    def inputs(self) -> dict[str, Buffer | Scalar]:
        return {
            x.name: x for x in self.operands if not isinstance(x, Length) and x.below is not None
        }

    @property
    def varies(self) -> bool:
        """Whether there is more than one input to try."""
        return any(isinstance(x, Scalar) or x.size * x.count for x in self.inputs.values())

    @property
    def replaces_inputs(self) -> bool:
        return any(isinstance(x, Buffer) and x.written for x in self.inputs.values())

    @property
    def lengths(self) -> tuple[Length, ...]:
        return tuple(x for x in self.operands if type(x) is Length)

    def stream(self, seed: int) -> Iterator[Values]:
        """Return cases that depend on the seed and the operation, not on what else is checked."""
        return self.cases(Random(f"{seed} {self.name} {[x.value for x in self.lengths]}"))


def byte_string(name: str, size: int, *, written: bool = False) -> Buffer:
    return Buffer(name, size, None if written else 1 << 8 * size, written, byte_order="big")


def drawn_operation(
    name: str,
    operands: Sequence[Operand],
    judge: Judge,
    corners: Sequence[Values | Callable[[Source], Values]],
    draw: Callable[[Source], Values],
    work: int,
    tier: Tier,
    start: Callable[[Random], Source],
) -> Operation:
    """Its cases are the corners, and then draws. `start` gives what they are drawn from."""

    def cases(random: Random) -> Iterator[Values]:
        source = start(random)
        for item in itertools.chain(corners, itertools.repeat(draw)):
            case = item(source) if callable(item) else item
            yield {x: case[x] for x in operation.inputs}

    operation = Operation(name, tuple(operands), cases, judge, work, tier, corners=len(corners))
    return operation
