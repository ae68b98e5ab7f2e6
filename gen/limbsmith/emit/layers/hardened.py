"""What --hardened adds to a folder: ladders, checks and wiping."""

import re
from dataclasses import replace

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
from limbsmith.emit.layers.ordinary import under_name
from limbsmith.emit.layers.wipe_depths import wipe_items
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.request import Request
from limbsmith.errors import InputError
from limbsmith.maths.field import Field, digits, words_for
from limbsmith.maths.ordinary.curve import LadderCurve, WeierstrassCurve
from limbsmith.maths.pairing.curve import PairingCurve

_COMMON_FILES = ("lib_hardened.h", "lib_hardened.c", "lib_hardened_answers.c")
_CLIMB_FILES = ("lib_climb.h", "lib_climb.c")
_POINT_FILES = ("ec_hardened.h", "ec_mul_hardened.c")
_LEAST_ORDER = 5  # below it, the co-Z ladder has no scalar that is not an exception


def check_hardenable(request: Request) -> None:
    """Raises InputError if --hardened is asked for, and would add nothing."""
    curve, structure = request.curve, request.structure
    if not request.tailoring.hardened:
        return
    advice = "It needs a curve of the family bn, bls12, weierstrass or montgomery."
    if isinstance(structure, PairingCurve | WeierstrassCurve):
        if structure.r >= _LEAST_ORDER:
            return
        reason = f"the generator of {curve.id} has the order {structure.r}"
        advice = f"Its ladder needs an order of at least {_LEAST_ORDER}."
    elif isinstance(structure, LadderCurve):
        return
    elif request.gf:
        reason = f"{curve.id} has characteristic {curve.p}, for which no function is hardened"
    elif request.field_only and curve.family != "prime":
        reason, advice = "--field-only leaves the curve out", "Give only one of the two."
    elif structure:
        reason = f"{curve.id} is for isogenies, which have no hardened functions"
    else:
        reason = f"{curve.id} is a prime field, with no points to multiply"
    raise InputError(f"--hardened has nothing to harden: {reason}.\n  {advice}")


def hardened_layers(manifest: Manifest, field: Field) -> Layer:
    name, curve = manifest.name, manifest.structure
    if isinstance(curve, PairingCurve):
        layers = _pairing_layers(name)
        items = _scalar_items(curve.r, field)
    elif isinstance(curve, WeierstrassCurve):
        layers = [
            _points(name, "point", "fp"),
            _layer("ecdh", *_CLIMB_FILES).named(name, ec="point"),
        ]
        items = _scalar_items(curve.r, field)
    else:
        assert isinstance(curve, LadderCurve), "check_hardenable has refused any other"
        layers, items = [_layer("xdh").named(name)], []
        if curve.function:
            layers.append(under_name(_layer("function"), curve.function).named(name))
    items += wipe_items(manifest, field)
    common = Layer(
        read_runtime("hardened", "declarations.h"),
        copied("hardened", _COMMON_FILES),
        constant_files("lib_hardened", "the hardened functions", field, items),
    )
    return joined([common.named(name), *layers])


def with_own_frames(layer: Layer, name: str) -> Layer:
    """Keep each function that other files call out of line.

    A wipe is reckoned from the longest chain of calls. Link-time optimisation would merge the
    frames of several chains into their caller's, and so reach below it.
    """
    macro = name.upper()
    start = re.compile(rf"^{macro}_CODE\(\w+\)\n(?=\w)(?!.*\b(static|{macro}_NOINLINE)\b)", re.M)
    code = {file: start.sub(rf"\g<0>{macro}_NOINLINE ", x) for file, x in layer.code.items()}
    return replace(layer, code=code)


def _layer(stem: str, *other_files: str) -> Layer:
    files = copied("hardened", [f"lib_{stem}_hardened.c", *other_files])
    return Layer(read_runtime("hardened", f"{stem}_declarations.h"), files, {})


def _points(name: str, group: str, coordinates: str) -> Layer:
    declarations = read_runtime("hardened", "point_declarations.h")
    layer = Layer(declarations, copied("hardened", _POINT_FILES), {})
    return layer.named(name, ec=group, fq=coordinates)


def _pairing_layers(name: str) -> list[Layer]:
    rest = _layer("pairing", "lib_gt_pow_hardened.c", *_CLIMB_FILES)
    return [_points(name, "g1", "fp"), _points(name, "g2", "fp2"), rest.named(name)]


def _scalar_items(r: int, field: Field) -> Items:
    bits = field.word_bits - 1
    count = words_for(1 << r.bit_length() + 1, bits)  # with the ladder's top bit, and a sign

    def number(name: str, value: int) -> Constant:
        limbs = digits(value % (1 << bits * count), bits, count)
        return Constant("lib_limb", name, limbs, dimensions="[LIB_SCALAR_DIGITS]")

    return [
        Macro(
            "LIB_ORDER_BITS", r.bit_length(), "Of r. Then r, -r and -2, as lib_climb.h has them."
        ),
        Macro("LIB_SCALAR_DIGITS", count),
        number("lib_order", r),
        number("lib_minus_order", -r),
        number("lib_minus_two", -2),
    ]
