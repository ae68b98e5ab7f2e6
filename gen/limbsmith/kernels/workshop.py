"""How kernels ask for candidates to be compared, without knowing the back end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Isa
from limbsmith.kernels.correction import Correction, corrections
from limbsmith.kernels.family import Family
from limbsmith.maths.field import Field
from limbsmith.spec.target import Target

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
    target: Target
    isa: Isa
    family: type[Family[Isa]]
    judge: Judge
    small: bool
    straight_bytes: float  # the most that one straight-line routine should take
    never_calls: bool

    @property
    def parks(self) -> bool:
        return bool(self.target.parking)

    @property
    def corrections(self) -> list[Correction]:
        return corrections(self.family, self.isa, self.field.limbs)

    @property
    def batches(self) -> list[int]:
        """Return how many words a carry chain might load at a time; 0 is one by one."""
        timing, most = self.target.timing, min(4, (len(self.target.registers) - 2) // 2)
        together = timing.transfer + 2 * timing.transfer_word
        pays = together < timing.load + timing.load_after_load or self.small
        if not (self.isa.has_transfers and pays and self.field.limbs > 1):
            return [0]
        return [most, 2] if most < 4 else [most]

    def widths(self, length: int) -> list[int]:
        """Return the family's strip widths, without those that cut `length` in the same places."""
        even = (w and -(-length // -(-length // w)) for w in self.family.widths(length))
        return list(dict.fromkeys(even))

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
