"""Where the C that `diff` builds for itself lies."""

from pathlib import Path

C_FOLDER = Path(__file__).with_name("c")
