"""A folder's protocols, in words."""

from limbsmith.emit.layers.schemes import SCHEME_LAYERS
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.protocol.hashing import hash_suite
from limbsmith.spec.curves import built_in_with_suites


def protocol_description(manifest: Manifest) -> list[str]:
    names, curve = manifest.tailoring.protocols, manifest.pairing
    if not names or not curve:
        return []
    text = f"Protocols: {', '.join(names)}."
    if "hash-to-curve" in names:
        text += f" The suites of RFC 9380 are {hash_suite(curve, 1)} and {hash_suite(curve, 2)}."
        if curve.swu == (None, None) and (other := built_in_with_suites(manifest.curve)):
            text += (
                f" They are not the standard ones, which the built-in {other} has for this u."
                f" For those, copy the hash_ keys from `limbsmith curve {other}`."
            )
    if schemes := [x for x in names if x in SCHEME_LAYERS]:
        text += f" Unaudited reference implementations: {', '.join(schemes)}."
    return [text]
