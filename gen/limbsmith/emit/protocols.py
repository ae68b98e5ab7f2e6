"""--protocols: the names that it takes, and what each one stands on."""

from collections.abc import Iterable

from limbsmith.errors import InputError
from limbsmith.spec.wording import either, nearest, shown

# Each comes after those that it needs.
PROTOCOLS: dict[str, tuple[str, ...]] = {
    "hash-to-curve": (),
    "bls": ("hash-to-curve",),
    "bb-signature": (),
    "bb-kem": (),
    "kp-kem": (),
    "group-signature": (),
}


def parse_protocols(names: Iterable[str]) -> tuple[str, ...]:
    """Return those named and those that they need, in the table's order. "all" names each."""
    wanted: set[str] = set()
    for given in names:
        name = given.lower().replace("_", "-")
        if name == "all":
            wanted.update(PROTOCOLS)
        elif name in PROTOCOLS:
            wanted.update((name, *PROTOCOLS[name]))
        else:
            advice = either(nearest(name, PROTOCOLS) or [*PROTOCOLS, "all"])
            raise InputError(f"--protocols: '{shown(given)}' is not a protocol.\n  Try {advice}.")
    return tuple(x for x in PROTOCOLS if x in wanted)
