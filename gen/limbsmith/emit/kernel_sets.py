"""The kernels that a request calls for: a set for each field of its folder."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from limbsmith.build import (
    KernelSet,
    build_gf_kernels,
    build_kernels,
    build_scalar_kernels,
)
from limbsmith.emit.choices import parse_choices
from limbsmith.emit.manifest import has_scalar_field
from limbsmith.emit.request import Request
from limbsmith.emit.selection import selected_kernels
from limbsmith.progress import Progress


@dataclass(frozen=True)
class KernelSets:
    base: KernelSet  # of the field that was asked for, with those fused over it
    scalar: KernelSet | None = None  # of a curve's scalar field
    lanes: KernelSet | None = None  # in the vertical form

    @property
    def each(self) -> tuple[KernelSet, ...]:
        """One for each file of kernels."""
        return tuple(x for x in (self.base, self.scalar, self.lanes, self.base.fused) if x)

    def without(self, left_out: Collection[str]) -> "KernelSets":
        return KernelSets(
            selected_kernels(self.base, left_out),
            self.scalar and selected_kernels(self.scalar, left_out),
            self.lanes and selected_kernels(self.lanes, left_out),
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
    base = build_kernels(
        curve.p, target, options, progress, fuse=structure if fuse else None, sharing=sharing
    )
    if structure and not fuse:
        reason = f"No kernels are fused: {'none was chosen' if choices else '--no-fuse was given'}."
        base = replace(base, reasons=(*base.reasons, reason))
    if has_scalar_field(structure) and curve.r:
        return KernelSets(base, build_scalar_kernels(curve.r, target, options, progress, sharing))
    return KernelSets(base)
