"""Fast, constant-time field code from a prime."""

from importlib import import_module
from typing import TYPE_CHECKING

from limbsmith.errors import CheckError, InputError, InternalError, LimbsmithError, MissingToolError
from limbsmith.version import VERSION

if TYPE_CHECKING:
    from limbsmith.api import (
        Generated,
        bench,
        check,
        costs,
        derive_curve,
        diff_code,
        generate,
        list_curves,
        list_targets,
        prove,
        spec_text,
        status,
        update,
    )

__version__ = VERSION
__all__ = [
    "CheckError",
    "Generated",
    "InputError",
    "InternalError",
    "LimbsmithError",
    "MissingToolError",
    "bench",
    "check",
    "costs",
    "derive_curve",
    "diff_code",
    "generate",
    "list_curves",
    "list_targets",
    "prove",
    "spec_text",
    "status",
    "update",
]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that importing one layer does not import them all."""
    if name in __all__:
        return getattr(import_module("limbsmith.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
