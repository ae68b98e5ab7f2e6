"""The kernels that a request calls for: a set for each field of its folder."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from limbsmith.build import build_gf_kernels, build_kernels, build_scalar_kernels
from limbsmith.contest.kernel_set import KernelSet
from limbsmith.emit.choices import parse_choices
from limbsmith.emit.dropin.kernel_sets import with_unit
from limbsmith.emit.manifest import has_scalar_field
from limbsmith.emit.request import Request
from limbsmith.progress import Progress


@dataclass(frozen=True)
class KernelSets:
    base: KernelSet  # of the field that was asked for, with those fused over it
    scalar: KernelSet | None = None  # of a curve's scalar field
    lanes: KernelSet | None = None  # in the vertical form

    @property
    def each(self) -> tuple[KernelSet, ...]:
        """One for each file of kernels."""
        fields = [x for x in (self.base, self.scalar, self.lanes) if x]
        return tuple(x for x in (*fields, *(x.driven for x in fields), self.base.fused) if x)

    def without(self, left_out: Collection[str]) -> "KernelSets":
        return KernelSets(
            self.base.without(left_out),
            self.scalar and self.scalar.without(left_out),
            self.lanes and self.lanes.without(left_out),
        )


def build_kernel_sets(request: Request, progress: Progress | None = None) -> KernelSets:
    """`request` is as `kernel_request` gives it."""
    curve, target, options, fuse = request.curve, request.target, request.options, request.fuse
    if choice := request.gf:
        base, *lanes = (
            build_gf_kernels(x, target, options, choice, progress) for x in request.gf_layouts
        )
        return KernelSets(base, lanes=lanes[0] if lanes else None)
    structure, choices = request.structure, request.tailoring.choices
    sharing = parse_choices(choices).sharing if choices else None
    fused, small = structure if fuse else None, options.profile == "small"
    if unit := target.has_unit:
        options = replace(options, reduction="montgomery")
    base = build_kernels(
        curve.p, target, options, progress, fuse=None if unit else fused, sharing=sharing
    )
    base = with_unit(base, fused, small, progress) if unit else base
    if structure and not fuse:
        reason = f"No kernels are fused: {'none was chosen' if choices else '--no-fuse was given'}."
        base = replace(base, reasons=(*base.reasons, reason))
    if has_scalar_field(structure) and curve.r:
        scalar = build_scalar_kernels(curve.r, target, options, progress, sharing)
        return KernelSets(base, with_unit(scalar, None, small, progress) if unit else scalar)
    return KernelSets(base)
