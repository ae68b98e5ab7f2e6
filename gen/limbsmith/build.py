"""Candidates are written, allocated and priced; the cheapest of each kernel wins."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from limbsmith.backend.lower import Lowered, lower
from limbsmith.backend.portable import lower_to_c
from limbsmith.collector import no_garbage_collection
from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import Structure, fusable
from limbsmith.ir.kernel_file import KernelFile, field_file, fused_file
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Isa, MachineIsa
from limbsmith.isa.dropin import Program
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.catalogue import family_for, fitting_methods, offer_kernels
from limbsmith.kernels.fused.catalogue import obstacle, offer_fused
from limbsmith.kernels.gf.catalogue import offer_gf_kernels
from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.kernels.gf.workshop import GfWorkshop
from limbsmith.kernels.products import offer_strip
from limbsmith.kernels.reduction import Method
from limbsmith.kernels.workshop import Standing, Workshop
from limbsmith.maths.field import Field
from limbsmith.maths.gf import GaloisField
from limbsmith.progress import Progress
from limbsmith.spec.target import Target

# Up to this size, `fast` kernels are straight-line code whatever the target's budget.
STRAIGHT_BITS = 640
# Under `small`: the most code that is worth unrolling in one block, unless the family's least
# block is longer, and how much slower than the fastest candidate a smaller one may be.
_SMALL_BLOCK_BYTES = 400
_SMALL_SLOWDOWN = 1.15
_SMALL_GF_BLOCK_BYTES = 2048  # without a multiplier, one product of words takes hundreds


@dataclass(frozen=True)
class Options:
    profile: Literal["fast", "small"] = "fast"
    reduction: Literal["auto", "montgomery", "barrett", "sparse"] = "auto"
    unroll: Literal["auto", "full"] = "auto"


@dataclass(frozen=True)
class Sharing:
    """How far `small` goes. A budget for flash may ask for more, or for less."""

    block_bytes: int | None = None  # None: the usual size for the multiplier
    slowdown: float = _SMALL_SLOWDOWN


@dataclass(frozen=True)
class Score:
    """One candidate's price, with every routine that it calls."""

    method: str
    cost: float  # in the unit of the target's timing table
    code_bytes: int | None  # None in portable C, where the compiler decides
    stack_bytes: int | None


@dataclass(frozen=True)
class Kernel:
    contract: Contract
    score: Score
    candidates: tuple[Score, ...]  # the winner first
    lowered: Lowered


@dataclass(frozen=True)
class DrivenKernel:
    """One that the driver of the drop-in unit runs."""

    contract: Contract
    score: Score
    candidates: tuple[Score, ...]  # the winner first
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
    def public(self) -> tuple[Kernel | DrivenKernel, ...]:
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


def build_kernels(
    p: int,
    target: Target,
    options: Options,
    progress: Progress | None = None,
    isa: Isa | None = None,
    stem: str = "fp",
    fuse: Structure | None = None,
    sharing: Sharing | None = None,
) -> KernelSet:
    """With a structure over this field to `fuse`, also build its fused kernels."""
    methods = fitting_methods(p, options.reduction)
    field, isa, small = (
        Field(p, target.word_bits, stem=stem),
        isa or isa_for(target),
        options.profile == "small",
    )
    unlimited = options.unroll == "full" or (not small and p.bit_length() <= STRAIGHT_BITS)
    budget = float("inf") if unlimited else target.size_budget
    sharing = sharing or Sharing()
    judge = _Judge(isa, target, small, budget, sharing.slowdown)
    family = family_for(target)
    usual = max(_SMALL_BLOCK_BYTES, family.small_block * family.bytes_per_product)
    straight_bytes = (sharing.block_bytes or usual) if small and not unlimited else budget
    never_calls = options.unroll == "full"
    shop = Workshop(field, target, isa, family, judge, small, straight_bytes, never_calls)
    candidates = fusable(fuse) if fuse else ()
    steps, begun = len(field_contracts(field)) + len(candidates), count()

    def begin(name: str) -> None:
        if progress:
            progress(field.own(name), next(begun), steps)

    with no_garbage_collection():
        winners = offer_kernels(shop, methods, begin)
        shop = replace(shop, field=replace(field, montgomery=winners.method.montgomery))
        built = judge.gathered(field_file(shop.field), winners.method.name)
        reasons = _reasons(built, options, winners.method, methods)
        if fuse and (why_not := obstacle(shop, winners, fuse)):
            reasons += (f"No kernels are fused: {why_not}.",)
        elif fuse:
            names = offer_fused(shop, winners, fuse, begin)
            fused = judge.gathered(fused_file(names, fuse, shop.field), winners.method.name)
            reasons += tuple(_fusion(fused, candidates))
            built = replace(built, fused=fused if names else None)
    return replace(built, reasons=reasons)


