"""The description of a prime or a curve. docs/specs.md documents each key."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from limbsmith.errors import InputError
from limbsmith.spec.spelling.polynomials import polynomial_text

Pair = tuple[int, int]
Triple = tuple[Pair, Pair, Pair]  # x(P), x(Q) and x(P - Q)
Scalar = int | Pair  # of Fp or of Fp2


@dataclass(frozen=True)
class SwuEntry:
    """A curve for the simplified SWU map, and its isogeny in one of two forms."""

    A: Scalar
    B: Scalar
    Z: Scalar
    kernel: tuple[Scalar, ...]  # polynomials are listed from degree 0 up
    scale: Scalar | None
    x_num: tuple[Scalar, ...]
    x_den: tuple[Scalar, ...]
    y_num: tuple[Scalar, ...]
    y_den: tuple[Scalar, ...]

    def given(self) -> dict[str, object]:
        return {key: x for key, x in asdict(self).items() if x not in ((), None)}


@dataclass(frozen=True)
class Curve:
    id: str
    family: str  # a key of families.FAMILIES
    p: int
    note: str = ""  # a one-line description
    caution: str = ""  # a sentence for everyone who uses the generated folder
    u: int | None = None  # bn and bls12: the parameter that gives p and r
    r: int | None = None  # the prime order of the pairing's groups, or of the generator
    # bn and bls12: None where absent, and unchecked until maths.pairing.derive has seen them.
    b: int | None = None  # b, beta and the parts of xi are the residues that lie nearest to 0
    beta: int | None = None
    xi: Pair | None = None
    twist: str | None = None
    g1: Pair | None = None  # coordinates are in [0, p), and all zero for infinity
    g2: tuple[Pair, Pair] | None = None
    hash_tag: str | None = None  # these three are never derived
    hash_g1: SwuEntry | None = None
    hash_g2: SwuEntry | None = None
    security: str = ""  # a published estimate, with its source
    # sidh and csidh: None where absent. The curve and bases wait for maths.isogeny.derive's check.
    ea: int | None = None  # p = f * 2^ea * 3^eb - 1
    eb: int | None = None
    A: Pair | None = None  # y^2 = x^3 + A x^2 + x
    basis_a: Triple | None = None  # x(P), x(Q) and x(P - Q)
    basis_b: Triple | None = None
    ells: tuple[int, ...] | None = None
    # weierstrass and montgomery, with b and r. maths.ordinary.derive checks the points and h.
    a: int | None = None  # in a montgomery curve, a and b are the keys A and B
    g: Pair | None = None
    x: int | None = None
    h: int | None = None
    function: str | None = None  # such as x25519
    # binary, ternary, eta2 and eta3, whose p is the characteristic. The last two may have r and h.
    m: int | None = None
    terms: tuple[Pair, ...] | None = None  # of the key poly: exponent and 1 or -1, highest first
    # Where each key was written, such as "curves.yaml:7: toy.xi".
    places: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    def value(self, key: str) -> object:
        if key == "poly":
            return self.terms and polynomial_text(self.terms)
        value = getattr(self, key.lower() if self.family == "montgomery" else key)
        return value.given() if isinstance(value, SwuEntry) else value

    def error(self, key: str, message: str) -> InputError:
        return InputError(f"{self.places.get(key, f'{self.id}.{key}')}: {message}")


def nearest_residue(a: int, p: int) -> int:
    return (a + p // 2) % p - p // 2
