"""The tables of `list`, and a prime as every command shows it."""

from collections.abc import Sequence

from limbsmith.cli.output import say, say_table
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_to_data
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text
from limbsmith.spec.target import Target
from limbsmith.spec.targets import target_to_data

_WIDEST_PRIME = 36  # in a listing


def show_prime(name: str, p: int) -> None:
    say(f"{name}: p = {describe_prime(p)} ({p.bit_length()} bits)")
    if describe_prime(p) != hex(p):
        say(f"{' ' * len(name)}    = {p:#x}")


def curves_data(curves: Sequence[Curve]) -> list[dict[str, object]]:
    return [{"id": c.id, "bits": _bits(c), "p": hex(c.p), **curve_to_data(c)} for c in curves]


def _bits(curve: Curve) -> int:
    """Of the largest element, counted as a number."""
    largest: int = curve.p ** (curve.m or 1) - 1
    return largest.bit_length()


def show_curves(curves: Sequence[Curve]) -> None:
    def prime(curve: Curve) -> str:
        text = field_text(curve.p, curve.m) if curve.m else describe_prime(curve.p)
        return text if len(text) <= _WIDEST_PRIME else f"{curve.p:#x}"[:18] + "..."

    def remarks(curve: Curve) -> str:
        modulus = f"Modulo {polynomial_text(curve.terms)}" if curve.terms else ""
        security = curve.security and f"Security: {curve.security.rstrip('.')}"
        return ". ".join(filter(None, [modulus, curve.note.rstrip("."), security, curve.caution]))

    rows = ((c.id, c.family, str(_bits(c)), prime(c), remarks(c)) for c in curves)
    say_table(("id", "family", "bits", "p", "note"), rows, numeric=(2,))


def targets_data(targets: Sequence[Target]) -> list[dict[str, object]]:
    return [target_to_data(target) for target in targets]


def show_targets(targets: Sequence[Target]) -> None:
    rows = ((t.id, t.word_bits, ", ".join(t.aliases) or None, t.description) for t in targets)
    say_table(("target", "limb", "also accepted", "description"), rows, numeric=(1,))
