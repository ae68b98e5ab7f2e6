"""Two generated folders that can be compared, and what each declares."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from limbsmith.emit.manifest import Manifest, read_manifest
from limbsmith.emit.pruning.items import public_functions
from limbsmith.errors import InputError
from limbsmith.spec.curve import Curve
from limbsmith.spec.families import FAMILIES
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text
from limbsmith.spec.wording import shown, spelt

_NAMING_KEYS = ("function",)  # of a spec: they leave the curve as it is


@dataclass(frozen=True)
class Prototype:
    """Types have no prefix, `const` or `*`."""

    returns: str
    types: tuple[str, ...]


@dataclass(frozen=True)
class Side:
    path: Path
    manifest: Manifest

    def symbol(self, name: str) -> str:
        """Say whose function this is, as both folders may have one prefix."""
        return f"{self.manifest.name}_{name} of {self.path}"

    @cached_property
    def prototypes(self) -> dict[str, Prototype]:
        """The public functions, by their names without the prefix."""
        prefix, header = self.manifest.name, self.path / f"{self.manifest.name}.h"
        try:
            text = header.read_text(encoding="utf-8", errors="replace")
        except OSError as error:
            raise InputError(f"{header} cannot be read: {error.strerror}.") from error

        def type_of(declaration: str) -> str:
            return "".join(re.findall(r"\b(?!const\b)\w+", declaration)[-2:-1]).removeprefix(
                f"{prefix}_"
            )

        def prototype(code: str) -> Prototype:
            head, _, parameters = code.rpartition("(")
            return Prototype(
                type_of(head), tuple(filter(None, map(type_of, parameters.split(","))))
            )

        return {name: prototype(x) for name, x in public_functions(text, prefix).items()}


def read_pair(first: Path, second: Path) -> tuple[Side, Side]:
    """A folder of a field alone may be compared with any other of its prime."""
    one, other = (Side(x, read_manifest(x)) for x in (first, second))
    if difference := _difference(one.manifest, other.manifest):
        what, *values = difference
        lines = [f"{first} and {second} cannot be compared: {what}."]
        lines += (f"{side.path}: {value}" for side, value in zip((one, other), values, strict=True))
        raise InputError("\n  ".join(lines))
    return one, other


def _field_text(curve: Curve) -> str:
    if not curve.terms:
        return f"p = {describe_prime(curve.p)}"
    return f"{field_text(curve.p, curve.terms[0][0])} modulo {polynomial_text(curve.terms)}"


def _difference(first: Manifest, second: Manifest) -> tuple[str, str, str] | None:
    one, other = first.curve, second.curve
    if one.terms or other.terms:  # one field has one curve
        same = (one.p, one.terms) == (other.p, other.terms)
        return None if same else ("their fields differ", _field_text(one), _field_text(other))
    if one.p != other.p:
        primes = (f"p = {describe_prime(x.p)}, of {x.p.bit_length()} bits" for x in (one, other))
        return "their primes differ", next(primes), next(primes)
    if not first.structure or not second.structure:
        return None
    if one.family != other.family:
        return "they have one prime, but are of different families", one.family, other.family
    family = FAMILIES[one.family]
    for key in (*family.required, *family.derived):
        values = one.value(key), other.value(key)
        if key not in _NAMING_KEYS and None not in values and values[0] != values[1]:
            texts = (f"{key} = {shown(spelt(x))}" for x in values)
            return (
                f"they have one prime, but their curves differ in {key}",
                next(texts),
                next(texts),
            )
    return None
