"""The families of a curve file: the keys that each takes, and how they give a `Curve`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from limbsmith.spec.curve import Curve
from limbsmith.spec.document.nodes import Value
from limbsmith.spec.entries.csidh import read_csidh_prime
from limbsmith.spec.entries.gf import read_gf_entry
from limbsmith.spec.entries.isogeny import read_isogeny_prime, read_sidh_curve
from limbsmith.spec.entries.ordinary import read_montgomery_curve, read_weierstrass_curve
from limbsmith.spec.entries.pairing import read_pairing_curve
from limbsmith.spec.spelling.numbers import prime_in


@dataclass(frozen=True)
class Entry:
    """An entry that has its family's required keys and no unknown ones."""

    id: str
    family: str
    given: Mapping[str, Value]
    test_primes: bool


@dataclass(frozen=True)
class Family:
    """Each key is also a `Curve.value`, from which the resolved spec is written."""

    required: tuple[str, ...]  # if there are none, any one of `derived` will do
    derived: tuple[str, ...]  # derived where absent, checked where given
    read: Callable[[Entry], Curve]
    caution: str = ""  # begins the caution of every entry, whatever that says itself
    synonyms: Mapping[str, str] = field(default_factory=dict)  # other words for keys
    defining: tuple[str, ...] = ()  # if only some of `derived` will do alone, these


def _prime_field(entry: Entry) -> Curve:
    return Curve(entry.id, entry.family, prime_in(entry.given["p"], test=entry.test_primes))


def _pairing_curve(entry: Entry) -> Curve:
    return read_pairing_curve(entry.id, entry.family, entry.given, entry.test_primes)


def _gf_entry(entry: Entry) -> Curve:
    return read_gf_entry(entry.id, entry.family, entry.given, entry.test_primes)


HASH_KEYS = ("hash_tag", "hash_g1", "hash_g2")  # optional: without them, the generic map is used
_PAIRING = Family(
    ("u",), ("p", "r", "b", "beta", "xi", "twist", "g1", "g2", *HASH_KEYS), _pairing_curve
)
PAIRING_FAMILIES = {"bn": _PAIRING, "bls12": _PAIRING}
ISOGENY_FAMILIES = {
    "isogeny": Family(("p",), (), lambda x: read_isogeny_prime(x.id, x.given, x.test_primes)),
    "sidh": Family(
        ("p",),
        ("ea", "eb", "A", "basis_a", "basis_b"),
        lambda x: read_sidh_curve(x.id, x.given, x.test_primes),
        "SIDH was broken in 2022: it is a workload, and gives no protection.",
    ),
    "csidh": Family(
        (),
        ("p", "ells"),
        lambda x: read_csidh_prime(x.id, x.given, x.test_primes),
        "The CSIDH action is not constant time: its time depends on the secret.",
    ),
}
_ORDERS = {"order": "r", "n": "r", "cofactor": "h"}
ORDINARY_FAMILIES = {
    "weierstrass": Family(
        ("p", "a", "b", "g", "r"),
        ("h",),
        lambda x: read_weierstrass_curve(x.id, x.given, x.test_primes),
        synonyms={**_ORDERS, "generator": "g", "g1": "g"},
    ),
    "montgomery": Family(
        ("p", "A", "x", "r"),
        ("h", "B", "function"),
        lambda x: read_montgomery_curve(x.id, x.given, x.test_primes),
        synonyms={**_ORDERS, "base": "x", "base_x": "x", "u": "x"},
    ),
}
_POLYNOMIALS = {"polynomial": "poly", "modulus": "poly", "f": "poly", "degree": "m"}
_GF = Family((), ("m", "poly"), _gf_entry, synonyms=_POLYNOMIALS)
_ETA = Family(
    (),
    ("m", "poly", "r", "h"),
    _gf_entry,
    "The eta-T pairings were broken in 2013-14 and lost their security: they are a workload, "
    "and give no protection.",
    {**_POLYNOMIALS, "cofactor": "h"},
    defining=_GF.derived,
)
ETA_FAMILIES = {"eta2": _ETA, "eta3": _ETA}
GF_FAMILIES = {"binary": _GF, "ternary": _GF, **ETA_FAMILIES}
FAMILIES = {
    "prime": Family(("p",), (), _prime_field),
    **PAIRING_FAMILIES,
    **ISOGENY_FAMILIES,
    **ORDINARY_FAMILIES,
    **GF_FAMILIES,
}
