"""What a user asked for, and how to ask for it again with nothing but the folder."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace

from limbsmith.build import Options
from limbsmith.emit.choices import Choices, parse_choices
from limbsmith.emit.gf_options import gf_words, is_provable
from limbsmith.emit.manifest import structure_of
from limbsmith.emit.tailoring import UNTAILORED, Tailoring
from limbsmith.errors import InputError
from limbsmith.ir.fused_contracts import Structure, fusable
from limbsmith.kernels.gf.choice import GfChoice, layouts
from limbsmith.maths.derive_curve import completed
from limbsmith.maths.gf import GaloisField
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_to_data, find_curve
from limbsmith.spec.describe import describe_prime
from limbsmith.spec.families import ETA_FAMILIES, GF_FAMILIES
from limbsmith.spec.gf_text import polynomial_text
from limbsmith.spec.target import Target
from limbsmith.spec.targets import load_targets, target_to_data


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
    return replace(
        request,
        target=replace(target, fused_budget=choices.fused or target.fused_budget),
        options=replace(request.options, profile="fast" if fast else "small"),
        fuse=request.fuse and fuses,
        tailoring=replace(request.tailoring, choices=str(Choices(choices.kernels))),
    )


@dataclass(frozen=True)
class Recipe:
    command: str  # to be run inside the folder
    files: Mapping[str, str]  # the user's own curve and target, which the command reads


def recipe(request: Request) -> Recipe:
    """Depend only on what the request means, so that every spelling of it gives the same bytes."""
    name, curve, target = request.name, request.curve, request.target
    words, files = ["limbsmith", "gen"], {}
    if _is_built_in(curve):
        words += [curve.id]
    elif curve == Curve(name, "prime", curve.p):
        words += ["--prime", describe_prime(curve.p)]
    elif curve.terms and curve == _bare_gf_curve(name, curve):
        words += ["--field", f"{curve.p}^{curve.m}", "--poly", polynomial_text(curve.terms)]
        words += ["--family", curve.family] * (curve.family in ETA_FAMILIES)
    else:
        files[f"{name}_curve.yaml"] = _spec_file("curves", curve.id, curve_to_data(curve))
        words += [curve.id, "--spec", f"{name}_curve.yaml"]
    if {"--prime", "--field"} & {*words} or name != curve.id:
        words += ["--name", name]

    words += ["--target", target.id]
    if load_targets().get(target.id) != UNTAILORED.limit(target):
        entry = {key: value for key, value in target_to_data(target).items() if key != "id"}
        files[f"{name}_target.yaml"] = _spec_file("targets", target.id, entry)
        words += ["--targets", f"{name}_target.yaml"]

    if request.field_only and curve.family not in ("prime", "binary", "ternary"):
        words += ["--field-only"]
    defaults = asdict(Options())
    for option, value in asdict(request.options).items():
        if value != defaults[option]:
            words += [f"--{option}", value]
    may_fuse = request.structure and fusable(request.structure, target.has_unit)
    would_fuse = target.has_unit or (target.isa != "c" and request.options.profile == "fast")
    if not request.fuse and may_fuse and would_fuse:
        words += ["--no-fuse"]
    words += gf_words(request.gf, target) if request.gf else []
    words += request.tailoring.words()
    if not request.prove and request.provable:
        words += ["--no-prove"]
    return Recipe(shlex.join([*words, "-o", "."]), files)


def _bare_gf_curve(name: str, curve: Curve) -> Curve:
    """Return what --field, --poly and --family would make of it."""
    caution = GF_FAMILIES[curve.family].caution
    bare = Curve(name, curve.family, curve.p, caution=caution, m=curve.m, terms=curve.terms)
    return completed(bare)


def _is_built_in(curve: Curve) -> bool:
    try:
        return completed(find_curve(curve.id)) == completed(curve)
    except InputError:
        return False


def _spec_file(section: str, id: str, entry: Mapping[str, object]) -> str:
    lines = [
        "# SPDX-License-Identifier: MIT-0",
        "# The entry that this folder was generated from, with every key resolved.",
        *_yaml_lines({"format": 1, section: {_scalar(id): entry}}),
    ]
    return "\n".join(lines) + "\n"


def _yaml_lines(mapping: Mapping[str, object]) -> Iterator[str]:
    for key, value in mapping.items():
        if isinstance(value, Mapping):
            yield f"{key}:"
            yield from (f"  {line}" for line in _yaml_lines(value))
        else:
            yield f"{key}: {_scalar(value)}"


def _scalar(value: object) -> str:
    """JSON is YAML, except that YAML has no surrogate pairs."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)
