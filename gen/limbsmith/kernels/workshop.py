"""How kernels ask for candidates to be compared, without knowing the back end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import Family
from limbsmith.maths.field import Field

Plan = TypeVar("Plan")


class Judge(Protocol):
    def offer(self, method: str, routine: Routine) -> None:
        """Enter a candidate for its contract. Whatever it calls must have been offered."""

    def leader(self, name: str) -> str | None:
        """Return the method of the best candidate so far for this contract."""

    def is_settled(self, name: str) -> bool:
        """Return whether some candidate for this contract is within the size budget."""


@dataclass(frozen=True)
class Workshop:
    field: Field
    isa: Isa
    family: type[Family[Isa]]
    judge: Judge
    small: bool
    straight_bytes: float  # the most that one straight-line routine should take
    never_calls: bool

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
        """Offer each described plan. Return the one that now leads, if it is among them."""
        described = dict(plans)
        for method, plan in described.items():
            k = self.family(contract, self.isa)
            write(k, plan)
            self.judge.offer(method, k.finish(public))
        return described.get(self.judge.leader(contract.name) or "")
