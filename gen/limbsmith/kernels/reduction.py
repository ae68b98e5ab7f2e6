"""What the methods of reduction have in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import Family
from limbsmith.kernels.workshop import Workshop


class Reduction(Protocol):
    """One way to carry out a method. Its text describes it."""

    def products(self, shop: Workshop) -> float:
        """Return about how many products of limbs it unrolls."""

    def reduce(self, k: Family[Isa], t: Number, shop: Workshop, scratch: Pointer) -> Number:
        """Return a small multiple of p plus t / (the field's factor) mod p.

        One element at `scratch` may be overwritten, once t is in memory or in registers.
        """


class Method(NamedTuple):
    name: str
    montgomery: bool  # whether elements are stored in Montgomery form
    misfit: Callable[[int], str]  # why the method does not fit a prime, or nothing
    straight_plans: Callable[[Workshop], Sequence[Reduction]]
    called_plans: Callable[[Workshop], Sequence[Reduction]]
