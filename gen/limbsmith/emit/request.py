"""What a user asked for."""

from dataclasses import dataclass, replace

from limbsmith.build import Options
from limbsmith.emit.choices import Choices, parse_choices
from limbsmith.emit.gf_options import is_provable
from limbsmith.emit.manifest import structure_of
from limbsmith.emit.tailoring import UNTAILORED, Tailoring
from limbsmith.ir.fused_contracts import Structure
from limbsmith.kernels.gf.choice import GfChoice, layouts
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.curve import Curve
from limbsmith.spec.families import ETA_FAMILIES
from limbsmith.spec.target import Target


@dataclass(frozen=True)
class Request:
    name: str
    curve: Curve
    target: Target
    options: Options
    field_only: bool
    prove: bool = True
    fuse: bool = True
    tailoring: Tailoring = UNTAILORED
    gf: GfChoice | None = None  # None: the field is prime

    def __post_init__(self) -> None:
        """The target takes its limits from the tailoring, and that its names of registers."""
        target = self.tailoring.limit(self.target)
        tailoring = replace(self.tailoring, reserve=target.limits.reserved)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "tailoring", tailoring)

    @property
    def provable(self) -> bool:
        if self.gf:
            return is_provable(self.curve.p, self.target, self.gf)
        return self.target.isa != "c"

    @property
    def proved(self) -> bool:
        return self.prove and self.provable

    @property
    def gf_layouts(self) -> tuple[GaloisField, ...]:
        """That of single elements, and then that of lanes. A prime field has neither."""
        terms = self.curve.terms
        return layouts(self.curve.p, terms, self.target, self.gf) if self.gf and terms else ()

    @property
    def has_eta(self) -> bool:
        return self.curve.family in ETA_FAMILIES and not self.field_only

    @property
    def structure(self) -> Structure | None:
        return None if self.field_only else structure_of(self.curve)


def kernel_request(request: Request) -> Request:
    """Return the request as the kernels see it: a budget may choose theirs apart from the C's."""
    if request.tailoring.choices is None:
        return request
    choices, target = parse_choices(request.tailoring.choices), request.target
    fast = choices.kernels == "fast"
    fuses = target.has_unit or (fast and request.options.profile == "fast" and choices.fused != 0)
    # With the drop-in unit the folder's profile says which kernels are programs, so it stays.
    profile = request.options.profile if target.has_unit else "fast" if fast else "small"
    return replace(
        request,
        target=replace(target, fused_budget=choices.fused or target.fused_budget),
        options=replace(request.options, profile=profile),
        fuse=request.fuse and fuses,
        tailoring=replace(request.tailoring, choices=str(Choices(choices.kernels))),
    )
