"""All that the folder of an eta-T pairing holds beyond its field."""

from limbsmith.emit.layers.gf import named_for
from limbsmith.emit.layers.gf_self_test import curve_answers
from limbsmith.emit.layers.layer import Layer, Macro, constant_files, copied, joined, read_runtime
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.text import render
from limbsmith.maths.field import Field
from limbsmith.maths.gf.eta_curve import EtaCurve

_FILES = (
    "gfk_convert.c",
    "lib_eta_point.h",
    "lib_eta_point.c",
    "lib_eta_pairing.c",
    "lib_known_answers.c",
)
_FOR_EACH_LAYOUT = {
    2: ("fqk_internal.h", "fqk_powers.c", "fqk_quartic.c", "fqk_binary_loop.c"),
    3: ("fqk_internal.h", "fqk_powers.c", "fqk_sextic.c", "fqk_ternary_loop.c"),
}


def eta_layer(manifest: Manifest, curve: EtaCurve) -> Layer:
    name, fields = manifest.name, manifest.fields
    roots = "Whether the loop takes roots, or raises all else. A build may define this."
    items = [
        Macro("LIB_ETA_EPSILON", curve.epsilon, "The curve has q + 1 + this * sqrt(p q) points."),
        *(
            Macro(f"{x.stem.upper()}K_TAKES_ROOTS", int(_roots_pay(manifest, x)), roots, True)
            for x in fields
        ),
    ]
    constants = constant_files("lib_eta", "the pairing", None, items)
    constants |= constant_files("lib_test", "the curve's self-test", None, curve_answers(curve))
    once = Layer(
        render("c/gfk_declarations.j2", curve=curve) + read_runtime("eta", "declarations.h"),
        copied("eta", _FILES) | copied("field", ["lib_known_answers.h"]),
        constants,
    )
    generic = Layer("", copied("eta", _FOR_EACH_LAYOUT[curve.p]), {})
    return joined([named_for(once, name), *(named_for(generic, name, x.stem) for x in fields)])


def _roots_pay(manifest: Manifest, field: Field) -> bool:
    """A round has p roots, or else p-th powers of as many values and of the 2p coefficients."""
    costs = {x.name: x.cost for x in manifest.kernels}
    power, root = ("sqr", "sqrt") if field.p == 2 else ("cube", "cbrt")
    return costs[field.own(root)] <= 3 * costs[field.own(power)]
