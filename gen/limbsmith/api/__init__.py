"""The commands as Python functions. They print nothing, and raise only LimbsmithErrors."""

from limbsmith.api.curves import derive_curve, list_curves, list_targets
from limbsmith.api.differential import diff_code
from limbsmith.api.generation import Generated, generate
from limbsmith.api.paths import PathLike
from limbsmith.api.upkeep import status, update
from limbsmith.api.verification import bench, check, costs, prove
from limbsmith.spec.curve_text import spec_text

__all__ = [
    "Generated",
    "PathLike",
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
