"""The schemes of Boneh and Boyen, Kiltz and Pietrzak, and Hwang et al."""

from collections.abc import Callable, Mapping
from functools import partial

from limbsmith.emit.layer import (
    Constant,
    Element,
    Layer,
    Macro,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.field import Field
from limbsmith.maths.known_answers import Checksum
from limbsmith.maths.pairing_answer import power_of_generator
from limbsmith.maths.pairing_curve import PairingCurve
from limbsmith.maths.reference_scheme import groups_of

_SHARED_FILES = (
    "lib_scheme.h",
    "lib_scheme_answers.c",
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


def _pairing_of_generators(curve: PairingCurve) -> Constant:
    values = [Element(x) for x in power_of_generator(curve, curve.pairing_power)]
    pairs = [values[i : i + 2] for i in range(0, len(values), 2)]
    value = [[pairs[:3], pairs[3:]]]
    return Constant("lib_gt", "lib_pairing_of_generators", value, "lib_pairing of g1 and g2.")


def _test_answer(curve: PairingCurve, field: Field) -> Macro:
    checksum = Checksum(field)
    checksum.words(list(groups_of(curve).digest("SELF-TEST")))
    remark = "The checksum of the hash that the self-test computes."
    return Macro("LIB_SCHEME_TEST_ANSWER", f"UINT32_C({checksum.value:#010x})", remark)


def _shared_layer(manifest: Manifest, field: Field) -> Layer:
    assert manifest.pairing
    items: list[Macro | Constant] = [_test_answer(manifest.pairing, field)]
    if verifies := "bb-signature" in manifest.tailoring.protocols:
        items.append(_pairing_of_generators(manifest.pairing))
    return Layer(
        read_runtime("protocol", "scheme_declarations.h"),
        copied("protocol", _SHARED_FILES),
        constant_files("lib_scheme", "the schemes", field if verifies else None, items),
    )


def _scheme_layer(scheme: str, manifest: Manifest, field: Field) -> Layer:
    """The first scheme of a folder also brings what they all share."""
    is_first = scheme == next(x for x in manifest.tailoring.protocols if x in _FILES)
    declarations = read_runtime("protocol", f"{scheme.replace('-', '_')}_declarations.h")
    own = Layer(declarations, copied("protocol", _FILES[scheme]), {})
    return joined([_shared_layer(manifest, field), own] if is_first else [own]).named(manifest.name)


SCHEME_LAYERS: Mapping[str, Callable[[Manifest, Field], Layer]] = {
    x: partial(_scheme_layer, x) for x in _FILES
}
