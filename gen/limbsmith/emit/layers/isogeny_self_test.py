"""The self-test of a folder of isogenies."""

from limbsmith.emit.layers.layer import (
    Constant,
    Element,
    Initialiser,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
)
from limbsmith.maths.field import Field
from limbsmith.maths.isogeny import reference_fp2
from limbsmith.maths.isogeny.answer import KnownWalk, known_walk
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.known_answers import LONG_POWER_BITS

_CHAINS = ("THREES", "TWOS", "TWOS_THROUGH_ORIGIN")


def self_test_layer(parameters: IsogenyParameters, field: Field, small: bool) -> Layer:
    walk = known_walk(parameters)
    # Under `small` an inversion is a power, which the field's own self-test may leave out too.
    inverts = not small or field.p.bit_length() <= LONG_POWER_BITS
    items: Items = [
        Macro("LIB_TEST_WALK", int(walk is not None), "Whether there is a walk, and its j."),
        Macro("LIB_TEST_J", int(inverts)),
        *(_walk(walk, parameters.degree) if walk else ()),
    ]
    return Layer(
        "",
        copied("field", ["lib_checksum.h", "lib_known_answers.h"])
        | copied("isogeny", ["lib_known_answers.c"]),
        constant_files("lib_test", "the self-test", field, items),
    )


def _walk(walk: KnownWalk, degree: int) -> Items:
    def value(x: reference_fp2.Element) -> Initialiser:
        return list(map(Element, x.pair)) if degree == 2 else Element(x.pair[0])

    odd, *chains = walk.steps
    kernels = [value(x.kernel) for x in walk.steps]
    items: Items = [
        Constant("fq", "lib_test_triple", list(map(value, walk.triple)), "P, Q, P - Q; k.", "[3]"),
        Constant("uint8_t", "lib_test_scalar", [walk.scalar], dimensions="[1]"),
        Macro("LIB_TEST_DEGREE", odd.ell, "The odd isogeny's degree, and the length of any chain."),
        *(Macro(f"LIB_TEST_{name}", x.e) for name, x in zip(_CHAINS, chains, strict=False)),
        Constant("fq", "lib_test_kernels", kernels, "Their kernels.", f"[{len(kernels)}]"),
        Constant("fq", "lib_test_image", value(walk.image), "The answers."),
        Constant("fq", "lib_test_j", value(walk.j)),
    ]
    if secret := list(walk.exponents):
        remark = "A secret with one step, and its public key."
        items += [
            Constant("int8_t", "lib_test_secret", secret, remark, f"[{len(secret)}]"),
            Constant("fp", "lib_test_public_key", Element(walk.public_key)),
        ]
    return items
