"""The curve that the options of `limbsmith curve --family` ask for: given outright, or searched."""

from collections.abc import Mapping

from limbsmith.errors import InputError
from limbsmith.maths.isogeny.search import csidh_ells, sidh_prime
from limbsmith.maths.pairing.search import best_parameter
from limbsmith.progress import Progress
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_from_options
from limbsmith.spec.document.nodes import from_data
from limbsmith.spec.entries.isogeny import exponent_in
from limbsmith.spec.families import (
    GF_FAMILIES,
    ISOGENY_FAMILIES,
    ORDINARY_FAMILIES,
    PAIRING_FAMILIES,
)
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.wording import either

# Each family's options, and the sets of them that are enough to say which curve.
_OPTIONS = {
    **dict.fromkeys(PAIRING_FAMILIES, ("u", "bits", "b", "beta", "xi", "twist")),
    "isogeny": ("prime",),
    "sidh": ("prime", "bits", "ea", "eb"),
    "csidh": ("prime", "ells", "bits"),
    **dict.fromkeys(GF_FAMILIES, ("m", "poly")),
}
_ENOUGH: dict[str, list[tuple[str, ...]]] = {
    **{family: [("u",), ("bits",)] for family in PAIRING_FAMILIES},
    "isogeny": [("prime",)],
    "sidh": [("prime",), ("bits",), ("ea", "eb")],
    "csidh": [("prime",), ("ells",), ("bits",)],
    **{family: [("m",), ("poly",)] for family in GF_FAMILIES},
}
_CHOSEN_BY_A_SEARCH = ("u", "b", "xi", "prime", "ells")


def requested_curve(
    id: str, family: str, bits: int | None, options: Mapping[str, object], progress: Progress | None
) -> Curve:
    """Return the entry that the options make, not yet completed. None is an absent option."""
    if family.strip().lower() in ORDINARY_FAMILIES:
        raise InputError(
            f"A {family.strip().lower()} curve has too many keys for options.\n"
            "  Write them in a spec file, and run `limbsmith curve ID --spec FILE` to check it.\n"
            "  `limbsmith curve secp256r1` and `limbsmith curve curve25519` print examples."
        )
    families = [*PAIRING_FAMILIES, *ISOGENY_FAMILIES, *GF_FAMILIES]
    family = from_data(family, "--family").choice("curve family", families)
    given = {option: x for option, x in options.items() if x is not None}
    _check_combination(family, [*given, *["bits"] * (bits is not None)])
    if family in PAIRING_FAMILIES and bits is not None:
        beta = number_in(from_data(given["beta"], "--beta")) if "beta" in given else None
        given["u"] = best_parameter(family, bits, beta, progress)
    elif family == "csidh" and bits is not None:
        given["ells"] = csidh_ells(bits, progress)
    elif family == "sidh" and "prime" not in given:
        ea, eb = (
            exponent_in(from_data(given[key], f"--{key}"), ell) if key in given else None
            for key, ell in (("ea", 2), ("eb", 3))
        )
        given["prime"], given["ea"], given["eb"] = sidh_prime(bits, ea, eb, progress)
    return curve_from_options(id, family, given)


def _check_combination(family: str, given: list[str]) -> None:
    for option in given:
        if option not in _OPTIONS[family]:
            takers = either(name for name, options in _OPTIONS.items() if option in options)
            raise InputError(
                f"--{option} cannot be given with --family {family}: it is for {takers}."
            )
        if "bits" in given and option in _CHOSEN_BY_A_SEARCH:
            raise InputError(f"--{option} cannot be given with --bits: the search chooses it.")
    if not any(set(options) <= set(given) for options in _ENOUGH[family]):
        ways = (" with ".join(f"--{option}" for option in options) for options in _ENOUGH[family])
        raise InputError(f"Say which curve: --family {family} needs {either(ways)}.")
