"""The hashes by which an edit shows: that of each file, and the manifest's own."""

import hashlib
import json
from collections.abc import Mapping

SEAL = "manifest_sha256"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def matches(content: bytes, digest: str | None) -> bool:
    """Return whether a file is as it was written, but for line ends, which git may convert."""
    return digest in (sha256(content), sha256(content.replace(b"\r\n", b"\n")))


def seal(data: Mapping[str, object]) -> str:
    """Hash every other key. The manifest cannot list itself, but an edit to it must show too."""
    return sha256(json.dumps({key: data[key] for key in data if key != SEAL}).encode())
