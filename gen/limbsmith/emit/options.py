"""Options given as text, by a user or by a manifest, checked against the values that exist."""

from collections.abc import Sequence
from typing import TypeVar, get_args, get_type_hints

from limbsmith.build import Options
from limbsmith.errors import InputError
from limbsmith.spec.wording import either, unknown

Choice = TypeVar("Choice", bound=str)


def one_of(what: str, given: str, known: Sequence[Choice]) -> Choice:
    """Return the choice that `given` spells, in any letter case."""
    for choice in known:
        if choice == given.lower():
            return choice
    raise InputError(unknown(what, given, known, f"Expected {either(known)}."))


def parse_options(profile: str, reduction: str, unroll: str) -> Options:
    types = get_type_hints(Options)
    return Options(
        one_of("profile", profile, get_args(types["profile"])),
        one_of("reduction", reduction, get_args(types["reduction"])),
        one_of("unroll", unroll, get_args(types["unroll"])),
    )
