"""A spec file as a user types it, for the tests of errors that name a line."""

import json
from pathlib import Path


def write_spec(entry: dict[str, object]) -> None:
    """The first key is on line 4."""
    lines = (f"    {key}: {json.dumps(value)}\n".replace('"', "") for key, value in entry.items())
    Path("own.yaml").write_text("format: 1\ncurves:\n  toy:\n" + "".join(lines))
