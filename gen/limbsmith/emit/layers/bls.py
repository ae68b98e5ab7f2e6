"""BLS signatures: one source, with the keys in either group."""

from limbsmith.emit.layers.layer import Layer, copied, joined, read_runtime
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.field import Field
from limbsmith.maths.protocol.bls import VARIANTS

_SHARED_FILES = ("lib_bls.h", "lib_bls_checks.c", "lib_bls_keygen.c")
_POINT_FILES = ("ec_bls_points.h", "ec_bls_points.c")
_VARIANT_FILES = ("blsv_internal.h", "blsv_hash.c", "blsv_sign.c", "blsv_verify.c")


def bls_layer(manifest: Manifest, _field: Field) -> Layer:
    """In a variant's files, blsv is its name, eck its group of keys and ecs that of signatures."""
    shared, points, variant = (
        Layer(
            declarations and read_runtime("protocol", declarations), copied("protocol", files), {}
        )
        for declarations, files in (
            ("bls_declarations.h", _SHARED_FILES),
            ("", _POINT_FILES),
            ("blsv_declarations.h", _VARIANT_FILES),
        )
    )
    name = manifest.name
    layers = [shared.named(name), *(points.named(name, ec=x) for x in ("g1", "g2"))]
    for stem, (keys, signatures) in VARIANTS.items():
        layers.append(variant.named(name, blsv=stem, eck=f"g{keys}", ecs=f"g{signatures}"))
    return joined(layers)
