"""Where expected values lie: the project's own vectors, and public data under other licences."""

import json
import os
from pathlib import Path

import pytest

VECTORS = Path(__file__).parent / "data" / "vectors"


def read_vectors(id):
    return json.loads((VECTORS / f"{id}.json").read_text())


def public_file(name):
    """Return the path of a file of the public data. Without that data the test is skipped."""
    if not (root := os.environ.get("LIMBSMITH_PUBLIC_DATA")):
        pytest.skip(f"LIMBSMITH_PUBLIC_DATA is not set, so there is no {name}")
    return Path(root, name)
