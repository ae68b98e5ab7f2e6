"""The known answers of a binary or ternary field and of its curve, from reference arithmetic."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice

from limbsmith.emit.layers.layer import Constant, Items, Macro
from limbsmith.maths.gf.eta_curve import EtaCurve
from limbsmith.maths.gf.layout import GaloisField, Planes
from limbsmith.maths.gf.reference import Gf, reference_gf
from limbsmith.maths.gf.reference_eta import Eta

# Above this degree the self-test has no pairing, which would keep `gen` and a small core waiting.
_LONGEST_PAIRING = {2: 1280, 3: 512}
_SCALARS = (0x93, 0x94)  # no point but the identity is killed by both


def field_answers(field: GaloisField) -> Items:
    gf = reference_gf(field.p, field.terms)

    def encoded(*elements: Planes) -> list[list[int]]:
        return [list(gf.to_int(x).to_bytes(gf.bytes, "big")) for x in elements]

    # In a tiny field, the first operands may give an answer of 0, which would hide most faults.
    elements = _elements(gf)
    for a, b in islice(zip(elements, elements, strict=False), 64):
        answers = _use_every_kernel(gf, a, b), _use_every_kernel(gf, b, a)
        if len({gf.zero, *answers}) == 3:
            break
    shape = "[2][GF_BYTES]"
    return [
        Constant("uint8_t", "gf_test_operands", encoded(a, b), "a and b.", shape),
        Constant("uint8_t", "gf_test_answers", encoded(*answers), "Of (a, b) and (b, a).", shape),
    ]


def _use_every_kernel(gf: Gf, a: Planes, b: Planes) -> Planes:
    """Take the steps of its namesake in runtime/gf/fq_arithmetic.c."""
    power, root = gf.frobenius(a), gf.root(b)
    t = gf.sub(gf.add(gf.mul(a, root), gf.mul(b, power)), gf.mul(root, power))
    return gf.mul(gf.inv(gf.add(t, a)), gf.sub(b, t))


@lru_cache(maxsize=4)  # a search for a budget renders a folder many times
def curve_answers(curve: EtaCurve) -> Sequence[Macro | Constant]:
    eta, pairs = Eta(curve), curve.m <= _LONGEST_PAIRING[curve.p]
    point = eta.point_from(next(_elements(curve.gf)))
    k, multiple = next((k, x) for k in _SCALARS if (x := eta.multiply(point, k)))

    def constant(name: str, elements: tuple[Planes, ...], remark: str) -> Constant:
        value = list(eta.to_bytes(elements))
        return Constant("uint8_t", f"lib_test_{name}", value, remark, f"[{len(value)}]")

    items: Items = [
        constant("point", point, "P, k and [k]P."),
        Constant("uint8_t", "lib_test_scalar", [k], dimensions="[1]"),
        constant("multiple", multiple, ""),
        Macro("LIB_TEST_PAIRING", int(pairs), "Whether there is e(P, [k]P)."),
    ]
    return [*items, constant("pairing", eta.pairing(point, multiple), "")] if pairs else items


def _elements(gf: Gf) -> Iterator[Planes]:
    """Yield elements that look random, and are the same on every machine."""
    for index in count():
        noise = hashlib.shake_128(f"self-test {index}".encode()).digest(gf.m)
        yield gf.from_int(sum(x % gf.p << (gf.p - 1) * i for i, x in enumerate(noise)))
