"""Lists curves and targets, and finds the curve that a command's arguments name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from limbsmith.api.paths import PathLike, optional_path
from limbsmith.errors import InputError
from limbsmith.maths.completion import completed
from limbsmith.maths.derive_options import requested_curve
from limbsmith.progress import Progress
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import find_curve, gf_curve, load_curves, prime_curve
from limbsmith.spec.names import check_name
from limbsmith.spec.target import Target
from limbsmith.spec.targets import load_targets


def list_curves(spec: PathLike | None = None) -> list[Curve]:
    """Return the built-in primes and curves, and those of `spec`."""
    return list(load_curves(optional_path(spec, "spec file")).values())


def list_targets(targets: PathLike | None = None) -> list[Target]:
    """Return the built-in targets, and those of the file `targets`."""
    return list(load_targets(optional_path(targets, "targets file")).values())


def derive_curve(
    id: str | None = None,
    *,
    family: str | None = None,
    u: str | int | None = None,
    bits: int | None = None,
    name: str | None = None,
    b: str | int | None = None,
    beta: str | int | None = None,
    xi: str | tuple[int, int] | None = None,
    twist: str | None = None,
    spec: PathLike | None = None,
    progress: Progress | None = None,
    prime: str | int | None = None,
    ea: str | int | None = None,
    eb: str | int | None = None,
    ells: str | Sequence[int] | None = None,
    m: str | int | None = None,
    poly: str | None = None,
    field: str | None = None,
) -> Curve:
    """Return a curve with every key derived or checked: of `id`, the options, or a search.

    Each argument is the option of `limbsmith curve` with the same name.
    """
    keys: dict[str, object] = {"u": u, "b": b, "beta": beta, "xi": xi, "twist": twist}
    keys |= {"prime": prime, "ea": ea, "eb": eb, "ells": ells, "m": m, "poly": poly}
    name = None if name is None else check_name(name)
    if id is not None:
        given = {"family": family, "bits": bits, "field": field, **keys}
        _refuse_with(f"the id {id!r}", "its entry has the keys", **given)
        curve = find_curve(id, optional_path(spec, "spec file"))
    elif family is None and field is None:
        raise InputError(
            "Say which curve: an id, --field, or --family with --u, --prime, --ells or --bits.\n"
            "  For example: limbsmith curve --family bn --bits 446 --name mine"
        )
    else:
        _refuse_with("--family" if field is None else "--field", "it only supplies ids", spec=spec)
        if field is not None:
            _refuse_with("--field", "that gives M too", m=m)
            named = gf_curve(field, None, "new", family)
            family, keys["m"] = named.family, named.m
        assert family is not None
        curve = requested_curve(name or "new", family, bits, keys, progress)
        name = name or f"new_{curve.family}_{curve.m or curve.p.bit_length()}"
    if progress and curve.family == "sidh":
        progress("Deriving or checking the curve and its bases", 0, 1)
    return replace(completed_with_progress(curve, progress), id=name or curve.id)


def completed_with_progress(curve: Curve, progress: Progress | None) -> Curve:
    if progress and curve.m and not curve.terms:
        progress("Searching for an irreducible polynomial", 0, 1)
    return completed(curve)


def curve_to_generate(
    id: str | None,
    prime: str | int | None,
    field: str | None,
    poly: str | None,
    family: str | None,
    name: str | None,
    spec: PathLike | None,
) -> Curve:
    """Return the entry that `gen` names. Over GF(2^m) or GF(3^m) it is not yet completed."""
    if field is None and poly is None:
        return _curve(id, prime, family, name, optional_path(spec, "spec file"))
    return _gf_curve(id, prime, field, poly, family, name, spec)


def _curve(
    id: str | None, prime: str | int | None, family: str | None, name: str | None, spec: Path | None
) -> Curve:
    if prime is None:
        if id is None:
            raise InputError(
                "Say which field to generate: an id, or --prime with --name.\n"
                "  For GF(2^m) or GF(3^m), --field takes the place of --prime.\n"
                "  For example: limbsmith gen p256 -o p256\n"
                "  `limbsmith list curves` shows the ids."
            )
        _refuse_with(f"the id {id!r}", "its entry has one", family=family)
        curve = find_curve(id, spec)
        return curve if curve.m else completed(curve)
    if id is not None:
        raise InputError(
            f"Give an id or --prime, not both: found the id {id!r}.\n"
            "  If that is part of the prime, put the whole expression in quotes."
        )
    if spec is not None:
        raise InputError("--spec supplies ids, so it has no use with --prime. Give one of them.")
    # A fault in the prime is the more useful thing to hear of, so it is read first.
    expression = hex(prime) if isinstance(prime, int) else prime
    curve = prime_curve(expression, "p", "prime" if family is None else family)
    if name is None:
        raise InputError(
            "--prime needs --name, the prefix of every symbol and file: --name myfield"
        )
    return completed(replace(curve, id=check_name(name)))


def _gf_curve(
    id: str | None,
    prime: str | int | None,
    field: str | None,
    poly: str | None,
    family: str | None,
    name: str | None,
    spec: PathLike | None,
) -> Curve:
    option = "--poly" if field is None else "--field"
    if id is not None:
        raise InputError(
            f"Give an id or {option}, not both: found the id {id!r}.\n"
            f"  If that is part of the value of {option}, put the whole value in quotes."
        )
    _refuse_with(option, "give one field", prime=prime)
    _refuse_with(option, "it only supplies ids", spec=spec)
    curve = gf_curve(field, poly, "gf", family)
    if name is None:
        raise InputError(
            f"{option} needs --name, the prefix of every symbol and file: --name myfield"
        )
    return replace(curve, id=check_name(name))


def _refuse_with(choice: str, reason: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None:
            raise InputError(f"--{option} cannot be given with {choice}: {reason}.")
