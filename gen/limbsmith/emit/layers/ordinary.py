"""All that the folder of a `weierstrass` or `montgomery` curve holds beyond its prime fields."""

import hashlib
from dataclasses import replace

from limbsmith.emit.layers.groups import point_declarations
from limbsmith.emit.layers.layer import (
    Constant,
    Element,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.maths.field import Field, words_for
from limbsmith.maths.known_answers import LONG_POWER_BITS
from limbsmith.maths.ordinary.curve import LadderCurve, OrdinaryCurve, WeierstrassCurve

_SHARED_FILES = (
    "ec_formulas.h",
    "ec_add.c",
    "ec_encode.c",
    "ec_jacobian.c",
    "ec_mul_on_curve.c",
    "ec_point.c",
)
_WEIERSTRASS_FILES = (
    "ec_internal.h",
    "ec_mul.c",
    "ec_sec1.c",
    "ec_subgroup.c",
    "lib_ecdh.c",
    "lib_known_answers.c",
)
_MONTGOMERY_FILES = ("lib_ladder.h", "lib_ladder.c", "lib_xdh.c", "lib_known_answers.c")

_LEAST_WINDOWED_ORDER = 64  # below it, ec_mul.c would meet exceptions before its last addition
_WIDE_WINDOW_BITS = 640  # of p: above it, fifteen points are too much for a small stack


def ordinary_layers(name: str, curve: OrdinaryCurve, field: Field, small: bool) -> Layer:
    self_test = Layer("", copied("field", ["lib_checksum.h", "lib_known_answers.h"]), {})
    if isinstance(curve, LadderCurve):
        return joined([self_test, *_montgomery_layers(curve, field)]).named(name)
    points = Layer(
        point_declarations(read_runtime("weierstrass", "declarations.h")),
        copied("curve", _SHARED_FILES) | copied("weierstrass", _WEIERSTRASS_FILES),
        constant_files("ec", "the curve", field, _weierstrass_items(curve, small))
        | constant_files("lib_test", "the self-test", field, _weierstrass_answers(curve)),
    )
    return joined([self_test, points]).named(name, ec="point", fq="fp")


def _bytes(name: str, value: bytes, remark: str = "") -> Constant:
    return Constant("uint8_t", name, list(value), remark, f"[{len(value)}]")


def _weierstrass_items(curve: WeierstrassCurve, small: bool) -> Items:
    items: Items = [
        Macro("LIB_SMALL", int(small), "The profile, and the degree of the coordinates over Fp."),
        Macro("EC_DEGREE", 1),
        Constant("fp", "ec_b", Element(curve.b), "The curve is y^2 = x^3 + a x + b."),
        Constant("fp", "ec_3b", Element(3 * curve.b)),
    ]
    if curve.a:
        items += [
            Macro("EC_HAS_A", 1),
            Macro("EC_A_IS_MINUS_3", int((curve.a + 3) % curve.p == 0)),
            Constant("fp", "ec_a", Element(curve.a)),
        ]
    wide = not small and curve.p.bit_length() <= _WIDE_WINDOW_BITS
    return [
        *items,
        Constant("fp", "ec_generator_xy", list(map(Element, curve.g)), dimensions="[2]"),
        _bytes("lib_group_order", curve.r.to_bytes(words_for(curve.r, 8)), "r, big-endian."),
        _bytes("ec_cofactor", curve.h.to_bytes(words_for(curve.h, 8)), "The same of h."),
        Macro(
            "EC_HAS_COFACTOR",
            int(curve.h > 1),
            "Whether the curve has points outside the subgroup, and whether one has order 2.",
        ),
        Macro("EC_HAS_EVEN_ORDER", int(curve.h % 2 == 0)),
        Macro("EC_WINDOW_BITS", 4 if wide else 2, "The windows of ec_mul_on_curve."),
        Macro(
            "EC_SIGNED_WINDOWS",
            int(not small and curve.r >= _LEAST_WINDOWED_ORDER),
            "Whether ec_mul has a method of its own.",
        ),
    ]


def _noise(curve: OrdinaryCurve, length: int) -> int:
    return int.from_bytes(hashlib.shake_128(hex(curve.r).encode()).digest(length))


def _weierstrass_answers(curve: WeierstrassCurve) -> Items:
    length, size = words_for(curve.r, 8), words_for(curve.p, 8)
    k = 2 + _noise(curve, length) % (curve.r - 2)
    peer = curve.add(curve.g, curve.g)
    shared = curve.multiply(peer, k)
    assert peer and shared
    return _answers(
        curve,
        k.to_bytes(length),
        bytes([2 + peer[1] % 2]) + peer[0].to_bytes(size),
        shared[0].to_bytes(size),
    )


def _answers(curve: OrdinaryCurve, secret: bytes, peer: bytes, shared: bytes) -> Items:
    return [
        Macro(
            "LIB_TEST_EXCHANGE",
            int(curve.p.bit_length() <= LONG_POWER_BITS),  # an exchange is ten such powers
            "Whether the self-test agrees on a key, and with what.",
        ),
        _bytes("lib_test_secret", secret),
        _bytes("lib_test_peer", peer),
        _bytes("lib_test_shared", shared),
    ]


def _montgomery_layers(curve: LadderCurve, field: Field) -> list[Layer]:
    def string(value: int) -> bytes:
        return value.to_bytes(curve.bytes, "little")

    items: Items = [
        Constant("fp", "lib_ladder_a24", Element(curve.a24), "(A + 2) / 4."),
        _bytes("lib_ladder_base", string(curve.x), "The base point's x, little-endian."),
        Macro("LIB_LADDER_CLEARED_BITS", curve.cleared_bits, "The power of 2 in the cofactor."),
    ]
    k = _noise(curve, curve.bytes)
    answers = _answers(curve, string(k), string(curve.x), string(curve.agree(k, curve.x)))
    layers = [
        Layer(
            read_runtime("montgomery", "declarations.h"),
            copied("montgomery", _MONTGOMERY_FILES),
            constant_files("lib_ladder", "the curve", field, items)
            | constant_files("lib_test", "the self-test", field, answers),
        )
    ]
    if curve.function:
        declarations = read_runtime("montgomery", "function_declarations.h")
        named = Layer(declarations, copied("montgomery", ["lib_function.c"]), {})
        layers.append(under_name(named, curve.function))
    return layers


def under_name(layer: Layer, function: str) -> Layer:
    """Return a layer of the same exchange, under the name that the spec gives it."""

    def renamed(text: str) -> str:
        return text.replace("_function", f"_{function}").replace("FUNCTION", function.upper())

    code = {renamed(x): renamed(y) for x, y in layer.code.items()}
    return replace(layer, declarations=renamed(layer.declarations), code=code)
