"""The command and the spec files that make a folder again, with nothing but the folder."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass

from limbsmith.build import Options
from limbsmith.emit.gf_options import gf_words
from limbsmith.emit.request import Request
from limbsmith.emit.tailoring import UNTAILORED
from limbsmith.errors import InputError
from limbsmith.ir.fused_contracts import fusable
from limbsmith.maths.completion import completed
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_to_data, find_curve
from limbsmith.spec.families import ETA_FAMILIES, GF_FAMILIES
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.polynomials import polynomial_text
from limbsmith.spec.target import Target
from limbsmith.spec.targets import load_targets, target_to_data


@dataclass(frozen=True)
class Recipe:
    command: str  # to be run inside the folder
    files: Mapping[str, str]  # the user's own curve and target, which the command reads


def recipe(request: Request) -> Recipe:
    """Depend only on what the request means, so that every spelling of it gives the same bytes."""
    subject, curve_file = _subject(request.name, request.curve)
    core, target_file = _core(request.name, request.target)
    words = ["limbsmith", "gen", *subject, *core, *_options(request), "-o", "."]
    return Recipe(shlex.join(words), curve_file | target_file)


def _subject(name: str, curve: Curve) -> tuple[list[str], dict[str, str]]:
    """Return the words that name the curve and the prefix, and the file that they need."""
    words: list[str] = []
    files = {}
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
    return words, files


def _core(name: str, target: Target) -> tuple[list[str], dict[str, str]]:
    if load_targets().get(target.id) == UNTAILORED.limit(target):
        return ["--target", target.id], {}
    entry = {key: value for key, value in target_to_data(target).items() if key != "id"}
    file = f"{name}_target.yaml"
    words = ["--target", target.id, "--targets", file]
    return words, {file: _spec_file("targets", target.id, entry)}


def _options(request: Request) -> list[str]:
    """Return those that differ from their defaults, and have an effect."""
    curve, target, words = request.curve, request.target, []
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
    return words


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
