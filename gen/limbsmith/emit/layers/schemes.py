"""The schemes of Boneh and Boyen, Kiltz and Pietrzak, and Hwang et al."""

from collections.abc import Callable, Mapping
from functools import partial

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
from limbsmith.emit.manifest import Manifest
from limbsmith.maths import affine
from limbsmith.maths.field import Field, words_for
from limbsmith.maths.known_answers import Checksum
from limbsmith.maths.pairing.answer import power_of_generator
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.protocol.scheme import groups_of

_SHARED_FILES = (
    "lib_scheme.h",
    "lib_scheme_answers.c",
    "lib_scheme_fields.c",
    "lib_scheme_generator.c",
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


def _comb(curve: PairingCurve) -> Items:
    """Return what lib_scheme_generator.c needs, or nothing if r is too short for eight rows."""
    r, columns = curve.r, words_for(curve.r, 8)
    quick, half = r.bit_length() - 1 - 7 * columns, (r + 1) // 2
    if quick < 1:
        return []

    def entry(table: int, bits: int) -> list[Element]:
        signs = [1 if bits >> row & 1 else -1 for row in range(4)]
        k = sum(sign << (4 * table + row) * columns for row, sign in enumerate(signs))
        point = affine.multiply(curve.p, curve.g1, k * half % r)
        assert point  # as k is not 0, and is below r in size
        return [Element(x) for x in point]

    tables = [[entry(table, bits) for bits in range(8, 16)] for table in (0, 1)]
    offset = list((((1 << 8 * columns) - 1) * half % r).to_bytes(columns))
    return [
        Macro("LIB_COMB_QUICK_COLUMNS", quick, "The comb for multiples of g1."),
        Constant("fp", "lib_comb", tables, "", "[2][8][2]"),
        Constant("uint8_t", "lib_comb_offset", offset, "", f"[{columns}]"),
    ]


def _test_answer(curve: PairingCurve, field: Field) -> Macro:
    checksum = Checksum(field)
    checksum.words(list(groups_of(curve).digest("SELF-TEST")))
    remark = "The checksum of the hash that the self-test computes."
    return Macro("LIB_SCHEME_TEST_ANSWER", f"UINT32_C({checksum.value:#010x})", remark)


def _shared_layer(manifest: Manifest, field: Field) -> Layer:
    assert manifest.pairing
    curve = manifest.pairing
    tables = [] if manifest.profile == "small" else _comb(curve)
    if "bb-signature" in manifest.tailoring.protocols:
        tables.append(_pairing_of_generators(curve))
    items = [*tables, _test_answer(curve, field)]
    return Layer(
        read_runtime("protocol", "scheme_declarations.h"),
        copied("protocol", _SHARED_FILES),
        constant_files("lib_scheme", "the schemes", field if tables else None, items),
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
