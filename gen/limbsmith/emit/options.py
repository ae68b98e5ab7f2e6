"""Options given as text, by a user or by a manifest, checked against the values that exist."""

from difflib import get_close_matches
from typing import get_args, get_type_hints

from limbsmith.build import Options
from limbsmith.errors import InputError


def choices(option: str) -> tuple[str, ...]:
    return get_args(get_type_hints(Options)[option])


def parse_options(profile: str, reduction: str, unroll: str) -> Options:
    given = {"profile": profile, "reduction": reduction, "unroll": unroll}
    for option, value in given.items():
        known = choices(option)
        if value.lower() not in known:
            near = get_close_matches(value.lower(), known, 1)
            hint = f" Did you mean {near[0]}?" if near else ""
            raise InputError(f"The {option} {value!r} is not one of {', '.join(known)}.{hint}")
    # The loop has checked each value against its Literal type.
    return Options(**{option: value.lower() for option, value in given.items()})  # type: ignore[arg-type]
