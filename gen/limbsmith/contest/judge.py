"""The judge that kernels/workshop.py asks for: it lowers each candidate, and ranks it."""

from dataclasses import dataclass

from limbsmith.backend.lower import Lowered, lower
from limbsmith.backend.portable import lower_to_c
from limbsmith.contest.kernel_set import Kernel, KernelSet, Score
from limbsmith.ir.contract import Contract
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Isa, MachineIsa
from limbsmith.kernels.workshop import Standing
from limbsmith.spec.target import Target

# Under `small`: how much slower than the fastest candidate a smaller one may be.
SMALL_SLOWDOWN = 1.15


@dataclass(frozen=True)
class _Entry:
    score: Score
    lowered: Lowered
    sizes: dict[str, int]


class Contest:
    """Keeps each contract's candidates in order of merit. Ties go to the earlier one."""

    def __init__(
        self,
        isa: Isa,
        target: Target,
        small: bool,
        budget: float,
        slowdown: float = SMALL_SLOWDOWN,
    ) -> None:
        self._isa, self._target, self._small, self._budget = isa, target, small, budget
        self._entries: dict[str, list[_Entry]] = {}
        self._leaders: dict[str, Lowered] = {}
        self._slowdown = slowdown

    def offer(self, method: str, routine: Routine) -> None:
        if isinstance(self._isa, MachineIsa):
            lowered = lower(routine, self._isa, self._target, self._leaders)
        else:
            lowered = lower_to_c(routine, self._target, self._leaders)
        sizes = {x: self._leaders[x].own_bytes for x in self.reachable(lowered)}
        sizes[routine.contract.name] = lowered.own_bytes
        needs = (
            (sum(sizes.values()), lowered.stack_bytes)
            if isinstance(self._isa, MachineIsa)
            else (None, None)
        )
        entries = self._entries.setdefault(routine.contract.name, [])
        entries.append(_Entry(Score(method, lowered.cost, *needs), lowered, sizes))
        tolerable = self._slowdown * min(entry.score.cost for entry in entries)

        def merit(entry: _Entry) -> tuple[float, ...]:
            cost, over = entry.score.cost, entry.lowered.own_bytes > self._budget
            if self._small:
                return over, cost > tolerable, sum(entry.sizes.values()), cost
            return over, cost, sum(entry.sizes.values())

        entries.sort(key=merit)
        self._leaders[routine.contract.name] = entries[0].lowered

    def ranking(self, name: str) -> list[Standing]:
        return [
            Standing(x.score.method, x.score.cost, x.lowered.own_bytes <= self._budget, x.sizes)
            for x in self._entries.get(name, ())
        ]

    def keep(self, contract: Contract, method: str | None = None) -> None:
        entries = self._entries[contract.name]
        entries.sort(key=lambda entry: method not in (None, entry.score.method))
        entries.sort(key=lambda entry: entry.lowered.routine.contract != contract)
        self._leaders[contract.name] = entries[0].lowered

    def reachable(self, lowered: Lowered) -> list[str]:
        """Return every routine that this one may run, each after those that it calls."""
        names = dict.fromkeys(lowered.routine.callees)
        nested = (x for name in names for x in (*self.reachable(self._leaders[name]), name))
        return list(dict.fromkeys(nested))

    def kernel(self, name: str) -> Kernel:
        scores = tuple(entry.score for entry in self._entries[name])
        lowered = self._leaders[name]
        return Kernel(lowered.routine.contract, scores[0], scores, lowered)

    def gathered(self, file: KernelFile, reduction: str) -> KernelSet:
        kernels = tuple(map(self.kernel, file.contracts))
        called = dict.fromkeys(name for x in kernels for name in self.reachable(x.lowered))
        helpers = tuple(map(self.kernel, called))
        return KernelSet(file, reduction, self._target, self._isa, kernels, helpers, ())
