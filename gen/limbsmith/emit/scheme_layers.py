"""The schemes of Boneh and Boyen, Kiltz and Pietrzak, and Hwang et al."""

from collections.abc import Callable, Mapping
from functools import partial

from limbsmith.emit.layer import (
    Constant,
    Element,
    Layer,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.field import Field
from limbsmith.maths.pairing_answer import power_of_generator

_SHARED_FILES = (
    "lib_scheme.h",
    "lib_scheme_fields.c",
    "lib_scheme_groups.c",
    "lib_scheme_hashes.c",
)
_FILES = {
    "bb-signature": ("lib_bb_signature.c",),
    "bb-kem": ("lib_bb_kem.c",),
    "kp-kem": ("lib_kp_kem.c",),
    "group-signature": ("lib_group_keys.c", "lib_group_signature.c"),
}


def _verifier_constants(manifest: Manifest, field: Field) -> dict[str, str]:
    curve = manifest.pairing
    assert curve
    values = [Element(x) for x in power_of_generator(curve, curve.pairing_power)]
    pairs = [values[i : i + 2] for i in range(0, len(values), 2)]
    value = [[pairs[:3], pairs[3:]]]
    items = [Constant("lib_gt", "lib_pairing_of_generators", value, "lib_pairing of g1 and g2.")]
    return constant_files("lib_bb_signature", "the short signatures", field, items)


def _scheme_layer(scheme: str, manifest: Manifest, field: Field) -> Layer:
    """The first scheme of a folder also brings what they all share."""
    layers = []
    if scheme == next(x for x in manifest.tailoring.protocols if x in _FILES):
        declarations = read_runtime("protocol", "scheme_declarations.h")
        layers.append(Layer(declarations, copied("protocol", _SHARED_FILES), {}))
    declarations = read_runtime("protocol", f"{scheme.replace('-', '_')}_declarations.h")
    constants = _verifier_constants(manifest, field) if scheme == "bb-signature" else {}
    layers.append(Layer(declarations, copied("protocol", _FILES[scheme]), constants))
    return joined(layers).named(manifest.name)


SCHEME_LAYERS: Mapping[str, Callable[[Manifest, Field], Layer]] = {
    x: partial(_scheme_layer, x) for x in _FILES
}
