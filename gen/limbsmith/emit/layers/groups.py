"""G1, G2 and GT: the hand-written runtime, with the constants and the choices of one curve."""

from dataclasses import dataclass

from limbsmith.emit.layers.layer import (
    Constant,
    Element,
    Initialiser,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.maths.field import Field, digits, words_for
from limbsmith.maths.pairing import endomorphisms
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.scalar_split import ScalarSplit, scalar_split

_POINT_FILES = (
    "ec_formulas.h",
    "ec_internal.h",
    "ec_add.c",
    "ec_encode.c",
    "ec_jacobian.c",
    "ec_msm_vartime.c",
    "ec_mul.c",
    "ec_mul_on_curve.c",
    "ec_point.c",
    "ec_subgroup.c",
    "ec_table.c",
)
_SHARED_FILES = (
    "lib_groups.h",
    "lib_columns.c",
    "lib_gt.c",
    "lib_gt_encode.c",
    "lib_gt_pow.c",
    "lib_gt_subgroup.c",
)

# The stack that a function may give to tables of points under `fast`, by the width of a limb.
_TABLE_BYTES = {32: 4096, 64: 24576}
_TABLE_ELEMENTS = 17  # eight points with one denominator
_MOST_TERMS = 16  # with so many, the shared doublings are a tenth of the work at most
_SMALL_BUCKET_BITS = 2


@dataclass(frozen=True)
class _Group:
    name: str
    degree: int  # of the field of coordinates, over Fp
    cofactor: int
    b: Initialiser
    generator: Initialiser
    omega: int
    test_is_exact: bool


def point_declarations(own: str) -> str:
    """Return what the points of every curve offer, and then a family's `own`."""
    return "\n".join([read_runtime("curve", "point_declarations.h"), own])


def group_layer(name: str, curve: PairingCurve, field: Field, small: bool) -> Layer:
    layers = [
        Layer(
            point_declarations(read_runtime("curve", "group_declarations.h")),
            copied("curve", _POINT_FILES),
            constant_files("ec", group.name.upper(), field, _items(group, curve, field, small)),
        ).named(name, ec=group.name, fq="fp" if group.degree == 1 else "fp2")
        for group in (_g1(curve), _g2(curve))
    ]
    shared = Layer(
        read_runtime("curve", "gt_declarations.h"),
        copied("curve", _SHARED_FILES),
        constant_files("lib_group", "the three groups", field, _shared_items(curve, field, small)),
    )
    return joined([*layers, shared.named(name)])


def _g1(curve: PairingCurve) -> _Group:
    return _Group(
        "g1",
        1,
        curve.h1,
        Element(curve.b),
        [Element(x) for x in curve.g1],
        endomorphisms.g1_omega(curve),
        curve.h1 == 1 or endomorphisms.g1_test_is_exact(curve),
    )


def _g2(curve: PairingCurve) -> _Group:
    return _Group(
        "g2",
        2,
        curve.h2,
        [Element(c) for c in curve.b_twist],
        [[Element(c) for c in x] for x in curve.g2],
        endomorphisms.g2_omega(curve),
        endomorphisms.g2_test_is_exact(curve),
    )


def _items(group: _Group, curve: PairingCurve, field: Field, small: bool) -> Items:
    element_bytes = group.degree * field.limbs * field.word_bits // 8
    room = 0 if small else _TABLE_BYTES[field.word_bits] // element_bytes
    split = scalar_split(curve.p, curve.r, 2 * group.degree)
    splits = not small and split.has_finite_table
    items: Items = [
        Macro("EC_DEGREE", group.degree, "The degree of the field of coordinates, over Fp."),
        Constant("fq", "ec_b", group.b, "The curve is y^2 = x^3 + b."),
        Constant("fq", "ec_generator_xy", group.generator, dimensions="[2]"),
        Constant("fp", "ec_omega", Element(group.omega), "(omega x, -y) is [p^2] (x, y)."),
        Macro(
            "EC_HAS_COFACTOR",
            int(group.cofactor > 1),
            "Whether the curve has points outside the subgroup, and whether one has order 2.",
        ),
        Macro("EC_HAS_EVEN_ORDER", int(group.cofactor % 2 == 0)),
        Macro(
            "EC_TEST_IS_EXACT",
            int(group.test_is_exact),
            "Whether the test by an endomorphism lets only the subgroup through.",
        ),
        Macro(
            "EC_WINDOW_BITS",
            4 if room >= 3 * 15 else 2,
            "The windows of ec_mul_on_curve, and the widest of ec_msm_vartime.",
        ),
        Macro("EC_BUCKET_BITS", max((room // 3).bit_length(), _SMALL_BUCKET_BITS)),
        Macro("EC_SPLITS", int(splits), "Whether ec_mul splits the scalar by endomorphisms."),
    ]
    if splits:
        items += [
            Macro(
                "EC_QUICK_COLUMNS",
                split.quick_columns,
                "So many leading columns meet no exception of the Jacobian addition, for any k.",
            ),
            Macro(
                "EC_MSM_TERMS",
                max(1, min(room // _TABLE_ELEMENTS, _MOST_TERMS)),
                "How many terms of a sum share their doublings.",
            ),
        ]
    return items


def _shared_items(curve: PairingCurve, field: Field, small: bool) -> Items:
    assert endomorphisms.gt_test_is_exact(curve), "lib_gt_subgroup.c has no other test"
    order = list(curve.r.to_bytes(words_for(curve.r, 8)))
    items: Items = [
        Constant("uint8_t", "lib_group_order", order, "r, big-endian.", "[FR_BYTES]"),
    ]
    for parts in () if small else (2, 4):
        items += _split_items(scalar_split(curve.p, curve.r, parts), field)
    return items


def _split_items(split: ScalarSplit, field: Field) -> Items:
    assert split.largest < field.p and split.r < field.p, "the parts are computed in Fp"

    def plain(value: int, modulus: int) -> Initialiser:
        return [digits(value, field.word_bits, words_for(modulus, field.word_bits))]

    parts, r = split.parts, split.r
    maps = [plain(x, r) for pair in zip(split.factors, split.shifts, strict=True) for x in pair]
    weights = [Element(x * pow(r, -1, field.p)) for row in split.basis for x in row]
    offsets = [plain(x, field.p) for x in split.offsets]
    stem = f"lib_split{parts}"
    return [
        Macro(
            f"{stem.upper()}_COLUMNS",
            split.columns,
            f"A scalar in {parts} parts, as lib_columns.c says. Maps and offsets are plain limbs.",
        ),
        Constant("fr", f"{stem}_maps", maps, dimensions=f"[{parts} * 2]"),
        Constant("fp", f"{stem}_weights", weights, dimensions=f"[{parts} * {parts}]"),
        Constant("fp", f"{stem}_offsets", offsets, dimensions=f"[{parts}]"),
    ]
