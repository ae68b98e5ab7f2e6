"""The contract of every fused kernel, from the curve or the prime alone.

Each is written in the plainest way, and shares nothing with the formulas that the kernels follow.
A parameter is a row of elements of Fp, in the order of the members of its C type.
"""

from collections.abc import Mapping
from functools import cache

from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.ir.formula import Formula
from limbsmith.ir.fp2_contracts import Meaning, Symbol, fp2_meanings
from limbsmith.ir.isogeny_contracts import isogeny_meanings
from limbsmith.ir.ladder_contracts import ladder_meanings
from limbsmith.ir.tower_contracts import tower_meanings
from limbsmith.ir.unit_contracts import unit_meanings
from limbsmith.maths.field import Field
from limbsmith.maths.fp2 import Fp2
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.ordinary.curve import LadderCurve, OrdinaryCurve, WeierstrassCurve
from limbsmith.maths.pairing.curve import PairingCurve

# What a folder builds over its prime field.
Structure = PairingCurve | IsogenyParameters | OrdinaryCurve

_GROUPS = {"g1": 1, "g2": 2, "point": 1}
# The degree over Fp of each member of a C type.
MEMBERS: Mapping[str, tuple[int, ...]] = {
    "fp": (1,),
    "fp2": (2,),
    "fp6": (2,) * 3,
    "fp12": (2,) * 6,
    "fp12_line": (2,) * 3,  # y, x, c
    "pairing_scratch": (1, 1, 2, 2, 2, 2, 2),  # px, py, qx, qy, and T's x, y, z
    **{f"g{d}_jacobian": (d,) * 3 for d in (1, 2)},
    **{f"g{d}_affine": (d,) * 2 for d in (1, 2)},
    **{group: (d,) * 3 for group, d in _GROUPS.items()},
    **{f"{group}_rungs": (d,) * 7 for group, d in _GROUPS.items()},
    "xz": (2, 2),
    "xz_curve": (2, 2),  # U, V
    "xz_map": (2, 2, 2),  # XK + ZK, XK - ZK, 4 ZK^2
    "xz_pair": (2,) * 4,
    "ladder": (1,) * 4,  # X + Z and X - Z of two points
    "ladder_with_u": (1,) * 5,
    "bool": (1,),
}


@cache
def _meanings(structure: Structure, unit: bool) -> dict[str, Meaning]:
    if unit and isinstance(structure, PairingCurve | WeierstrassCurve | LadderCurve):
        return _meanings(structure, False) | dict(unit_meanings(structure))
    if isinstance(structure, PairingCurve):
        return dict((*fp2_meanings(), *tower_meanings(structure)))
    if isinstance(structure, OrdinaryCurve):
        return dict(ladder_meanings(structure)) if isinstance(structure, LadderCurve) else {}
    return dict((*fp2_meanings(), *isogeny_meanings())) if structure.degree == 2 else {}


def fusable(structure: Structure, unit: bool = False) -> tuple[str, ...]:
    """With the drop-in `unit` there are a few more."""
    return tuple(_meanings(structure, unit))


def member_names(x: Parameter) -> list[tuple[str, ...]]:
    """Return the names of the numbers in each member of a fused kernel's parameter."""
    names = iter(x.names)
    return [tuple(next(names) for _ in range(degree)) for degree in MEMBERS[x.type]]


@cache
def fused_contract(name: str, structure: Structure, field: Field) -> Contract:
    kernel, p = _meanings(structure, True)[name], field.p
    any_limbs = Range(field.radix, f"2^{field.limbs * field.word_bits}")
    bounds = Range(p, "p") if kernel.reduced or field.montgomery else any_limbs
    # Over Fp alone no imaginary part arises, so any beta will do.
    fp2 = Fp2(p, 0) if isinstance(structure, OrdinaryCurve) else structure.fp2
    parameters = {
        x: Parameter(x, type, field.limbs, bounds if i else None, parts=sum(MEMBERS[type]))
        if type != "bool"
        else Parameter(x, type, 0, Range(2, "2"))
        for i, (x, type) in enumerate(kernel.types.items())
    }

    def value(names: tuple[str, ...]) -> Symbol:
        return Symbol(fp2, *(*map(Formula.of, names), Formula())[:2])

    conditions = [x for x, type in kernel.types.items() if type == "bool"]

    def degree(names: tuple[str, ...]) -> int:
        return len(names) - sum(map(names.count, conditions))

    def output(part: str, formula: Formula) -> Output:
        """Stored values carry the factor once, so a product of d of them has it d - 1 too often."""
        factors = [
            pow(field.factor, 1 - d, p) for d in range(max(map(len, [(), *formula.terms])) + 1)
        ]
        terms = tuple((c * factors[degree(x)] % p, x) for x, c in formula.terms.items())
        return Output(part, bounds, terms, modulus=p)

    rows = [list(map(value, member_names(x))) for x in parameters.values() if x.requires]
    outputs = tuple(
        output(part, formula)
        for x, members in kernel.results(*rows).items()
        for names, new in zip(member_names(parameters[x]), members, strict=True)
        if new
        for part, formula in zip(names, (new.real, new.imaginary), strict=False)
    )
    return Contract(name, kernel.summary, tuple(parameters.values()), outputs)
