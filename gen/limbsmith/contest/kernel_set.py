"""The kernels that won, gathered by the file that is to hold them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from limbsmith.backend.lower import Lowered
from limbsmith.ir.contract import Contract
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.isa.base import Isa
from limbsmith.isa.dropin import Program
from limbsmith.maths.field import Field
from limbsmith.spec.target import Target


@dataclass(frozen=True)
class Score:
    """One candidate's price, with every routine that it calls."""

    method: str
    cost: float  # in the unit of the target's timing table
    code_bytes: int | None  # None in portable C, where the compiler decides
    stack_bytes: int | None


@dataclass(frozen=True)
class Winner:
    """What a contract's best candidate costs, and what it beat."""

    contract: Contract
    score: Score
    candidates: tuple[Score, ...]  # the winner first


@dataclass(frozen=True)
class Kernel(Winner):
    lowered: Lowered


@dataclass(frozen=True)
class DrivenKernel(Winner):
    """One that the driver of the drop-in unit runs."""

    program: Program


@dataclass(frozen=True)
class KernelSet:
    file: KernelFile
    reduction: str  # the method that won
    target: Target
    isa: Isa
    kernels: tuple[Kernel, ...]
    helpers: tuple[Kernel, ...]  # the private routines that they call, callees first
    reasons: tuple[str, ...]  # what was chosen and why, a sentence each
    fused: "KernelSet | None" = None  # those above the field, which have a file of their own
    constant_time: bool = True
    driven: "KernelSet | None" = None  # those of the field that the drop-in unit runs
    programs: tuple[DrivenKernel, ...] = ()  # in place of `kernels`, if the file is driven

    @property
    def field(self) -> Field:
        return self.file.field

    @property
    def public(self) -> tuple[Winner, ...]:
        return (*self.kernels, *self.programs)

    def without(self, left_out: Collection[str]) -> "KernelSet":
        file = self.file.without(left_out)
        kernels = tuple(x for x in self.kernels if x.contract.name in file.contracts)
        called = {name for x in kernels for name in x.lowered.routine.callees}
        for helper in reversed(self.helpers):  # each comes after those that it calls
            if helper.contract.name in called:
                called.update(helper.lowered.routine.callees)
        return replace(
            self,
            file=file,
            kernels=kernels,
            helpers=tuple(x for x in self.helpers if x.contract.name in called),
            fused=self.fused and self.fused.without(left_out),
            driven=self.driven and self.driven.without(left_out),
            programs=tuple(x for x in self.programs if x.contract.name in file.contracts),
        )
