"""All that the folder of a prime for isogenies holds beyond its prime field."""

from collections.abc import Mapping
from itertools import pairwise
from math import isqrt, prod

from limbsmith.emit.layers.isogeny_self_test import self_test_layer
from limbsmith.emit.layers.layer import (
    Constant,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.emit.layers.tower import fp2_element, fp2_layer
from limbsmith.maths.field import Field, digits, words_for
from limbsmith.maths.isogeny.chain_plan import ChainPlan, chain_plan
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.isogeny.strategies import Strategy

_XZ_FILES = (
    "lib_xz.h",
    "lib_xz_curve.c",
    "lib_xz_point.c",
    "lib_xz_add.c",
    "lib_xz_mul.c",
    "lib_isogeny_odd.c",
)
_CHAIN_FILES = ("lib_steps.h", "lib_steps.c", "lib_first_steps.c", "lib_chain.c")


def isogeny_layers(
    name: str, parameters: IsogenyParameters, field: Field, costs: Mapping[str, float], small: bool
) -> Layer:
    """`costs` prices each kernel. It chooses the strategies, which change only the time."""
    layers = [Layer(read_runtime("isogeny", "xz_declarations.h"), copied("isogeny", _XZ_FILES), {})]
    if parameters.ells:
        layers.append(_csidh_layer(parameters, field))
    else:
        # The C has no sums of products, so exact sums would only add their offset.
        layers.insert(0, fp2_layer(field, parameters.beta, exact_sums=None))
        layers.append(_chain_layer(chain_plan(field.p, costs, small), field))
    if parameters.sides:
        layers.append(_sidh_layer(parameters, field))
    layers.append(self_test_layer(parameters, field, small))
    return joined(layers).named(name, fq="fp2" if parameters.degree == 2 else "fp")


def _chain_layer(plan: ChainPlan, field: Field) -> Layer:
    remark = "The most points that a chain saves. A build may define this: 1 is the naive strategy."
    items: Items = [Macro("LIB_CHAIN_SAVED", plan.saved, remark, overridable=True)]
    for degree, strategy in plan.strategies.items():
        rows = strategy.rows[: max(1, plan.saved - 1)]  # the last place needs no table
        table = [byte for row in rows for byte in _packed(row)]
        items += [
            Macro(
                f"LIB_STRATEGY{degree}_STEPS",
                len(strategy.descents) - 1,
                f"The strategy for steps of degree {degree}. lib_chain.c says how it is read.",
            ),
            Macro(f"LIB_STRATEGY{degree}_ROWS", len(rows)),
            Constant("uint8_t", f"lib_strategy{degree}", table, dimensions=f"[{len(table)}]"),
        ]
    return Layer(
        read_runtime("isogeny", "chain_declarations.h"),
        copied("isogeny", _CHAIN_FILES),
        constant_files("lib_chain", "chains of isogenies", field, items),
    )


def _packed(strategy: Strategy) -> bytes:
    rises = [b - a for a, b in pairwise(strategy.descents[2:])]
    return sum(bit << i for i, bit in enumerate(rises)).to_bytes(len(rises) // 8 + 1, "little")


def _sidh_layer(parameters: IsogenyParameters, field: Field) -> Layer:
    bases = [list(map(fp2_element, side.basis)) for side in parameters.sides]
    items: Items = [
        Constant("fp2", "lib_sidh_start", fp2_element(parameters.A), "A of the starting curve."),
        Constant("fp2", "lib_sidh_bases", bases, "x(P), x(Q), x(P - Q) of each side.", "[2][3]"),
    ]
    sizes = "".join(
        f"#define LIB_SIDH_E{x} {side.e}\n"
        f"#define LIB_SIDH_SECRET_{x}_BYTES {words_for(side.ell**side.e - 1, 8)}\n"
        for x, side in zip("AB", parameters.sides, strict=True)
    )
    return Layer(
        f"{sizes}\n{read_runtime('isogeny', 'sidh_declarations.h')}",
        copied("isogeny", ["lib_sidh.c"]),
        constant_files("lib_sidh", "SIDH", field, items),
    )


def _csidh_layer(parameters: IsogenyParameters, field: Field) -> Layer:
    p, ells = parameters.p, parameters.ells
    cofactor = (p + 1) // prod(ells)
    scalar = list(cofactor.to_bytes(words_for(cofactor, 8), "big"))
    enough = digits(isqrt(p) // 2, field.word_bits, field.limbs)
    items: Items = [
        Constant("uint16_t", "lib_csidh_primes", ells, "", "[LIB_CSIDH_PRIMES]", public=True),
        Constant("uint8_t", "lib_csidh_cofactor", scalar, "The rest of p + 1.", f"[{len(scalar)}]"),
        Constant("fp", "lib_csidh_enough", [enough], "sqrt(p) / 2, rounded down, as plain limbs."),
        Macro("LIB_CSIDH_TREE_DEPTH", (len(ells) - 1).bit_length() + 1, "Of a tree of the primes."),
    ]
    return Layer(
        f"#define LIB_CSIDH_PRIMES {len(ells)}\n\n"
        + read_runtime("isogeny", "csidh_declarations.h"),
        copied("isogeny", ["lib_csidh.c"]),
        constant_files("lib_csidh", "CSIDH", field, items),
    )