def build_scalar_kernels(
    r: int,
    target: Target,
    options: Options,
    progress: Progress | None = None,
    sharing: Sharing | None = None,
) -> KernelSet:
    """A reduction is asked for with p in mind, so one that does not fit r is no mistake."""
    if options.reduction not in (method.name for method in fitting_methods(r, "auto")):
        options = replace(options, reduction="auto")
    return build_kernels(r, target, options, progress, stem="fr", sharing=sharing)


def build_gf_kernels(
    field: GaloisField,
    target: Target,
    options: Options,
    choice: GfChoice,
    progress: Progress | None = None,
) -> KernelSet:
    isa, small, file = isa_for(target), options.profile == "small", field_file(field)
    budget = float("inf") if options.unroll == "full" else target.size_budget
    judge = _Judge(isa, target, small, budget)
    straight_bytes = _SMALL_GF_BLOCK_BYTES if small and options.unroll != "full" else budget
    begun = count()

    def begin(name: str) -> None:
        if progress:
            progress(field.own(name), next(begun), len(file.contracts))

    with no_garbage_collection():
        shop = GfWorkshop(field, target, isa, choice, judge, small, straight_bytes)
        offer_gf_kernels(shop, begin)
    built = judge.gathered(file, "sparse")
    reasons = tuple(_gf_reasons(built, field))
    return replace(built, reasons=reasons, constant_time=choice.constant_time)


def build_strip(field: Field, target: Target, limbs: int) -> KernelSet:
    """Return one public kernel, r += a * b, where a has this many limbs and b has one."""
    isa, unlimited = isa_for(target), float("inf")
    judge = _Judge(isa, target, False, unlimited)
    shop = Workshop(field, target, isa, family_for(target), judge, False, unlimited, True)
    contract = offer_strip(shop, limbs, 1, public=True)
    file = KernelFile(field.stem, field, {contract.name: contract})
    return KernelSet(file, "", target, isa, (judge.kernel(contract.name),), (), ())


@dataclass(frozen=True)
class _Entry:
    score: Score
    lowered: Lowered
    sizes: dict[str, int]


class _Judge:
    """Keeps each contract's candidates in order of merit. Ties go to the earlier one."""

    def __init__(
        self,
        isa: Isa,
        target: Target,
        small: bool,
        budget: float,
        slowdown: float = _SMALL_SLOWDOWN,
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


def _fusion(fused: KernelSet, candidates: tuple[str, ...]) -> Iterator[str]:
    names, budget = fused.file.contracts, fused.target.fused_budget
    size = sum(x.lowered.own_bytes for x in (*fused.kernels, *fused.helpers))
    if names:
        blocks = f" with the {len(fused.helpers)} blocks that they share" * bool(fused.helpers)
        yield f"Fused, in {size:,} bytes{blocks}: {', '.join(names)}."
    if left_out := ", ".join(name for name in candidates if name not in names):
        yield f"Left in C, where fusing does not pay within {budget:,} bytes: {left_out}."


def _gf_reasons(built: KernelSet, field: GaloisField) -> Iterator[str]:
    planes = "two planes of " * (field.planes == 2)
    lanes = f", in each of {field.lanes} lanes" * (field.lanes > 1)
    yield f"{field.stem}: {planes}{field.words} x {field.lane_bits} bits{lanes}."
    for kernel in built.kernels:
        if kernel.contract.name in ("fp_mul", "fp_sqrt", "fp_cbrt"):
            yield f"{field.own(kernel.contract.name)}: {kernel.score.method}."
    if built.helpers:
        yield "Kernels share unrolled blocks to save code."


def _reasons(
    built: KernelSet, options: Options, method: Method, rivals: list[Method]
) -> tuple[str, ...]:
    field, product = built.field, built.kernels[0]
    headroom = "sums may stay unreduced" if field.lazy else "the lazy kernels reduce"
    aim = "cheapest" if options.profile == "fast" else "smallest, for its speed,"
    name, tried = field.own(product.contract.name), len(product.candidates)
    beaten = " and ".join(x.name.capitalize() for x in rivals if x is not method)
    why = f"it gives a better {name} here than {beaten}" if beaten else "it was asked for"
    reasons = [
        f"{method.name.capitalize()} reduction, because {why}.",
        f"{'Montgomery' if field.montgomery else 'Plain'} form in {field.limbs} x "
        f"{field.word_bits} bits, with {field.headroom_bits} to spare, so {headroom}.",
        f"{name}: {product.score.method}"
        + (f" (the {aim} of {tried} candidates)." if tried > 1 else "."),
    ]
    if built.helpers:
        reasons.append("Kernels share unrolled blocks to save code; --unroll full avoids calls.")
    return tuple(reasons)
