"""What a routine must do: one object for the header, the kernel's comment and the checks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal

_PLAIN = ("limb", "bool")

# A polynomial in the inputs: each term is a coefficient and the names that it multiplies.
SumOfProducts = tuple[tuple[int, tuple[str, ...]], ...]


def evaluate(polynomial: SumOfProducts, inputs: Mapping[str, int]) -> int:
    return sum(c * prod(inputs[name] for name in names) for c, names in polynomial)


@dataclass(frozen=True)
class Range:
    """The integers from `least` up to, but not including, `below`.

    Where they do not all fit the limbs, those hold the number modulo their span.
    """

    below: int
    text: str  # such as "2p"
    least: int = 0

    def said_of(self, name: str) -> str:
        return f"{name} < {self.text}"


@dataclass(frozen=True)
class Parameter:
    """A pointer to numbers of `limbs` limbs or, with type "bool", a value that is 0 or 1."""

    name: str
    type: str  # as in C, without the folder's prefix
    limbs: int
    requires: Range | None  # None: the routine does not read it
    unread: int = 0  # limbs at the top that are only written
    parts: int = 1  # numbers in a row. Of several, only those that an output mentions are read

    @property
    def names(self) -> tuple[str, ...]:
        numbered = (f"{self.name}{i}" for i in range(self.parts))
        return (self.name,) if self.parts == 1 else tuple(numbered)


@dataclass(frozen=True)
class Output:
    """On return, scale * name = value modulo `modulus` (0: exactly), and name is in range."""

    name: str
    ensures: Range
    value: SumOfProducts
    scale: int = 1
    modulus: int = 0
    multiples: int = 0  # if set, scale * name - value is the modulus times less than this, from 0
    wraps: bool = False  # the number is `value` itself, which the limbs hold modulo their span

    def accepts(self, result: int, inputs: Mapping[str, int]) -> bool:
        error = self.scale * result - evaluate(self.value, inputs)
        if self.multiples and not 0 <= error < self.multiples * self.modulus:
            return False
        return result < self.ensures.below and not (error % self.modulus if self.modulus else error)


@dataclass(frozen=True)
class Verdict:
    """The routine returns 1 if `value` is zero, or negative, and otherwise 0."""

    value: SumOfProducts
    when: Literal["zero", "negative"]

    def holds(self, inputs: Mapping[str, int]) -> bool:
        value = evaluate(self.value, inputs)
        return value == 0 if self.when == "zero" else value < 0


@dataclass(frozen=True)
class Contract:
    """Parameters of the same public type may be the same object; no others may overlap."""

    name: str  # without the folder's prefix
    summary: str  # the equation, for a reader
    parameters: tuple[Parameter, ...]
    outputs: tuple[Output, ...] = ()
    verdict: Verdict | None = None

    def writes(self, parameter: Parameter) -> bool:
        return any(output.name in parameter.names for output in self.outputs)

    def read_parts(self, parameter: Parameter) -> list[tuple[int, str]]:
        """Return the position and name of each number that the routine may read there."""
        parts = list(enumerate(parameter.names)) if parameter.requires else []
        if parameter.parts == 1:
            return parts
        return [(i, name) for i, name in parts if name in self._mentioned]

    @cached_property
    def _mentioned(self) -> frozenset[str]:
        return frozenset(x for output in self.outputs for _, names in output.value for x in names)

    def may_alias(self, first: Parameter, second: Parameter) -> bool:
        return first is not second and first.type == second.type and first.type not in _PLAIN

    def requires_text(self) -> str:
        ranges = [
            x.requires.said_of(x.name) for x in self.parameters if x.requires and x.type != "bool"
        ]
        overlaps = [
            f"{out.name} may be {' or '.join(others)}"
            for out in self.parameters[:1]
            if self.writes(out)
            and (others := [x.name for x in self.parameters if self.may_alias(out, x)])
        ]
        return "; ".join(filter(None, [", ".join(ranges), *overlaps]))

    def ensures_text(self) -> str:
        owners = {name: x.name for x in self.parameters for name in x.names}
        ranges = (x.ensures.said_of(owners[x.name]) for x in self.outputs if not x.wraps)
        return ", ".join(dict.fromkeys(ranges))

    def prototype(self, prefix: str, stem: str = "fp") -> str:
        """Return the C declaration, without its semicolon."""

        def named(word: str) -> str:
            return f"{prefix}_{word.replace('fp', stem)}"

        def declare(x: Parameter) -> str:
            if x.type == "bool":
                return f"bool {x.name}"
            return f"{'' if self.writes(x) else 'const '}{named(x.type)} *{x.name}"

        arguments = ", ".join(map(declare, self.parameters))
        return f"{'bool' if self.verdict else 'void'} {named(self.name)}({arguments})"
