"""manifest.json: the record of a folder, its writing and its reading."""

from limbsmith.emit.manifest.hashes import matches, sha256
from limbsmith.emit.manifest.reading import read_hashes, read_manifest
from limbsmith.emit.manifest.record import KernelEntry, Manifest, has_scalar_field, structure_of
from limbsmith.emit.manifest.writing import FORMAT, MANIFEST, manifest_text, manifest_to_data

__all__ = [
    "FORMAT",
    "MANIFEST",
    "KernelEntry",
    "Manifest",
    "has_scalar_field",
    "manifest_text",
    "manifest_to_data",
    "matches",
    "read_hashes",
    "read_manifest",
    "sha256",
    "structure_of",
]
