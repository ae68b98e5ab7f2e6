"""All that the folder of a BN or BLS12 curve holds beyond its two prime fields."""

from collections.abc import Mapping

from limbsmith.emit.layers.groups import group_layer
from limbsmith.emit.layers.layer import Layer, joined
from limbsmith.emit.layers.pairing import pairing_layer
from limbsmith.emit.layers.tower import fp2_layer, tower_layer
from limbsmith.maths.field import Field
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.tower_plan import TowerPlan


def curve_layers(
    name: str, curve: PairingCurve, field: Field, costs: Mapping[str, float], small: bool
) -> Layer:
    """`costs` prices each kernel, and fp_inv. It chooses among methods, all of which are right."""
    plan = TowerPlan(curve, field, costs, small)
    return joined(
        [
            fp2_layer(field, curve.beta, plan.exact_sums, plan.narrow_sums).named(name),
            tower_layer(plan).named(name),
            group_layer(name, curve, field, small),
            pairing_layer(plan).named(name),
        ]
    )
