"""How kernels ask for candidates to be compared, without knowing the back end."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Isa
from limbsmith.kernels.correction import Correction, corrections
from limbsmith.kernels.family import Family, Tiling
from limbsmith.maths.field import Field
from limbsmith.spec.target import Target

Plan = TypeVar("Plan")


class Standing(NamedTuple):
    method: str
    cost: float
    within_budget: bool
    sizes: Mapping[str, int]  # the bytes of the routine, and of each that it may run


class Judge(Protocol):
    def offer(self, method: str, routine: Routine) -> None:
        """Enter a candidate for its contract. Whatever it calls must have been offered."""

    def ranking(self, name: str) -> list[Standing]:
        """Return the candidates so far for this contract, the best first."""

    def keep(self, contract: Contract, method: str | None = None) -> None:
        """Let only candidates for this very contract, and by this method, win under its name."""


def best_plan(
    judge: Judge, name: str, plans: Iterable[tuple[str, Plan]], write: Callable[[Plan], Routine]
) -> Plan | None:
    """Offer each described plan that is new, and return the best of them all."""
    described = dict(plans)
    offered = {standing.method for standing in judge.ranking(name)}
    for method, plan in described.items():
        if method not in offered:
            judge.offer(method, write(plan))
    ranked = (x.method for x in judge.ranking(name) if x.method in described)
    return described.get(next(ranked, ""))


@dataclass(frozen=True)
class Workshop:
    field: Field
    target: Target
    isa: Isa
    family: type[Family[Isa]]
    judge: Judge
    small: bool
    straight_bytes: float  # the most that one straight-line routine should take
    never_calls: bool

    @property
    def parks(self) -> bool:
        return bool(self.target.free_parking)

    @property
    def corrections(self) -> list[Correction]:
        return corrections(self.family, self.isa, self.field.limbs)

    @property
    def batches(self) -> list[int]:
        """Return how many words a carry chain might load at a time; 0 is one by one."""
        timing, most = self.target.timing, min(4, (len(self.target.free_registers) - 2) // 2)
        together = timing.transfer + 2 * timing.transfer_word
        pays = together < timing.load + timing.load_after_load or self.small
        if not (self.isa.has_transfers and pays and self.field.limbs > 1):
            return [0]
        return [most, 2] if most < 4 else [most]

    def widths(self, length: int) -> list[int]:
        """Return the family's strip widths, without those that cut `length` in the same places."""
        even = (w and -(-length // -(-length // w)) for w in self.family.widths(length))
        return list(dict.fromkeys(even))

    def tilings(self, length: int, doubled: bool = False) -> list[Tiling]:
        return [Tiling(width, doubled, order=self.family.order) for width in self.widths(length)]

    def fits(self, products: float) -> bool:
        """Estimate whether this many products of limbs may be unrolled in one routine."""
        return products * self.family.bytes_per_product <= self.straight_bytes

    def compete(
        self,
        contract: Contract,
        plans: Iterable[tuple[str, Plan]],
        write: Callable[[Family[Isa], Plan], None],
        public: bool = True,
    ) -> Plan | None:
        def written(plan: Plan) -> Routine:
            k = self.family(contract, self.isa)
            write(k, plan)
            return k.finish(public, self.field.p)

        return best_plan(self.judge, contract.name, plans, written)

    def standing(self, contract: Contract, plan: object) -> Standing:
        return next(x for x in self.judge.ranking(contract.name) if x.method == str(plan))
