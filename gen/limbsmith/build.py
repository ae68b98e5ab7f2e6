"""Builds the kernels of a field: sets the limits of a contest, and has the candidates offered."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from limbsmith.collector import no_garbage_collection
from limbsmith.contest.judge import SMALL_SLOWDOWN, Contest
from limbsmith.contest.kernel_set import KernelSet
from limbsmith.contest.reasons import field_reasons, fusion_reasons, gf_reasons
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import Structure, fusable
from limbsmith.ir.kernel_file import KernelFile, field_file, fused_file
from limbsmith.isa.base import Isa
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.catalogue import family_for, fitting_methods, offer_kernels
from limbsmith.kernels.fused.catalogue import obstacle, offer_fused
from limbsmith.kernels.gf.catalogue import offer_gf_kernels
from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.kernels.gf.workshop import GfWorkshop
from limbsmith.kernels.products import offer_strip
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.progress import Progress
from limbsmith.spec.target import Target

# Up to this size, `fast` kernels are straight-line code whatever the target's budget.
STRAIGHT_BITS = 640
# Under `small`: the most code that is worth unrolling in one block, unless the family's least
# block is longer.
_SMALL_BLOCK_BYTES = 400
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
    slowdown: float = SMALL_SLOWDOWN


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
    field, isa = Field(p, target.word_bits, stem=stem), isa or isa_for(target)
    small = options.profile == "small"
    unlimited = options.unroll == "full" or (not small and p.bit_length() <= STRAIGHT_BITS)
    budget = float("inf") if unlimited else target.size_budget
    sharing = sharing or Sharing()
    judge = Contest(isa, target, small, budget, sharing.slowdown)
    family = family_for(target)
    usual = max(_SMALL_BLOCK_BYTES, family.small_block * family.bytes_per_product)
    straight_bytes = (sharing.block_bytes or usual) if small and not unlimited else budget
    never_calls = options.unroll == "full"
    shop = Workshop(field, target, isa, family, judge, small, straight_bytes, never_calls)
    candidates = fusable(fuse) if fuse else ()
    begin = _announcer(field, len(field_contracts(field)) + len(candidates), progress)
    with no_garbage_collection():
        winners = offer_kernels(shop, methods, begin)
        shop = replace(shop, field=replace(field, montgomery=winners.method.montgomery))
        built = judge.gathered(field_file(shop.field), winners.method.name)
        reasons = field_reasons(built, small, winners.method, methods)
        if fuse and (why_not := obstacle(shop, winners, fuse)):
            reasons += (f"No kernels are fused: {why_not}.",)
        elif fuse:
            names = offer_fused(shop, winners, fuse, begin)
            fused = judge.gathered(fused_file(names, fuse, shop.field), winners.method.name)
            reasons += tuple(fusion_reasons(fused, candidates))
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
    judge = Contest(isa, target, small, budget)
    straight_bytes = _SMALL_GF_BLOCK_BYTES if small and options.unroll != "full" else budget
    with no_garbage_collection():
        shop = GfWorkshop(field, target, isa, choice, judge, small, straight_bytes)
        offer_gf_kernels(shop, _announcer(field, len(file.contracts), progress))
    built = judge.gathered(file, "sparse")
    reasons = tuple(gf_reasons(built, field))
    return replace(built, reasons=reasons, constant_time=choice.constant_time)


def build_strip(field: Field, target: Target, limbs: int) -> KernelSet:
    """Return one public kernel, r += a * b, where a has this many limbs and b has one."""
    isa, unlimited = isa_for(target), float("inf")
    judge = Contest(isa, target, False, unlimited)
    shop = Workshop(field, target, isa, family_for(target), judge, False, unlimited, True)
    contract = offer_strip(shop, limbs, 1, public=True)
    file = KernelFile(field.stem, field, {contract.name: contract})
    return KernelSet(file, "", target, isa, (judge.kernel(contract.name),), (), ())


def _announcer(field: Field, total: int, progress: Progress | None) -> Callable[[str], None]:
    """Return what is told the name of each kernel as it is begun."""
    begun = count()

    def begin(name: str) -> None:
        if progress:
            progress(field.own(name), next(begun), total)

    return begin
