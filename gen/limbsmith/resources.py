"""The one place that finds templates/, specs/ and runtime/."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it at the root.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent.parent

TEMPLATES = _ROOT / "templates"
SPECS = _ROOT / "specs"
RUNTIME = _ROOT / "runtime"
