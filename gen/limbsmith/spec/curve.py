"""The description of a prime or a curve. docs/specs.md documents each key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Curve:
    id: str
    family: str  # a key of families.FAMILIES
    p: int
    note: str = ""  # a one-line description
    caution: str = ""  # a sentence for everyone who uses the generated folder
    u: int | None = None  # bn and bls12: the parameter that gives p and r
    r: int | None = None  # bn and bls12: the prime order of the pairing's groups
