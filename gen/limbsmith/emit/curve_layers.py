"""All that the folder of a BN or BLS12 curve holds beyond its two prime fields."""

from collections.abc import Mapping

from limbsmith.emit.layer import Layer, joined
from limbsmith.maths.field import Field
from limbsmith.maths.pairing_curve import PairingCurve


def curve_layers(
    name: str, curve: PairingCurve, field: Field, costs: Mapping[str, float], small: bool
) -> Layer:
    """`costs` prices each kernel by its name. It chooses among methods, all of which are right."""
    return joined([])
