"""The protocols of a folder, in layers."""

from collections.abc import Callable, Mapping

from limbsmith.emit.manifest import Manifest
from limbsmith.verify.protocol.bls import BlsFunctions
from limbsmith.verify.protocol.hashing import Hashing
from limbsmith.verify.protocol.schemes import SCHEMES
from limbsmith.verify.protocol.setting import Functions, Setting
from limbsmith.verify.protocol.sha import common_functions

Maker = Callable[[Setting], Functions]

# By the names of emit/protocols.py.
_MAKERS: Mapping[str, Maker] = {
    "hash-to-curve": Hashing,
    "bls": BlsFunctions,
    **SCHEMES,
}


def protocol_makers(manifest: Manifest) -> dict[str, Maker]:
    """Return the maker of each layer, by its title. Each stands on those before it."""
    names = manifest.tailoring.protocols
    own = {f"protocol {x}": _MAKERS[x] for x in names}
    return {"hash functions": common_functions, **own} if names else {}
