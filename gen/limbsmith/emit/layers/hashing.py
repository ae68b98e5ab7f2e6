"""--protocols hash-to-curve: the constants of each group's map, and the runtime that uses them."""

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
from limbsmith.emit.layers.sha import sha_layer
from limbsmith.emit.layers.tower import fp2_element
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.field import Field
from limbsmith.maths.known_answers import Checksum
from limbsmith.maths.pairing.coordinates import Coordinate
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.swu import SwuMap
from limbsmith.maths.protocol.expand import expand_message
from limbsmith.maths.protocol.hashing import generic_z, hash_suite, hash_to_curve, most_elements
from limbsmith.maths.protocol.sha2 import SHA512
from limbsmith.maths.roots import root_of_unity, square_root

_TEST_TAG = b"test"


def hash_layer(manifest: Manifest, field: Field) -> Layer:
    assert manifest.pairing
    name, curve = manifest.name, manifest.pairing
    layers = [sha_layer(name, SHA512)]
    for group, coordinates in ((1, "fp"), (2, "fp2")):
        method = "ec_map_swu.c" if curve.swu[group - 1] else "ec_map_generic.c"
        layer = Layer(
            read_runtime("protocol", "hash_declarations.h"),
            copied("protocol", ["ec_hash.h", "ec_hash.c", "ec_root_of_ratio.c", method]),
            constant_files("ec_hash", f"hashing to G{group}", field, _items(curve, group)),
        )
        layers += [_macros(name, curve, group), layer.named(name, ec=f"g{group}", fq=coordinates)]
    return joined([*layers, _self_test(curve, field).named(name)])


def _macros(name: str, curve: PairingCurve, group: int) -> Layer:
    """The ids hold a user's text, in which nothing is a stand-in."""
    values = {
        "HASH_SUITE": f'"{hash_suite(curve, group, "RO")}"',
        "ENCODE_SUITE": f'"{hash_suite(curve, group, "NU")}"',
        "HASH_MOST_ELEMENTS": f"{most_elements(curve, group)}u",
    }
    lines = (f"#define {name.upper()}_G{group}_{macro} {x}\n" for macro, x in values.items())
    return Layer("".join(lines), {}, {})


def _self_test(curve: PairingCurve, field: Field) -> Layer:
    """What lib_hash_answers.c must find."""
    msg = expand_message(_TEST_TAG, _TEST_TAG, SHA512.digest_bytes, SHA512.name)
    checksum = Checksum(field)
    for group in (1, 2):
        for coordinate in hash_to_curve(curve, group, msg, _TEST_TAG) or ((0, 0), (0, 0)):
            checksum.elements(*map(field.stored, coordinate[:group]))
    remark = "The tag that the self-test hashes with, and its results' checksum."
    items: Items = [
        Constant("uint8_t", "lib_hash_test_tag", list(_TEST_TAG), remark, f"[{len(_TEST_TAG)}]"),
        Macro("LIB_HASH_TEST_ANSWER", f"UINT32_C({checksum.value:#010x})"),
    ]
    constants = constant_files("lib_hash", "the self-test of hashing", None, items)
    return Layer("", copied("protocol", ["lib_hash_answers.c"]), constants)


def _element(x: Coordinate) -> Initialiser:
    return fp2_element(x.pair) if x.field.degree == 2 else Element(x.pair[0])


def _items(curve: PairingCurve, group: int) -> Items:
    b, swu, p = curve.constant_term(group), curve.swu[group - 1], curve.p
    c = root_of_unity(p)
    non_square = swu.z if swu else b.field(curve.xi if group == 2 else c)
    items: Items = [
        Constant(
            "fq",
            "ec_non_square",
            _element(non_square),
            "The n of ec_root_of_ratio. With c = fp_root_of_unity, a root of c times its norm.",
        ),
        Constant("fp", "ec_norm_root", Element(square_root(non_square.norm * c % p, p))),
    ]
    if group == 2:
        root = b.field(c).root()
        items.append(Constant("fq", "ec_root_of_c", _element(root), "A root of c, in Fp2."))
    return items + (_swu_items(swu) if swu else _generic_items(b, non_square))


def _swu_items(swu: SwuMap) -> Items:
    polynomials = swu.x_num, swu.x_den, swu.y_num, swu.y_den // swu.x_den
    terms = [_element(x) for polynomial in polynomials for x in reversed(polynomial.terms)]
    return [
        Constant("fq", "ec_swu_a", _element(swu.a), "The isogenous curve is y^2 = x^3 + a x + b."),
        Constant("fq", "ec_swu_b", _element(swu.b)),
        Macro(
            "EC_ISOGENY_DEGREE",
            swu.x_num.degree,
            "The degrees of x_num and of y_den / x_den. Then the coefficients of x_num, x_den,"
            " y_num and y_den / x_den, each from the highest down.",
        ),
        Macro("EC_KERNEL_DEGREE", polynomials[3].degree),
        Constant("fq", "ec_isogeny_terms", terms, dimensions=f"[{len(terms)}]"),
    ]


def _generic_items(b: Coordinate, non_square: Coordinate) -> Items:
    z = generic_z(b)
    g_z = z**3 + b
    c4 = -4 * g_z / (3 * z**2)
    x = -z / 2 if ((-z / 2) ** 3 + b).is_square else z
    values = {
        "z": z,
        "c1": g_z,
        "c2": -z / 2,
        "c3": (-g_z * 3 * z**2).root(),
        "c4": c4,
        "c5": c4.root() ** 3 / (non_square * g_z),
        "lone_x": x,
        "lone_y": (x**3 + b).root(),
    }
    remark = "ec_map_generic.c says what these are."
    return [
        Constant("fq", f"ec_svdw_{name}", _element(value), remark * (name == "z"))
        for name, value in values.items()
    ]
